package tidemark.intake;

import java.io.IOException;
import java.nio.file.Path;

/** Log files: one request to a line. */
record LogFiles(LogLines lines) implements Format {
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
