package tidemark.flink.steps;

import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.assigners.FileSplitAssigner;
import org.apache.flink.connector.file.src.assigners.LocalityAwareSplitAssigner;
import org.jspecify.annotations.Nullable;
import tidemark.layout.StepFolder;

/**
 * Hands the reader a step's file, and holds the next one back until a checkpoint has completed. It allows no checkpoint
 * at any other moment, so every barrier in the job is the end of a step. Its state is the number of the next step.
 */
final class StepEnumerator implements SplitEnumerator<FileSourceSplit, Integer> {
    private static final long LOOK_EVERY_MILLIS = 20;

    /** @param anyOrder whether a step takes along all the files that wait, as the stock source does */
    record Plan(URI folder, String extension, Progress progress, boolean anyOrder, boolean drain)
            implements Serializable {}

    private enum Phase {
        WAITING,
        READING,
        READ,
        CHECKPOINTING
    }

    private final SplitEnumeratorContext<FileSourceSplit> context;
    private final Plan plan;
    private FileSplitAssigner files = new LocalityAwareSplitAssigner(List.of());
    private Phase phase = Phase.WAITING;
    private boolean readerIsFree;
    private int step;
    private int nextFile;

    StepEnumerator(SplitEnumeratorContext<FileSourceSplit> context, Plan plan, int step) {
        this.context = context;
        this.plan = plan;
        this.step = step;
        nextFile = step;
    }

    @Override
    public void start() {
        if (!plan.drain()) {
            enter(Phase.WAITING);
            context.callAsync(() -> true, (tick, failure) -> advance(), LOOK_EVERY_MILLIS, LOOK_EVERY_MILLIS);
        }
    }

    @Override
    public void handleSplitRequest(int reader, @Nullable String host) {
        if (plan.drain()) {
            context.signalNoMoreSplits(reader);
        } else {
            readerIsFree = true;
            advance();
        }
    }

    private void advance() {
        StepFolder folder = new StepFolder(Path.of(plan.folder()), plan.extension());
        if (phase == Phase.WAITING && readerIsFree && folder.released(step).isPresent()) {
            while ((nextFile == step || plan.anyOrder())
                    && folder.released(nextFile).isPresent()) {
                File file = folder.released(nextFile++).orElseThrow().toFile();
                org.apache.flink.core.fs.Path path = org.apache.flink.core.fs.Path.fromLocalFile(file);
                files.addSplits(List.of(new FileSourceSplit(file.getName(), path, 0, file.length(), 0, file.length())));
            }
            phase = Phase.READING;
        }
        if (phase == Phase.READING && readerIsFree) {
            files.getNext(null)
                    .ifPresentOrElse(
                            split -> {
                                readerIsFree = false;
                                context.assignSplit(split, 0);
                            },
                            () -> enter(Phase.READ));
        }
    }

    @Override
    public Integer snapshotState(long checkpoint) {
        if (phase != Phase.READ) {
            throw new IllegalStateException("Step " + step + " is not at its end");
        }
        phase = Phase.CHECKPOINTING;
        return step + 1;
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) {
        step++;
        enter(Phase.WAITING);
        advance();
    }

    /** A task has failed, and all go back to the last checkpoint, so the step starts again. */
    @Override
    public void addSplitsBack(List<FileSourceSplit> splits, int reader) {
        files = new LocalityAwareSplitAssigner(List.of());
        readerIsFree = false;
        nextFile = step;
        if (!plan.drain()) {
            enter(Phase.WAITING);
        }
    }

    private void enter(Phase next) {
        phase = next;
        try {
            plan.progress().report(new Progress.Position(step, next == Phase.READ));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void addReader(int reader) {}

    @Override
    public void close() {}
}
