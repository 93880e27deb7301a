package tidemark.report.page;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import tidemark.report.TextTable;
import tidemark.rows.Row;
import tidemark.rows.Rows;

/** The last of the rows that a batch emitted, and how many it really had. A time is in milliseconds. */
public record BatchRows(int total, List<List<@Nullable Object>> rows) {
    private static final int MOST_ROWS_OF_ALL_BATCHES = 6_000;
    private static final int FEWEST_OF_A_BATCH = 10;

    public static BatchRows whole(Rows table) {
        return new BatchRows(
                table.list().size(),
                table.list().stream()
                        .map(row -> row.values().stream().map(BatchRows::cell).toList())
                        .toList());
    }

    /** From a table whose first column is the batch. */
    public static List<BatchRows> of(Rows table, int batches) {
        int most = Math.max(FEWEST_OF_A_BATCH, MOST_ROWS_OF_ALL_BATCHES / Math.max(1, batches));
        Map<Object, List<Row>> byBatch = table.list().stream().collect(Collectors.groupingBy(row -> row.get(0)));
        return LongStream.range(0, batches)
                .mapToObj(batch -> byBatch.getOrDefault(batch, List.of()))
                .map(rows -> new BatchRows(
                        rows.size(),
                        rows.stream()
                                .skip(Math.max(0, rows.size() - most))
                                .map(row -> row.values().stream()
                                        .skip(1)
                                        .map(BatchRows::cell)
                                        .toList())
                                .toList()))
                .toList();
    }

    private static @Nullable Object cell(@Nullable Object value) {
        if (value instanceof Instant time) {
            return time.toEpochMilli();
        }
        return value instanceof String text ? TextTable.clip(text) : value;
    }
}
