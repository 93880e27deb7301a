package tidemark.course.logs;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.course.logs.model.LogViews;
import tidemark.errors.Refusal;
import tidemark.intake.files.InputFiles;
import tidemark.intake.files.Reading;
import tidemark.intake.formats.Numbers;
import tidemark.intake.formats.Table;
import tidemark.intake.formats.Timestamps;
import tidemark.intake.formats.Unreadable;
import tidemark.io.Csv;

/** A user's file of expected alerts: {@code alerts.csv}, or some of its columns. A header alone expects no alert. */
public final class AlertFile {
    private static final List<String> COLUMNS = LogViews.RATES.names();

    private AlertFile() {}

    public static List<Map<String, @Nullable Object>> read(Path file) throws IOException {
        try (Table table =
                Table.open(InputFiles.requireFile(file, "file of expected alerts"), Reading.USUAL, COLUMNS)) {
            if (table.columns().isEmpty()) {
                throw new Refusal(file + " is empty. To expect no alert, give a header alone, such as endpoint.");
            }
            for (String column : table.columns()) {
                if (COLUMNS.stream().noneMatch(known -> Table.sameName(column, known))) {
                    throw new Refusal(file + " has a column '" + column + "', which cannot be checked. Alerts have "
                            + String.join(", ", COLUMNS) + ".");
                }
            }
            List<String> given = COLUMNS.stream()
                    .filter(column -> table.find(column).isPresent())
                    .toList();
            return table.readAll(row -> {
                Map<String, @Nullable Object> cells = new LinkedHashMap<>();
                for (String column : given) {
                    cells.put(
                            column,
                            value(column, row.cells().get(table.require(column)).strip()));
                }
                return cells;
            });
        }
    }

    private static Object value(String column, String cell) throws Unreadable {
        return switch (column) {
            case "endpoint" -> Csv.unguard(cell);
            case "error_rate" -> rate(cell).setScale(3, RoundingMode.HALF_UP);
            default -> Instant.ofEpochMilli(Timestamps.parse(cell));
        };
    }

    private static BigDecimal rate(String cell) throws Unreadable {
        BigDecimal number = Numbers.parse(cell.replaceFirst("%\\h*$", "").replace(',', '.'), true);
        if (number == null) {
            throw new Unreadable("the error rate is missing. Give it, or leave the column out.");
        }
        return cell.endsWith("%") ? number.movePointLeft(2) : number;
    }
}
