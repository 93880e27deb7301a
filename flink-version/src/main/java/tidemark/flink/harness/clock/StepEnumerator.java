package tidemark.flink.harness.clock;

import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.assigners.FileSplitAssigner;
import org.apache.flink.connector.file.src.assigners.LocalityAwareSplitAssigner;
import org.jspecify.annotations.Nullable;
import tidemark.runfolder.StepFolder;

/**
 * Hands each reader its share of a step's file, and holds the next one back until a checkpoint has completed. It allows no checkpoint
 * at any other moment, so every barrier in the job is the end of a turn. With one input, a turn is a step. With
 * several, the file is read once for each, so that an operator with two inputs sees them in a repeatable order. Its
 * state is the number of the next turn.
 */
final class StepEnumerator implements SplitEnumerator<FileSourceSplit, Integer> {
    private static final long LOOK_EVERY_MILLIS = 20;

    /**
     * @param opens whether even the first start begins with a turn that has no record
     * @param anyOrder whether a step takes along all the files that wait, as the stock source does
     */
    record Plan(
            URI folder, String extension, Progress progress, int inputs, boolean opens, boolean anyOrder, boolean drain)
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
    private final Set<Integer> freeReaders = new HashSet<>();
    private boolean opening;
    private int turn;
    private int nextFile;

    StepEnumerator(SplitEnumeratorContext<FileSourceSplit> context, Plan plan, int turn) {
        this.context = context;
        this.plan = plan;
        this.turn = turn;
    }

    @Override
    public void start() {
        if (!plan.drain()) {
            begin();
            context.callAsync(() -> true, (tick, failure) -> advance(), LOOK_EVERY_MILLIS, LOOK_EVERY_MILLIS);
        }
    }

    private void begin() {
        files = new LocalityAwareSplitAssigner(List.of());
        freeReaders.clear();
        // After a restore, the clocks tell each other where they stood.
        opening = plan.opens() || turn > 0;
        nextFile = step();
        enter(Phase.WAITING);
    }

    @Override
    public void handleSplitRequest(int reader, @Nullable String host) {
        if (plan.drain()) {
            context.signalNoMoreSplits(reader);
        } else {
            freeReaders.add(reader);
            advance();
        }
    }

    private void advance() {
        StepFolder folder = new StepFolder(Path.of(plan.folder()), plan.extension());
        if (phase == Phase.WAITING && allAreFree() && folder.released(step()).isPresent()) {
            nextFile = plan.anyOrder() ? nextFile : step();
            while (!opening
                    && (nextFile == step() || plan.anyOrder())
                    && folder.released(nextFile).isPresent()) {
                File file = folder.released(nextFile++).orElseThrow().toFile();
                files.addSplits(FileSplits.of(file, context.currentParallelism(), turn));
            }
            phase = Phase.READING;
        }
        if (phase == Phase.READING) {
            for (int reader : List.copyOf(freeReaders)) {
                files.getNext(null).ifPresent(share -> {
                    freeReaders.remove(reader);
                    context.assignSplit(share, reader);
                });
            }
            if (allAreFree()) {
                enter(Phase.READ);
            }
        }
    }

    /** A reader asks for more only once it has emitted all that it had. */
    private boolean allAreFree() {
        return freeReaders.size() == context.currentParallelism();
    }

    @Override
    public Integer snapshotState(long checkpoint) {
        if (phase != Phase.READ) {
            throw new IllegalStateException("Step " + step() + " is not at the end of a turn");
        }
        enter(Phase.CHECKPOINTING);
        return nextTurn();
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) {
        turn = nextTurn();
        opening = false;
        enter(Phase.WAITING);
        advance();
    }

    /** A task has failed, and all go back to the last checkpoint, so the turn starts again. */
    @Override
    public void addSplitsBack(List<FileSourceSplit> splits, int reader) {
        if (!plan.drain()) {
            begin();
        }
    }

    private int step() {
        return turn / plan.inputs();
    }

    private int nextTurn() {
        return opening ? turn : turn + 1;
    }

    private void enter(Phase next) {
        phase = next;
        int input = opening ? Progress.Position.OPENING : turn % plan.inputs();
        try {
            plan.progress()
                    .report(new Progress.Position(step(), input, input == plan.inputs() - 1, next == Phase.READ));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void addReader(int reader) {}

    @Override
    public void close() {}
}
