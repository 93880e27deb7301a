package tidemark.intake;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import tidemark.format.Csv;
import tidemark.format.Times;
import tidemark.job.Refusal;
import tidemark.result.Alert;
import tidemark.verdict.ExpectedAlerts;

/** A user's file of expected alerts: {@code alerts.csv}, or some of its columns. A header alone expects no alert. */
public final class AlertFile {
    private AlertFile() {}

    public static ExpectedAlerts read(Path file) throws IOException {
        try (Table table = Table.open(InputFiles.requireFile(file, "file of expected alerts"), Alert.COLUMNS)) {
            for (String column : table.columns()) {
                if (Alert.COLUMNS.stream().noneMatch(known -> Table.sameName(column, known))) {
                    throw new Refusal(file + " has a column '" + column + "', which cannot be checked. Alerts have "
                            + String.join(", ", Alert.COLUMNS) + ".");
                }
            }
            List<Integer> columns = IntStream.range(0, Alert.COLUMNS.size())
                    .filter(column -> table.find(Alert.COLUMNS.get(column)).isPresent())
                    .boxed()
                    .toList();
            return new ExpectedAlerts(columns, table.readAll(row -> {
                List<String> cells = new ArrayList<>();
                for (int column : columns) {
                    String name = Alert.COLUMNS.get(column);
                    cells.add(
                            asWritten(name, row.cells().get(table.require(name)).strip()));
                }
                return cells;
            }));
        }
    }

    /** The cell as a side would write it. */
    private static String asWritten(String column, String cell) throws Unreadable {
        return switch (column) {
            case "endpoint" -> Csv.guard(Csv.unguard(cell));
            case "error_rate" -> rate(cell).setScale(3, RoundingMode.HALF_UP).toPlainString();
            default -> Times.iso(Timestamps.parse(cell));
        };
    }

    private static BigDecimal rate(String cell) throws Unreadable {
        BigDecimal number = Numbers.parse(cell.replace("%", "").replace(',', '.'), true);
        if (number == null) {
            throw new Unreadable("the error rate is missing. Give it, or leave the column out.");
        }
        return cell.endsWith("%") ? number.movePointLeft(2) : number;
    }
}
