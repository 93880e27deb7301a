package tidemark.intake.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import tidemark.intake.files.Cursor;
import tidemark.intake.files.Reading;
import tidemark.intake.files.TextFile;
import tidemark.records.RawRecord;

/** Goes through a file's bytes beside its format, and gives each entry its line as it stands. */
public final class RawLines implements Cursor<Entry> {
    private final String stream;
    private final Format.Opened parsed;

    /** One character for each byte. */
    private final BufferedReader bytes;

    private long line;

    private RawLines(String stream, Format.Opened parsed, BufferedReader bytes) {
        this.stream = stream;
        this.parsed = parsed;
        this.bytes = bytes;
    }

    public static Format.Opened beside(Format.Opened parsed, String stream, Path file, Reading reading)
            throws IOException {
        BufferedReader bytes = new BufferedReader(new InputStreamReader(TextFile.asUtf8(file, reading), ISO_8859_1));
        return new Format.Opened(parsed.name(), new RawLines(stream, parsed, bytes));
    }

    @Override
    public @Nullable Entry next() throws IOException {
        Entry entry = parsed.entries().next();
        if (entry == null) {
            return null;
        }
        String text = "";
        while (line < entry.line()) {
            text = nextLine();
        }
        // A row of CSV goes on while a quote is open.
        boolean spansLines =
                entry instanceof Entry.Accepted good && good.remarks().contains(RecordFile.MULTI_LINE);
        while (spansLines && text.chars().filter(each -> each == '"').count() % 2 == 1) {
            text += "\n" + nextLine();
        }
        byte[] value = text.getBytes(ISO_8859_1);
        return entry.withRaw(stream, RawRecord.ofLine(parsed.form(value), value));
    }

    private String nextLine() throws IOException {
        line++;
        String text = bytes.readLine();
        if (text == null) {
            throw new EOFException("it ends before line " + line + ", in the middle of a record");
        }
        return text;
    }

    @Override
    public void close() throws IOException {
        try (bytes) {
            parsed.entries().close();
        }
    }
}
