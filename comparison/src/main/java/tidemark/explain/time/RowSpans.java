package tidemark.explain.time;

import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tidemark.history.Change;
import tidemark.history.Results;
import tidemark.rows.Values;
import tidemark.verdict.Difference;

/**
 * The stretch of event time that a row is about, as far as its columns tell.
 *
 * @param length of the windows, for rows that have only their start or their end; 0 if they do not tell
 */
public record RowSpans(long length) {
    private static final Pattern START = Pattern.compile(".*(start|begin|debut|window|minute|hour|day).*");
    private static final Pattern END = Pattern.compile("(.*[_.])?(end|fin)(_.*)?|.*window_?(end|time)");

    /** A bound that is not known is the least or the greatest number. */
    public record Bounds(long start, long end) {
        public boolean holds(long time) {
            return start <= time && time < end;
        }

        public boolean hasEnd() {
            return end != Long.MAX_VALUE;
        }
    }

    /** Tumbling windows start a whole number of lengths apart. */
    public static RowSpans of(Collection<Results> sides) {
        BigInteger length = BigInteger.ZERO;
        for (Results side : sides) {
            List<String> names = side.history().schema().names();
            int place = IntStream.range(0, names.size())
                    .filter(at -> isBound(names.get(at)))
                    .findFirst()
                    .orElse(-1);
            Instant first = null;
            for (Change change : side.history().changes().stream().limit(10_000).toList()) {
                if (change.row().get(place) instanceof Instant time) {
                    first = first == null ? time : first;
                    length = length.gcd(
                            BigInteger.valueOf(Duration.between(first, time).toMillis()));
                }
            }
        }
        return new RowSpans(length.longValue() % 1_000 == 0 ? length.longValue() : 0);
    }

    private static boolean isBound(String name) {
        return START.matcher(name).matches() || END.matcher(name).matches();
    }

    /** Empty for a row that names no window. */
    public Optional<Bounds> of(Map<String, ? extends @Nullable Object> row) {
        Long start = null;
        Long end = null;
        for (Map.Entry<String, ? extends @Nullable Object> cell : row.entrySet()) {
            if (cell.getValue() instanceof Instant time
                    && END.matcher(cell.getKey()).matches()) {
                end = time.toEpochMilli();
            } else if (cell.getValue() instanceof Instant time && start == null && isBound(cell.getKey())) {
                start = time.toEpochMilli();
            }
        }
        if (start == null) {
            return Optional.ofNullable(end)
                    .map(known -> new Bounds(length == 0 ? Long.MIN_VALUE : known - length, known));
        }
        return Optional.of(new Bounds(start, end != null ? end : length == 0 ? Long.MAX_VALUE : start + length));
    }

    /** Those of a key, whose other columns may hold the window's end. */
    public Optional<Bounds> of(Difference difference) {
        Map<String, @Nullable Object> cells = new LinkedHashMap<>(difference.key());
        difference.rows().values().stream().flatMap(List::stream).findFirst().ifPresent(cells::putAll);
        return of(cells);
    }

    /** Whether a record, by its values and its time, may belong to a row. */
    public boolean takesIn(
            Map<String, @Nullable Object> row, Map<String, @Nullable Object> record, @Nullable Long time) {
        return sharesValues(record, row)
                && (time == null || of(row).map(window -> window.holds(time)).orElse(true));
    }

    /** Whether a record has a row's value in every column that both have. */
    public static boolean sharesValues(Map<String, @Nullable Object> record, Map<String, @Nullable Object> key) {
        List<String> common = key.keySet().stream().filter(record::containsKey).toList();
        return common.stream()
                .allMatch(name -> Values.compare(record.get(name), key.get(name)) == 0
                        || Values.text(record.get(name)).equals(Values.text(key.get(name))));
    }
}
