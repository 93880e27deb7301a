package tidemark.result;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.format.Csv;

/** A window's counts. The p95 is missing when no request had a latency, and for an open window. */
public record WindowRow(
        WindowKey key, long requests, long errors, @Nullable Integer p95) {
    public static final List<String> COLUMNS = Csv.join(WindowKey.COLUMNS, List.of("requests", "errors", "p95_ms"));

    public static WindowRow parse(List<String> cells) {
        return new WindowRow(
                WindowKey.parse(cells),
                Long.parseLong(cells.get(3)),
                Long.parseLong(cells.get(4)),
                Csv.optional(cells.get(5), Integer::valueOf));
    }

    public List<String> cells() {
        return Csv.join(key.cells(), List.of(Long.toString(requests), Long.toString(errors), Csv.cell(p95)));
    }

    public WindowRow withoutP95() {
        return new WindowRow(key, requests, errors, null);
    }
}
