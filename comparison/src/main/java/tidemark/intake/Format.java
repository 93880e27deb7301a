package tidemark.intake;

import java.io.IOException;
import java.nio.file.Path;

/** How the files of one job are read. */
public interface Format {
    /** A file's entries, and the name of the format that its first lines showed. */
    record Opened(String name, Cursor<Entry> entries) {}

    Opened open(Path file) throws IOException;
}
