package tidemark.intake;

import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tidemark.simulator.FileStream;

/** A user's records as a stream for the simulator, in the file's own order. Rows that cannot be read are left out. */
public final class Replay implements FileStream, Closeable {
    private final Cursor<Entry> entries;
    private final long linesPerFile;
    private Entry.@Nullable Rejected firstRejected;
    private long rejected;

    public Replay(Format format, Path file, long linesPerFile) throws IOException {
        entries = format.open(file);
        this.linesPerFile = linesPerFile;
    }

    @Override
    public String fileName(int index) {
        return String.format(Locale.ROOT, "replay-%05d.json", index);
    }

    @Override
    public void write(int index, Writer text) throws IOException {
        for (long line = 0; line < linesPerFile; line++) {
            Entry entry = entries.next();
            if (entry instanceof Entry.Accepted good) {
                text.append(good.record()).append('\n');
            } else if (entry instanceof Entry.Rejected bad) {
                firstRejected = rejected++ == 0 ? bad : firstRejected;
            } else {
                return;
            }
        }
    }

    /** A sentence on the rows left out, if there were any. */
    public Optional<String> leftOut() {
        return Optional.ofNullable(firstRejected)
                .map(first -> "Rows left out as unreadable: " + rejected + ". The first is line " + first.line() + ": "
                        + first.reason() + ".");
    }

    @Override
    public void close() throws IOException {
        entries.close();
    }
}
