package tidemark.logs.intake;

import java.io.IOException;
import java.nio.file.Path;
import tidemark.intake.Cursor;
import tidemark.intake.Entry;
import tidemark.intake.Format;
import tidemark.intake.TextFile;
import tidemark.intake.Unreadable;

/** Log files: one request to a line. */
public record LogFiles(LogLines lines) implements Format {
    @Override
    public Cursor<Entry> open(Path file) throws IOException {
        return new TextFile(file).map(line -> {
            try {
                return new Entry.Accepted(line.line(), lines.toRecord(line.text()));
            } catch (Unreadable bad) {
                return new Entry.Rejected(line.line(), bad.reason(), line.text());
            }
        });
    }
}
