package tidemark.explain.trial;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.history.Results;
import tidemark.history.Step;
import tidemark.io.Disk;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.protocol.Order;
import tidemark.recording.Batch;
import tidemark.recording.InputRecord;
import tidemark.recording.Recorder;
import tidemark.recording.Recording;
import tidemark.runfolder.Layout;
import tidemark.side.Task;
import tidemark.sides.JobFailure;
import tidemark.sides.SideReport;
import tidemark.sides.Sides;
import tidemark.sides.Workload;

/**
 * Runs sides on some of a run's records, in a scratch folder. Together, the trials do no more work than the run did. That
 * work is counted and not timed, so the same run always gets the same causes.
 */
public final class Trials {
    /** Work is counted in steps. Starting the engines is worth so many, and so on. */
    private static final int ENGINE_START = 70;

    private static final int JOB_START = 4;
    private static final int RECORDS_FOR_A_STEP = 4_000;

    /** Hands over the records of a batch. */
    public interface Records {
        void read(Step step, Recording.RecordReader taker) throws IOException;
    }

    /**
     * What came of a trial. It has no results if a job failed, or if no work was left for it.
     *
     * @param code each side's checksum
     */
    public record Trial(
            Map<Side, Results> results,
            Map<Side, String> code,
            @Nullable JobFailure failure) {
        public boolean ran() {
            return !results.isEmpty();
        }
    }

    private final Sides sides;
    private final Recording recording;
    private final Layout scratch;
    private long workLeft;

    public Trials(Sides sides, Recording recording, Layout scratch) {
        this.sides = sides;
        this.recording = recording;
        this.scratch = scratch;
        workLeft = ENGINE_START
                + work(
                        recording.schedule().entries().size(),
                        recording.schedule().records());
    }

    private static long work(int steps, long records) {
        return JOB_START + steps + records / RECORDS_FOR_A_STEP;
    }

    public Recording recording() {
        return recording;
    }

    /** Whether a trial was left out to save time. */
    public boolean ranOut() {
        return workLeft < 0;
    }

    /** In the run's first so many steps. */
    public Trial run(Job job, List<Side> chosen, List<InputRecord> records, int steps) throws IOException {
        workLeft -= work(steps, records.size());
        if (ranOut()) {
            return new Trial(Map.of(), Map.of(), null);
        }
        Map<Step, List<InputRecord>> byStep = records.stream().collect(Collectors.groupingBy(InputRecord::step));
        Records chosenRecords = (step, taker) -> {
            for (InputRecord record : byStep.getOrDefault(step, List.of())) {
                taker.read(record.origin(), step, record.line());
            }
        };
        return runAll(job, chosen, chosenRecords, steps);
    }

    /** The same, however much work it is. */
    public Trial runAll(Job job, List<Side> chosen, Records records, int steps) throws IOException {
        Disk.delete(scratch.root());
        Files.createDirectories(scratch.root());
        for (String table : job.tables().keySet()) {
            Files.copy(recording.layout().table(table), scratch.table(table));
        }
        Recording copy = record(job, records, steps);
        copy.steps().release(copy.schedule().steps());
        sides.open(chosen, Workload.TINY);
        sides.logTo(scratch);
        try {
            Trial trial = new Trial(new LinkedHashMap<>(), new HashMap<>(), null);
            List<Task> tasks =
                    chosen.stream().map(side -> new Task(side, job, scratch)).toList();
            for (Map.Entry<Side, SideReport> each :
                    sides.ask(Order.Verb.FINISH, tasks, Sides.Listener.NONE).entrySet()) {
                trial.results().put(each.getKey(), scratch.of(each.getKey()).read(job));
                trial.code().put(each.getKey(), each.getValue().answer().code());
            }
            return trial;
        } catch (JobFailure failure) {
            sides.settle();
            return new Trial(Map.of(), Map.of(), failure);
        }
    }

    private Recording record(Job job, Records records, int steps) throws IOException {
        Recorder recorder = new Recorder(Recording.open(scratch, job));
        recording
                .partitions()
                .split()
                .forEach((stream, names) -> names.forEach(name -> recorder.declare(stream, name)));
        for (Step step : recording.schedule().steps().subList(0, steps)) {
            if (step.idle()) {
                recorder.idle();
                continue;
            }
            try (Batch batch = recorder.batch()) {
                records.read(step, (origin, same, line) -> {
                    batch.from(origin.file());
                    batch.accept(origin.line(), line, origin.partition());
                });
            }
        }
        recorder.finish();
        return recorder.commit();
    }
}
