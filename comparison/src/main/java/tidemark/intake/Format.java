package tidemark.intake;

import java.io.IOException;
import java.nio.file.Path;

/** How the files of one job are read. */
public interface Format {
    Cursor<Entry> open(Path file) throws IOException;

    /** Refuses what shows only in the input as a whole. */
    default void checkAllRead() {}

    /** The number of lines that hold something, readable or not. */
    default long count(Path file) throws IOException {
        long count = 0;
        try (Cursor<Entry> entries = open(file)) {
            while (entries.next() != null) {
                count++;
            }
        }
        return count;
    }
}
