package tidemark.intake;

import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.errors.Refusal;
import tidemark.intake.formats.Entry;
import tidemark.intake.formats.Format;
import tidemark.notation.Percent;
import tidemark.simulator.FileStream;

/** A user's records as a stream for the simulator, in the file's own order. Rows that cannot be read are left out. */
public final class Replay implements FileStream, Closeable {
    private static final Percent ANY = Percent.parse("100%");

    private final InputFile file;
    private final long records;
    private final long perFile;
    private final Optional<String> leftOut;

    /** Reads the file through once, so that one with nothing to replay is refused before anything is written. */
    public Replay(Format format, Path path, int files, @Nullable Integer linesPerFile) throws IOException {
        long accepted = 0;
        Entry.Rejected first = null;
        try (InputFile all = new InputFile(path, "", format, ANY)) {
            for (Entry entry = all.peek(); entry != null; all.advance(), entry = all.peek()) {
                accepted += entry instanceof Entry.Accepted ? 1 : 0;
                first = first == null && entry instanceof Entry.Rejected bad ? bad : first;
            }
            long rejected = all.count() - accepted;
            leftOut = Optional.ofNullable(first)
                    .map(bad -> "Rows left out as unreadable: " + rejected + ". The first is line " + bad.line() + ": "
                            + bad.reason() + ".");
        }
        if (accepted == 0) {
            throw new Refusal((path + " holds no readable record. " + leftOut.orElse("")).strip());
        }
        records = accepted;
        perFile = linesPerFile != null ? linesPerFile : (records + files - 1) / files;
        file = new InputFile(path, "", format, ANY);
    }

    /** How many files it takes to replay every record. */
    public long files() {
        return (records + perFile - 1) / perFile;
    }

    /** A sentence on each kind of row that so many files leave out. */
    public List<String> leftOut(int files) {
        String cut = "Replayed the first " + perFile * files + " of " + records
                + " records. Raise --files or --lines for more.";
        return Lists.join(leftOut.stream().toList(), files < files() ? List.of(cut) : List.of());
    }

    @Override
    public String fileName(int index) {
        return String.format(Locale.ROOT, "replay-%05d.json", index);
    }

    @Override
    public void write(int index, Writer text) throws IOException {
        for (long written = 0; written < perFile && file.peek() != null; file.advance()) {
            if (file.peek() instanceof Entry.Accepted good) {
                text.append(good.record()).append('\n');
                written++;
            }
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
