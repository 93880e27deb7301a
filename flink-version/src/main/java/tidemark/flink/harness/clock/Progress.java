package tidemark.flink.harness.clock;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import tidemark.io.Disk;
import tidemark.side.Journal;

/** How a job's source and tasks tell each other and the side how far they are, in small files beside the journal. */
public record Progress(URI folder, Journal journal) implements Serializable {
    /**
     * The turn under way: one input's part of a step. A checkpoint holds all those before it.
     *
     * @param input whose turn it is, or {@link #OPENING}
     * @param read whether the source has emitted all its records, and waits for the checkpoint that ends it
     */
    public record Position(int step, int input, boolean endsStep, boolean read) {
        /** A turn with no record, in which static tables and restored watermarks reach the operators that join. */
        static final int OPENING = -1;
    }

    void report(Position at) throws IOException {
        Disk.replace(
                file("position"),
                text -> text.write(at.step() + " " + at.input() + " " + at.endsStep() + " " + at.read()));
    }

    /** Null until the source has started. */
    public @Nullable Position position() throws IOException {
        String text = read("position");
        if (text == null) {
            return null;
        }
        String[] words = text.split(" ", -1);
        return new Position(
                Integer.parseInt(words[0]),
                Integer.parseInt(words[1]),
                Boolean.parseBoolean(words[2]),
                Boolean.parseBoolean(words[3]));
    }

    /** The turn that the next barrier ends. The source stays on it until every task has passed that barrier. */
    public Position atBarrier() throws IOException {
        return requireNonNull(position());
    }

    public void reportCommit(int sinkTask, long checkpoint) throws IOException {
        Disk.replace(file("sink-" + sinkTask), text -> text.write(Long.toString(checkpoint)));
    }

    /** Whether every sink task has started, and has committed this checkpoint's output. */
    public boolean isCommitted(int sinkTasks, long checkpoint) throws IOException {
        for (int task = 0; task < sinkTasks; task++) {
            String committed = read("sink-" + task);
            if (committed == null || Long.parseLong(committed) < checkpoint) {
                return false;
            }
        }
        return true;
    }

    private @Nullable String read(String name) throws IOException {
        return Files.exists(file(name)) ? Disk.patiently(() -> Files.readString(file(name))) : null;
    }

    private Path file(String name) {
        return Path.of(folder).resolve(name);
    }
}
