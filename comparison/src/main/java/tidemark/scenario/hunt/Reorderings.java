package tidemark.scenario.hunt;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import tidemark.definition.FolderInput;
import tidemark.definition.JobFolder;
import tidemark.scenario.Scenario;

/**
 * Seeded schedules of records that only the sides can read. A record's time cannot be changed, so its arrival is: some
 * come in a later batch than their neighbours, and some twice.
 *
 * @param samples for each stream, its records in order: all of them, or so many spread over the whole
 */
record Reorderings(List<List<String>> samples) {
    private static final int SAMPLE = 20_000;
    private static final int RECORDS = 24;

    static Reorderings from(JobFolder folder) throws IOException {
        List<List<String>> samples = new ArrayList<>();
        for (FolderInput input : folder.streams()) {
            samples.add(Sample.of(input, SAMPLE));
        }
        return new Reorderings(samples);
    }

    /** Every stream gives the same stretch of its length, which in every third run is the whole. */
    List<Scenario.Stage> make(Random random, int run) {
        double length = run % 3 == 0 ? 1 : Math.pow(0.002, random.nextDouble());
        double start = random.nextDouble() * (1 - length);
        List<List<Scenario.Event>> batches = Stream.<List<Scenario.Event>>generate(ArrayList::new)
                .limit(4 + random.nextInt(3))
                .toList();
        for (List<String> sample : samples) {
            int first = (int) (start * sample.size());
            int end = Math.min(sample.size(), first + Math.max(RECORDS, (int) (length * sample.size())));
            int[] places = random.ints(RECORDS, first, end).distinct().sorted().toArray();
            for (int at = 0; at < places.length; at++) {
                int onTime = at * batches.size() / places.length;
                for (int copies = random.nextInt(8) == 0 ? 2 : 1; copies > 0; copies--) {
                    batches.get(random.nextInt(4) == 0 ? random.nextInt(onTime, batches.size()) : onTime)
                            .add(new Scenario.Event(sample.get(places[at])));
                }
            }
        }
        List<Scenario.Stage> steps = new ArrayList<>();
        for (List<Scenario.Event> batch : batches) {
            steps.add(new Scenario.Stage(false, batch));
            if (random.nextInt(3) == 0) {
                steps.add(Scenario.Stage.IDLE);
            }
        }
        return steps;
    }
}
