package tidemark.intake.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tidemark.intake.files.Cursor;
import tidemark.intake.files.Reading;
import tidemark.intake.files.TextFile;

/** What a {@link Format} reads: a file, or a topic's values. Its text is its name. */
public interface Raw {
    static Raw of(Path file) {
        return new OfFile(file);
    }

    /** Those that are not blank. */
    Cursor<TextFile.Numbered> lines(Reading reading) throws IOException;

    /** The first of them, by which a format is chosen. */
    default List<String> head(Reading reading, int most) throws IOException {
        List<String> head = new ArrayList<>();
        try (Cursor<TextFile.Numbered> lines = lines(reading)) {
            for (TextFile.Numbered line = lines.next(); line != null; line = head.size() < most ? lines.next() : null) {
                head.add(line.text());
            }
        }
        return head;
    }

    /** Empty for a topic, which has no header, and so is never a table. */
    default Optional<Path> file() {
        return Optional.empty();
    }

    default boolean isParquet() throws IOException {
        return file().isPresent() && Table.isParquet(file().get());
    }

    /** The line that was read last, as a message names it. */
    default String place(long line) {
        return this + ":" + line;
    }

    record OfFile(Path path) implements Raw {
        @Override
        public Cursor<TextFile.Numbered> lines(Reading reading) throws IOException {
            return new TextFile(path, reading);
        }

        @Override
        public Optional<Path> file() {
            return Optional.of(path);
        }

        @Override
        public String toString() {
            return path.toString();
        }
    }
}
