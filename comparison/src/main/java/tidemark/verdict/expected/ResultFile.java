package tidemark.verdict.expected;

import com.fasterxml.jackson.databind.node.TextNode;
import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Causes;
import tidemark.errors.Refusal;
import tidemark.intake.columns.Cells;
import tidemark.intake.files.InputFiles;
import tidemark.intake.files.Reading;
import tidemark.intake.files.TextFile;
import tidemark.intake.formats.Timestamps;
import tidemark.intake.formats.Unreadable;
import tidemark.io.Csv;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.rows.Type;

/** A final table in the form of {@code result.csv}. */
record ResultFile(Path file, ZoneId zone, List<String> header, List<List<String>> lines) implements ExpectedTable {
    private static final Pattern QUOTED_OR_PADDED = Pattern.compile("(\"[^\"]*+\")|\\h*+(,|$)\\h*+", Pattern.MULTILINE);

    static ResultFile read(Path file, ZoneId zone) throws IOException {
        String text;
        try (BufferedReader reader = TextFile.reader(InputFiles.requireFile(file, "expected table"), Reading.USUAL)) {
            text = IOUtils.toString(reader);
        }
        if (text.isBlank() || TextFile.isGarbled(text)) {
            throw new Refusal(file + " is empty, or is not UTF-8 text. Start from a copy of a side's result.csv.");
        }
        String first = text.lines().findFirst().orElseThrow();
        // We write a value's own spaces with no quotes, so only the header can show that spaces are layout.
        if (first.contains(", ")) {
            text = QUOTED_OR_PADDED.matcher(text).replaceAll("$1$2");
        }
        // Under a single column, an empty line is a row with null in it.
        boolean oneColumn = !first.contains(",");
        try {
            List<List<String>> lines = Csv.read(new StringReader(text), List.of(), cells -> cells).stream()
                    .filter(cells -> oneColumn || cells.size() > 1)
                    .toList();
            List<String> header = new ArrayList<>(
                    lines.get(0).stream().map(name -> Csv.unguard(name).strip()).toList());
            while (header.size() > 1 && header.get(header.size() - 1).isEmpty()) {
                header.remove(header.size() - 1);
            }
            return new ResultFile(file, zone, header, lines.subList(1, lines.size()));
        } catch (CsvParseException malformed) {
            throw new Refusal(
                    file + " is not CSV with commas, as result.csv is: " + Causes.describe(malformed), malformed);
        }
    }

    @Override
    public Rows as(Schema side) {
        if (header.stream().allMatch(name -> side.find(name).isEmpty())) {
            throw new Refusal(file + " has none of the job's columns. Save it with commas, and this first line: "
                    + String.join(",", side.names()));
        }
        List<Schema.Column> columns = header.stream()
                .map(name -> side.find(name).orElse(new Schema.Column(name, Type.STRING)))
                .toList();
        Cells cells = new Cells(Timestamps.parser(null, zone), true);
        return new Rows(
                new Schema(columns),
                lines.stream()
                        .map(line -> Row.of(columns.size(), at -> value(columns.get(at), line.get(at), cells)))
                        .toList());
    }

    /** What cannot be of that type stays text, and so differs. */
    private static @Nullable Object value(Schema.Column column, String cell, Cells cells) {
        Type type = column.type();
        try {
            if (type.kind() == Type.Kind.BOOLEAN && !cell.isEmpty()) {
                return cells.read(column, TextNode.valueOf(cell));
            }
            return (type.isNumber() && !cell.matches("NaN|-?Infinity") ? Type.DECIMAL : type).parse(cell);
        } catch (Unreadable | IllegalArgumentException | DateTimeException | Refusal notAsWeWriteIt) {
            try {
                return cells.read(column, TextNode.valueOf(cell));
            } catch (Unreadable | Refusal misfit) {
                return cell;
            }
        }
    }
}
