package tidemark.history;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import tidemark.collections.Lists;
import tidemark.io.Csv;
import tidemark.io.CsvFile;
import tidemark.rows.Row;
import tidemark.rows.Schema;

/** A row that a side added to its table or removed from it, at a step or in the drain. */
public record Change(int step, boolean added, Row row) implements Serializable {
    /** What comes after the last step: on a copy of the state, the watermark goes to the end of time. */
    public static final int DRAIN = Integer.MAX_VALUE;

    private static final List<String> LEADING = List.of("step", "change");

    public String stepText() {
        return step == DRAIN ? "drain" : Integer.toString(step);
    }

    public String kind() {
        return added ? "add" : "remove";
    }

    public static CsvFile<Change> in(Path file, Schema schema, List<Change> changes) {
        return new CsvFile<>(
                file,
                Lists.join(LEADING, schema.names().stream().map(Csv::guard).toList()),
                changes,
                each -> Lists.join(List.of(each.stepText(), each.kind()), each.row.cells()));
    }

    public static List<Change> read(Path file, Schema schema) throws IOException {
        Function<List<String>, Row> parser = schema.parser();
        return Csv.read(
                Files.newBufferedReader(file),
                LEADING,
                cells -> new Change(
                        cells.get(0).equals("drain") ? DRAIN : Integer.parseInt(cells.get(0)),
                        cells.get(1).equals("add"),
                        parser.apply(cells.subList(LEADING.size(), cells.size()))));
    }
}
