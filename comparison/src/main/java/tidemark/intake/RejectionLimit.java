package tidemark.intake;

import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongFunction;
import tidemark.intake.formats.Entry;
import tidemark.intake.formats.Unreadable;
import tidemark.notation.Percent;

/** Counts the entries of a file or a topic, and refuses it once too many are unreadable. */
final class RejectionLimit {
    /** It is judged at its end, and also once so much is rejected, so that a large one of junk is not read through. */
    private static final long EARLY_LINES = 10_000;

    private static final long EARLY_CHARACTERS = 10_000_000;

    private final String name;
    private final Percent mostRejected;
    private final LongFunction<String> place;
    private final Map<String, Long> counts = new TreeMap<>();
    private String firstRejected = "";
    private long lines;
    private long rejected;
    private long rejectedCharacters;

    /** @param place names the line that is being counted */
    RejectionLimit(String name, Percent mostRejected, LongFunction<String> place) {
        this.name = name;
        this.mostRejected = mostRejected;
        this.place = place;
    }

    /** Tells whether so much is rejected that it should be judged now. */
    boolean count(Entry entry) {
        if (entry instanceof Entry.Accepted good) {
            lines++;
            for (int at = 0; at < good.remarks().size(); at++) {
                remark(good.remarks().get(at), 1);
            }
        } else if (entry instanceof Entry.Rejected bad) {
            lines++;
            rejected++;
            if (firstRejected.isEmpty()) {
                firstRejected = place.apply(bad.line()) + ", " + Unreadable.quote(bad.text()) + ": " + bad.reason();
            }
            rejectedCharacters += bad.text().length();
            return rejected >= EARLY_LINES || rejectedCharacters >= EARLY_CHARACTERS;
        } else {
            remark("leftOut", 1);
        }
        return false;
    }

    /** Adds those of an earlier run, which were within its limit. */
    void carryOver(long earlierLines, long earlierRejected) {
        lines += earlierLines;
        rejected += earlierRejected;
    }

    long rejected() {
        return rejected;
    }

    void remark(String remark, long count) {
        counts.merge(remark, count, Long::sum);
    }

    /** Those since it was last asked. */
    Map<String, Long> takeRemarks() {
        Map<String, Long> taken = new TreeMap<>(counts);
        counts.clear();
        return taken;
    }

    /** Readable or not. */
    long lines() {
        return lines;
    }

    void requireReadable(boolean atEnd) {
        if (!firstRejected.isEmpty() && mostRejected.isExceededBy(rejected, lines)) {
            throw new TooManyRejected(String.format(
                    Locale.ROOT,
                    "%s: %,d of %s%,d lines were rejected, which is over --max-rejected %s. The first is %s.",
                    name,
                    rejected,
                    atEnd ? "" : "its first ",
                    lines,
                    mostRejected,
                    firstRejected));
        }
    }
}
