package tidemark.scenario.hunt;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tidemark.definition.FolderInput;
import tidemark.job.StreamInput;
import tidemark.notation.Times;
import tidemark.records.RecordLine;
import tidemark.rows.Row;
import tidemark.run.job.ComparedJob;
import tidemark.run.job.Exercise;
import tidemark.scenario.Events;
import tidemark.scenario.Scenario;

/**
 * Seeded schedules for any job, made of its own records. There are stragglers, duplicates and pauses in all, and nulls in some.
 *
 * @param sample for a schedule that runs alone
 * @param keyGroups for those that share a run. No two have a key in common
 */
record RandomSchedules(Map<StreamInput, List<Row>> sample, List<Map<StreamInput, List<Row>>> keyGroups, Events events) {
    private static final int SAMPLE = 500;
    private static final Duration USUAL_DELAY = Duration.ofMinutes(2);

    static RandomSchedules from(ComparedJob job) throws IOException {
        Optional<Exercise.Scenarios> tp = job.exercise().scenarios();
        if (tp.isPresent()) {
            StreamInput input = requireNonNull(job.folder().streams().get(0).stream());
            List<Map<StreamInput, List<Row>>> own =
                    tp.get().samples().stream().map(rows -> Map.of(input, rows)).toList();
            return new RandomSchedules(own.get(0), own, new Events(job));
        }
        Map<StreamInput, List<Row>> sample = new LinkedHashMap<>();
        for (FolderInput input : job.folder().streams()) {
            sample.put(
                    requireNonNull(input.stream()),
                    Sample.of(input, SAMPLE).stream()
                            .map(record -> RecordLine.row(input.schema(), record))
                            .toList());
        }
        return new RandomSchedules(sample, KeyGroups.split(sample, job.job().key()), new Events(job));
    }

    /**
     * The steps of so many schedules at once, each with keys of its own. The first moves the watermark as it would alone, and
     * the others never run ahead of it.
     *
     * @param ofRun the delay that the run's options set, if they set one
     */
    List<Scenario.Stage> make(Random random, int run, int count, @Nullable Duration ofRun) {
        Set<StreamInput> inputs = sample.keySet();
        long delay = inputs.stream()
                .mapToLong(input ->
                        (ofRun != null ? ofRun : Objects.requireNonNullElse(input.delay(), USUAL_DELAY)).toMillis())
                .max()
                .orElseThrow();
        TimeGrid grid = TimeGrid.of(delay, run % 3 == 2, random);
        long now = grid.morningAfter(anyTime());
        List<RandomRecords> schedules = IntStream.range(run, run + count)
                .mapToObj(at -> new RandomRecords(
                        count == 1 ? sample : keyGroups.get(at % keyGroups.size()), run % 4 == 3, random))
                .toList();
        Map<StreamInput, Long> latest = new HashMap<>();
        List<Scenario.Stage> steps = new ArrayList<>();
        for (int batch = 3 + random.nextInt(3); batch > 0; batch--) {
            List<Scenario.Event> arrivals = new ArrayList<>();
            for (StreamInput input : inputs) {
                // An input that is silent in a step is so in all the schedules.
                int size = random.nextInt(6) + (steps.isEmpty() ? 1 : 0);
                for (int at = 0; at < count * size; at++) {
                    long limit = at < size ? Times.LAST : requireNonNull(latest.get(input));
                    Row record = schedules.get(at / size).next(input, grid.timeBehind(now, limit, random));
                    latest.merge(input, RecordLine.time(input.line(record)), Math::max);
                    arrivals.add(new Scenario.Event(events.line(input, record)));
                }
            }
            steps.add(new Scenario.Stage(false, arrivals));
            if (random.nextInt(3) == 0) {
                steps.add(Scenario.Stage.IDLE);
            }
            now = grid.later(now, random);
        }
        return steps;
    }

    private long anyTime() {
        Map.Entry<StreamInput, List<Row>> first = sample.entrySet().iterator().next();
        return RecordLine.time(first.getKey().line(first.getValue().get(0)));
    }
}
