package tidemark.flink.clock;

import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.format.Csv;
import tidemark.format.Disk;

/**
 * How a job's tasks tell the side how far they are: small files, since on a cluster the run folder is all that they
 * share. A step is done when a checkpoint holds it and every sink task has committed that checkpoint.
 */
public record Progress(URI folder) implements Serializable {
    static final long RESTORED = 0;
    static final long NO_CHECKPOINT_YET = Long.MAX_VALUE;

    private static final List<String> COLUMNS = List.of("read", "watermark", "checkpoint");

    /** A finished step, and the first checkpoint that holds it. */
    public record StepCount(long read, @Nullable Long watermark, long checkpoint) {
        StepCount inCheckpoint(long id) {
            return new StepCount(read, watermark, id);
        }

        public boolean restored() {
            return checkpoint == RESTORED;
        }
    }

    void reportSteps(List<StepCount> steps) throws IOException {
        Csv.write(
                file("steps"),
                COLUMNS,
                steps.stream()
                        .map(step -> List.of(
                                Csv.cell(step.read()), Csv.cell(step.watermark()), Csv.cell(step.checkpoint()))));
    }

    public void reportCommit(int sinkTask, long checkpoint) throws IOException {
        Disk.replace(file("sink-" + sinkTask), text -> text.write(Long.toString(checkpoint)));
    }

    /** The steps done, and followed by at least so many more checkpoints. */
    public List<StepCount> stepsDone(int sinkTasks, int laterCheckpoints) throws IOException {
        long committed = Long.MAX_VALUE;
        for (int task = 0; task < sinkTasks; task++) {
            Path report = file("sink-" + task);
            committed = Math.min(committed, Files.exists(report) ? Long.parseLong(Files.readString(report)) : -1);
        }
        if (!Files.exists(file("steps"))) {
            return List.of();
        }
        long newest = committed - laterCheckpoints;
        return Csv.read(
                        file("steps"),
                        COLUMNS,
                        cells -> new StepCount(
                                Long.parseLong(cells.get(0)),
                                Csv.optional(cells.get(1), Long::valueOf),
                                Long.parseLong(cells.get(2))))
                .stream()
                .filter(step -> step.checkpoint() <= newest)
                .toList();
    }

    private Path file(String name) {
        return Path.of(folder).resolve(name);
    }
}
