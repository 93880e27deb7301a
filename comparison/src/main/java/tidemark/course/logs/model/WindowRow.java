package tidemark.course.logs.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import tidemark.rows.Rows;

/** A window's counts. The p95 is missing when no request had a latency, and for an open window. */
public record WindowRow(
        WindowKey key, long requests, long errors, @Nullable Integer p95) {
    /** Those of a table's rows that are windows with counts. */
    public static List<WindowRow> of(Rows table) {
        List<WindowRow> windows = new ArrayList<>();
        table.stream(LogViews.COUNTS).forEachOrdered(row -> {
            if (row.get(3) instanceof Number requests && row.get(4) instanceof Number errors) {
                Integer p95 = row.get(5) instanceof Number latency ? latency.intValue() : null;
                WindowKey.of(row)
                        .ifPresent(
                                key -> windows.add(new WindowRow(key, requests.longValue(), errors.longValue(), p95)));
            }
        });
        return windows;
    }

    public static long sum(List<WindowRow> rows, ToLongFunction<WindowRow> column) {
        return rows.stream().mapToLong(column).sum();
    }

    public WindowRow withoutP95() {
        return new WindowRow(key, requests, errors, null);
    }
}
