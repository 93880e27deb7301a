package tidemark.intake;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tidemark.text.Causes;
import tidemark.text.Percent;
import tidemark.text.Refusal;

/** One of the user's files as it is read: it opens when first asked, and is refused once too much of it is unreadable. */
final class InputFile implements Closeable {
    /** A file is judged at its end, and also once so much is rejected, so that a large one of junk is not read through. */
    private static final long EARLY_LINES = 10_000;

    private static final long EARLY_CHARACTERS = 10_000_000;
    private static final int LOOK_AHEAD = 4;

    final Path path;
    final String name;
    private final Format format;
    private final Percent mostRejected;
    private final Deque<Entry> ahead = new ArrayDeque<>();
    private final Map<String, Long> counts = new TreeMap<>();
    private final Span.Watch times = new Span.Watch();
    private @Nullable Cursor<Entry> entries;
    private String formatName = "";
    private Entry.@Nullable Rejected firstRejected;
    private boolean ended;
    private long lines;
    private long rejected;
    private long rejectedCharacters;

    InputFile(Path path, String name, Format format, Percent mostRejected) {
        this.path = path;
        this.name = name;
        this.format = format;
        this.mostRejected = mostRejected;
    }

    /** The next record or rejected line, or null at the end. */
    @Nullable
    Entry peek() {
        try {
            while (!ended && ahead.size() < LOOK_AHEAD) {
                if (entries == null) {
                    Format.Opened opened = format.open(path);
                    formatName = opened.name();
                    entries = opened.entries();
                }
                Entry entry = entries.next();
                if (entry == null) {
                    close();
                } else if (entry instanceof Entry.LeftOut) {
                    counts.merge("leftOut", 1L, Long::sum);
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
        lines++;
        if (entry instanceof Entry.Accepted good) {
            times.see(good.time());
            for (int at = 0; at < good.remarks().size(); at++) {
                counts.merge(good.remarks().get(at), 1L, Long::sum);
            }
        } else if (entry instanceof Entry.Rejected bad) {
            firstRejected = rejected++ == 0 ? bad : firstRejected;
            rejectedCharacters += bad.text().length();
            if (rejected >= EARLY_LINES || rejectedCharacters >= EARLY_CHARACTERS) {
                requireReadable();
            }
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
        if (firstRejected != null && mostRejected.isExceededBy(rejected, lines)) {
            throw new TooManyRejected(String.format(
                    Locale.ROOT,
                    "%s: %,d of %s%,d lines were rejected, which is over --max-rejected %s. The first is line %d, %s: %s.",
                    path,
                    rejected,
                    peek() == null ? "" : "its first ",
                    lines,
                    mostRejected,
                    firstRejected.line(),
                    Unreadable.quote(firstRejected.text()),
                    firstRejected.reason()));
        }
    }

    /** Reads on to the end, and tells how many lines there were, readable or not. */
    long count() {
        while (peek() != null) {
            advance();
        }
        return lines;
    }

    FileNotes notes(boolean timed, String input) {
        return new FileNotes(
                lines == 0 ? "" : formatName, counts, timed ? times.span() : null, input.isEmpty() ? null : input);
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
