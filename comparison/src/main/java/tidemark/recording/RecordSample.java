package tidemark.recording;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tidemark.history.Step;
import tidemark.job.Job;

/** A bounded share of a run's records, to be drawn. It also has the latest of each step and partition, which move the watermarks. */
public final class RecordSample {
    private static final int MOST = 4_000;

    private final Job job;
    private final EvenShare<InputRecord> share = new EvenShare<>(MOST);
    private final List<InputRecord> latest = new ArrayList<>();
    private final Map<String, InputRecord> latestInStep = new HashMap<>();
    private long position;

    public RecordSample(Job job) {
        this.job = job;
    }

    /** Where only a program can read the time, the last to come is taken for the latest. */
    public InputRecord see(Origin origin, Step step, String line) {
        InputRecord record = new InputRecord(position++, origin, step, line);
        share.offer(record);
        latestInStep.merge(
                job.inputs().size() == 1 ? origin.partition() : record.input(job) + "@" + origin.partition(),
                record,
                (earlier, later) ->
                        job.stepFormat().time(earlier.line()) > job.stepFormat().time(line) ? earlier : later);
        return record;
    }

    public void endStep() {
        latestInStep.values().stream().limit(MOST / 100).forEach(latest::add);
        latestInStep.clear();
    }

    /** In the order of arrival. */
    public List<InputRecord> records() {
        return with(List.of());
    }

    public List<InputRecord> with(List<InputRecord> more) {
        return Stream.of(share.items(), latest, more)
                .flatMap(List::stream)
                .distinct()
                .sorted(Comparator.comparingLong(InputRecord::position))
                .toList();
    }
}
