package tidemark.course.logs.model;

import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tidemark.notation.CodePoints;
import tidemark.rows.Row;

/** One endpoint's window, from its start up to but not including its end. */
public record WindowKey(long start, long end, String endpoint) implements Comparable<WindowKey> {
    private static final Comparator<WindowKey> ORDER = Comparator.comparingLong(WindowKey::start)
            .thenComparingLong(WindowKey::end)
            .thenComparing(WindowKey::endpoint, CodePoints::compare);

    /** From a row that starts with the job's key. Empty if an edited job has something else there. */
    public static Optional<WindowKey> of(Row row) {
        return row.get(0) instanceof Instant start
                        && row.get(1) instanceof Instant end
                        && row.get(2) instanceof String path
                ? Optional.of(new WindowKey(start.toEpochMilli(), end.toEpochMilli(), path))
                : Optional.empty();
    }

    public static Optional<WindowKey> of(Map<String, @Nullable Object> key) {
        return of(Row.of(LogViews.KEY.names().stream().map(key::get).toArray()));
    }

    @Override
    public int compareTo(WindowKey other) {
        return ORDER.compare(this, other);
    }
}
