package tidemark.intake;

import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** When a file was written, by the times of its first and last records. */
public record Span(long start, long end) {
    private static final int MOST_RECORDS = 20;

    /** Two files that are taken in this order, though the second was begun before the first was finished. */
    public record Overlap(String first, String second) {}

    /** The first overlap among files in the order in which they are taken, of which the second is to be judged. */
    public static Optional<Overlap> overlap(Map<String, FileNotes> files, Predicate<String> judged) {
        String latestName = "";
        Span latest = null;
        for (Map.Entry<String, FileNotes> file : files.entrySet()) {
            Span span = file.getValue().span();
            if (span != null && latest != null && !span.follows(latest) && judged.test(file.getKey())) {
                return Optional.of(new Overlap(latestName, file.getKey()));
            }
            if (span != null && (latest == null || span.end > latest.end)) {
                latestName = file.getKey();
                latest = span;
            }
        }
        return Optional.empty();
    }

    boolean follows(Span earlier) {
        return start >= earlier.end - earlier.slack();
    }

    /** Where one file follows another, a few requests are logged out of turn. */
    private long slack() {
        return Math.max(1_000, Math.min(60_000, (end - start) / 2));
    }

    /** Sees a file's times go by, and keeps the first and the last few. */
    static final class Watch {
        private final long[] first = new long[MOST_RECORDS];
        private final long[] last = new long[MOST_RECORDS];
        private long seen;

        void see(long time) {
            if (seen < MOST_RECORDS) {
                first[(int) seen] = time;
            }
            last[(int) (seen++ % MOST_RECORDS)] = time;
        }

        /** As {@link #span}, but a short file has no records to spare, and covers all from its first. */
        @Nullable
        Span cover() {
            return seen == 0 || seen > MOST_RECORDS
                    ? span()
                    : new Span(first[0], LongStream.of(first).max().orElseThrow());
        }

        /** Stragglers are early, and a wrong date is rare. So each end is a time near the top of its few records. */
        @Nullable
        Span span() {
            int few = (int) Math.min(seen, Math.max(3, Math.min(MOST_RECORDS, seen / 4)));
            long[] starts = LongStream.of(first).limit(few).sorted().toArray();
            long[] ends = LongStream.range(seen - few, seen)
                    .map(at -> last[(int) (at % MOST_RECORDS)])
                    .sorted()
                    .toArray();
            return few == 0 ? null : new Span(starts[few * 3 / 4], ends[(few - 1) * 3 / 4]);
        }
    }
}
