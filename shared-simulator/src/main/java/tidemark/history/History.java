package tidemark.history;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.rows.Schema;

/**
 * All that one side did, or that a model says it should do.
 *
 * @param changes in the order of the steps, and net: a row that comes and goes within one step is not there
 */
public record History(Schema schema, List<StepRow> steps, List<Change> changes) {
    /** The final table, drain included. */
    public Rows result() {
        return before(Change.DRAIN + 1L);
    }

    /** The number of rows in the final table. */
    public int size() {
        return Math.max(
                0, changes.stream().mapToInt(change -> change.added() ? 1 : -1).sum());
    }

    /** The table as the last step left it. */
    public Rows current() {
        return before(Change.DRAIN);
    }

    /** The table as it stood when this step began, sorted. */
    public Rows before(long step) {
        // Each step's rows are in order already, and sorting makes use of that where a tree would not.
        List<Change> sorted = changes.stream()
                .takeWhile(change -> change.step() < step)
                .sorted(Comparator.comparing(Change::row))
                .toList();
        List<Row> table = new ArrayList<>();
        for (int first = 0, next = 0; first < sorted.size(); first = next) {
            Row row = sorted.get(first).row();
            int count = 0;
            for (;
                    next < sorted.size()
                            && (next == first || sorted.get(next).row().compareTo(row) == 0);
                    next++) {
                count += sorted.get(next).added() ? 1 : -1;
            }
            for (; count > 0; count--) {
                table.add(row);
            }
        }
        return new Rows(schema, table);
    }

    /** Whether both have the same rows at the same steps, to the last digit. */
    public boolean hasRowsOf(History other) {
        return schema.names().equals(other.schema.names()) && changes.equals(other.changes);
    }

    /** What was still waiting for the watermark. */
    public Rows drained() {
        return new Rows(
                schema,
                changes.stream()
                        .filter(change -> change.step() == Change.DRAIN && change.added())
                        .map(Change::row)
                        .toList());
    }

    /** Some columns of what Spark would emit for each batch, after its number: the whole table, or the new rows. */
    public Rows byBatch(Schema columns, boolean wholeTable) {
        Map<Integer, List<Change>> byStep = changes.stream().collect(Collectors.groupingBy(Change::step));
        Map<Row, Integer> table = new TreeMap<>();
        List<Row> rows = new ArrayList<>();
        for (StepRow each : steps) {
            if (!wholeTable) {
                table.clear();
            }
            byStep.getOrDefault(each.step().number(), List.of()).forEach(change -> apply(change, table));
            if (!each.step().idle()) {
                Row batch = Row.of(each.step().batch());
                Rows emitted = new Rows(schema, rowsOf(table).toList()).select(columns);
                emitted.sorted().list().forEach(row -> rows.add(batch.plus(row)));
            }
        }
        return new Rows(Schema.of("batch int").plus(columns), rows);
    }

    public long read() {
        return steps.stream().mapToLong(StepRow::read).sum();
    }

    /** Counts a change into a table that holds how often each row is there. */
    public static void apply(Change change, Map<Row, Integer> table) {
        table.merge(change.row(), change.added() ? 1 : -1, (count, more) -> count + more == 0 ? null : count + more);
    }

    private static Stream<Row> rowsOf(Map<Row, Integer> table) {
        return table.entrySet().stream()
                .flatMap(row -> Collections.nCopies(Math.max(0, row.getValue()), row.getKey()).stream());
    }
}
