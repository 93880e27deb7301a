package tidemark.verdict;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.job.Rules;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.rows.Values;

/** The rows that only the first of two tables has, and those that only the second has. Ignored columns are left out. */
public record TableChange(Rows lost, Rows gained) {
    public static TableChange between(History before, History after, Rules rules) {
        Schema columns = before.schema().where(column -> !rules.ignore().contains(column.lowerCase()));
        Map<Row, Integer> net = new TreeMap<>();
        before.result().stream(columns).forEach(row -> History.apply(new Change(0, false, row), net));
        after.result().stream(columns).forEach(row -> History.apply(new Change(0, true, row), net));
        IntFunction<Rows> rows = sign -> new Rows(
                columns,
                net.entrySet().stream()
                        .flatMap(row -> Collections.nCopies(Math.max(0, sign * row.getValue()), row.getKey()).stream())
                        .toList());
        return new TableChange(rows.apply(-1), rows.apply(1));
    }

    public boolean isEmpty() {
        return lost.list().isEmpty() && gained.list().isEmpty();
    }

    /** A test of whether it takes in a row with these values. */
    public Predicate<Map<String, @Nullable Object>> touches() {
        List<Map<String, @Nullable Object>> changed = Lists.join(lost.named(), gained.named());
        return key -> changed.stream()
                .anyMatch(row -> key.entrySet().stream()
                        .allMatch(cell -> Values.areClose(cell.getValue(), row.get(cell.getKey()))));
    }
}
