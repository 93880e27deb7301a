package tidemark.intake;

import java.io.IOException;

/** How the files or the topic of one input are read. */
public interface Format {
    /** A file's entries, and the name of the format that its first lines showed. */
    record Opened(String name, Cursor<Entry> entries) {}

    Opened open(Raw raw) throws IOException;
}
