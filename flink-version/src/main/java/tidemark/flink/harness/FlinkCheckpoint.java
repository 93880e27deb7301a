package tidemark.flink.harness;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import tidemark.errors.Refusal;
import tidemark.io.Disk;
import tidemark.side.Task;

/** A job's checkpoints: a folder for each start, holding {@code chk-N}, with N rising from one start to the next. */
record FlinkCheckpoint(Task task) {
    /** Checkpoints must be on, and none may come by itself: the side asks for one at the end of each step. */
    private static final Duration INTERVAL = Duration.ofDays(100_000);

    private static final String METADATA = "_metadata";

    /** Flink reads a location as a plain path after the scheme, with no percent escapes. */
    static String location(Path path) {
        return org.apache.flink.core.fs.Path.fromLocalFile(path.toFile()).toString();
    }

    /** Turns checkpoints on, and resumes from the latest if there is one. */
    Configuration configuration() throws IOException {
        Configuration configuration = new Configuration()
                .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, INTERVAL)
                .set(CheckpointingOptions.MIN_PAUSE_BETWEEN_CHECKPOINTS, INTERVAL)
                .set(
                        CheckpointingOptions.CHECKPOINTS_DIRECTORY,
                        location(task.folder().checkpoint()))
                .set(
                        CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
                        ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
        latest().ifPresent(latest -> configuration.set(StateRecoveryOptions.SAVEPOINT_PATH, location(latest)));
        return configuration;
    }

    /** A checkpoint is complete once its metadata file is there. */
    Optional<Path> latest() throws IOException {
        List<Path> complete = new ArrayList<>();
        for (Path start : Disk.list(task.folder().checkpoint())) {
            Disk.list(start).stream()
                    .filter(each -> Files.exists(each.resolve(METADATA)))
                    .forEach(complete::add);
        }
        return complete.stream()
                .max(Comparator.comparingLong(
                        each -> Long.parseLong(Disk.name(each).substring("chk-".length()))));
    }

    /** Once the job has stopped, deletes the checkpoints of earlier starts. */
    void tidy() {
        try {
            Optional<Path> latest = latest();
            for (Path start : Disk.list(task.folder().checkpoint())) {
                if (latest.isPresent() && !latest.get().startsWith(start)) {
                    Disk.delete(start);
                }
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    void check() throws IOException {
        Optional<Path> latest = latest();
        if (latest.isPresent()) {
            try (DataInputStream metadata =
                    new DataInputStream(Files.newInputStream(latest.get().resolve(METADATA)))) {
                Checkpoints.loadCheckpointMetadata(metadata, getClass().getClassLoader(), location(latest.get()));
            }
        } else if (!Disk.visible(task.folder().parquet()).isEmpty()) {
            throw new Refusal("there is committed output and no complete checkpoint, so rows would be written twice");
        }
    }
}
