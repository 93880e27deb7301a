package tidemark.verdict;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.history.Row;
import tidemark.history.Rows;
import tidemark.history.Schema;
import tidemark.job.Side;

/**
 * Rows that two sides both have, and that one writes at a later step. On different clocks that is no difference.
 *
 * @param stillOpen those of them that the later side has only in its drain
 */
public record Lag(Side sooner, Side later, long rows, List<Map<String, @Nullable Object>> stillOpen) {
    static Lag between(Side sooner, History first, Side later, History second) {
        Schema columns = new Schema(first.schema().columns().stream()
                .filter(column -> second.schema().names().contains(column.name()))
                .toList());
        Map<Row, Integer> firstSteps = steps(first, columns);
        Map<Row, Integer> behind = steps(second, columns);
        behind.entrySet().removeIf(row -> firstSteps.getOrDefault(row.getKey(), Change.DRAIN) >= row.getValue());
        int rows = behind.size();
        behind.values().removeIf(step -> step != Change.DRAIN);
        return new Lag(sooner, later, rows, new Rows(columns, List.copyOf(behind.keySet())).named());
    }

    private static Map<Row, Integer> steps(History history, Schema columns) {
        int[] places = history.schema().places(columns.names());
        Map<Row, Integer> steps = new TreeMap<>();
        history.changes().stream()
                .filter(Change::added)
                .forEach(each -> steps.put(each.row().select(places), each.step()));
        return steps;
    }
}
