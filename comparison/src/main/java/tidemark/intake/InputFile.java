package tidemark.intake;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Causes;
import tidemark.errors.Refusal;
import tidemark.intake.files.Cursor;
import tidemark.intake.formats.Entry;
import tidemark.intake.formats.Format;
import tidemark.intake.formats.Raw;
import tidemark.notation.Percent;

/** One of the user's files as it is read: it opens when first asked, and is refused once too much of it is unreadable. */
final class InputFile implements Closeable {

    private static final int LOOK_AHEAD = 4;

    final Path path;
    final String name;
    private final Format format;
    private final RejectionLimit accounts;
    private final Deque<Entry> ahead = new ArrayDeque<>();

    private final Span.Watch times = new Span.Watch();
    private @Nullable Cursor<Entry> entries;
    private String formatName = "";
    private boolean ended;

    InputFile(Path path, String name, Format format, Percent mostRejected) {
        this.path = path;
        this.name = name;
        this.format = format;
        accounts = new RejectionLimit(path.toString(), mostRejected, line -> "line " + line);
    }

    /** The next record or rejected line, or null at the end. */
    @Nullable
    Entry peek() {
        try {
            while (!ended && ahead.size() < LOOK_AHEAD) {
                if (entries == null) {
                    Format.Opened opened = format.open(Raw.of(path));
                    formatName = opened.name();
                    entries = opened.entries();
                }
                Entry entry = entries.next();
                if (entry == null) {
                    close();
                } else if (entry instanceof Entry.LeftOut) {
                    accounts.count(entry);
                } else {
                    ahead.add(entry);
                }
            }
            return ahead.peek();
        } catch (IOException | UncheckedIOException failure) {
            // A broken archive's own message names no file.
            throw new Refusal("Cannot read " + path + ": " + Causes.describe(failure), failure);
        }
    }

    /** Passes the entry that {@link #peek} gave. */
    void advance() {
        Entry entry = ahead.remove();
        if (entry instanceof Entry.Accepted good) {
            times.see(good.time());
        }
        if (accounts.count(entry)) {
            requireReadable();
        }
    }

    /**
     * The next entry's place among those of other files: its time, unless the records after it are all earlier. A line
     * dated far ahead would otherwise hold back the rest of its file.
     */
    long turn() {
        long following = Long.MIN_VALUE;
        Entry next = peek();
        for (Entry entry : ahead) {
            if (entry.line() > Objects.requireNonNull(next).line() && entry instanceof Entry.Accepted good) {
                following = Math.max(following, good.time());
            }
        }
        long own = next instanceof Entry.Accepted good ? good.time() : Long.MIN_VALUE;
        return following == Long.MIN_VALUE ? own : Math.min(own, following);
    }

    void requireReadable() {
        accounts.requireReadable(peek() == null);
    }

    /** Reads on to the end, and tells how many lines there were, readable or not. */
    long count() {
        while (peek() != null) {
            advance();
        }
        return accounts.lines();
    }

    /** The time that it covers, once it is read. Null if it has no record. */
    @Nullable
    Span cover() {
        return times.cover();
    }

    FileNotes notes(boolean timed, String input) {
        return new FileNotes(
                accounts.lines() == 0 ? "" : formatName,
                accounts.takeRemarks(),
                timed ? times.span() : null,
                input.isEmpty() ? null : input);
    }

    @Override
    public void close() throws IOException {
        ended = true;
        if (entries != null) {
            entries.close();
            entries = null;
        }
    }
}
