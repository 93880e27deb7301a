package tidemark.result;

import java.util.List;
import tidemark.format.Csv;

/** A row as the logs job emits it: the counts, and the error rate as the engine computed it. */
public record Measure(WindowRow row, double errorRate) {
    public static final List<String> COLUMNS = Csv.join(WindowRow.COLUMNS, List.of("error_rate"));

    public static Measure parse(List<String> cells) {
        return new Measure(WindowRow.parse(cells), Double.parseDouble(cells.get(6)));
    }

    public List<String> cells() {
        return Csv.join(row.cells(), List.of(Double.toString(errorRate)));
    }
}
