package tidemark.intake.formats;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import tidemark.errors.Refusal;
import tidemark.intake.files.Cursor;
import tidemark.intake.files.InputFiles;
import tidemark.intake.files.Reading;
import tidemark.intake.files.TextFile;
import tidemark.io.Csv;
import tidemark.io.Disk;
import tidemark.io.Json;

/**
 * Records with named fields: JSON Lines, CSV or Parquet in a file, or JSON in a topic.
 *
 * @param needed for each value that the job cannot do without, its name in the file
 */
public record RecordFile(Raw raw, Reading reading, Map<String, String> needed) {
    static final String MULTI_LINE = "multiLineRows";

    public Format.Opened open(Conversion conversion) throws IOException {
        return isJsonLines()
                ? new Format.Opened(
                        raw.file().isPresent() ? "JSON Lines" : "JSON", json(raw.lines(reading), conversion))
                : table(raw.file().orElseThrow(), conversion);
    }

    /** The same, but Parquet keeps its arrays and rows, and the difference between null and the empty string. */
    public Format.Opened openNested(Conversion conversion) throws IOException {
        return raw.isParquet()
                ? new Format.Opened(
                        "Parquet", json(ParquetTable.asJson(raw.file().orElseThrow()), conversion))
                : open(conversion);
    }

    public boolean isJsonLines() throws IOException {
        Path file = raw.file().orElse(null);
        if (file == null || raw.isParquet()) {
            return file == null;
        }
        String start = TextFile.head(file, reading, 1).stream()
                .findFirst()
                .orElse("{}")
                .strip();
        if (start.equals("[") || start.equals("{") || start.startsWith("[{")) {
            throw new Refusal(file + " is one JSON document. It must be JSON Lines: one object on each line.");
        }
        return start.startsWith("{") || Disk.name(file).matches("(?i).*\\.(json|jsonl|ndjson)(\\.\\w+)?");
    }

    /** Spark leaves out a field that is null, so a field is missing only if no record of the file has it. */
    private Cursor<Entry> json(Cursor<TextFile.Numbered> lines, Conversion conversion) {
        Predicate<Supplier<String>> only = reading.filter();
        Map<String, String> partition = raw.file().map(InputFiles::partition).orElse(Map.of());
        Map<String, String> unseen = new TreeMap<>(needed);
        List<JsonNode> first = new ArrayList<>();
        return lines.map(line -> Conversion.entry(raw, only, line.line(), line::text, () -> {
                    JsonFields fields =
                            new JsonFields(JsonFields.parse(line.text()).object(), partition);
                    if (first.isEmpty()) {
                        first.add(fields.object());
                    }
                    unseen.values().removeIf(name -> fields.get(name) != null);
                    return conversion.convert(new Conversion.Item(line.line(), fields, true, fields::object));
                }))
                .atEnd(() -> first.forEach(object -> refuse(unseen, JsonFields.names(object))));
    }

    private Format.Opened table(Path file, Conversion conversion) throws IOException {
        Predicate<Supplier<String>> only = reading.filter();
        Table table = Table.open(file, reading, needed.isEmpty() ? Table.ANY_HEADER : List.copyOf(needed.values()));
        Map<String, OptionalInt> places = new HashMap<>();
        Map<String, String> unseen = new TreeMap<>(needed);
        unseen.values().removeIf(name -> table.find(name).isPresent());
        if (!unseen.isEmpty()) {
            table.close();
            refuse(unseen, table.columns());
        }
        boolean parquet = Table.isParquet(file);
        return new Format.Opened(
                parquet ? "Parquet" : "CSV",
                table.rows()
                        .map(row -> Conversion.entry(raw, only, row.line(), () -> Csv.line(row.cells()), () -> {
                            boolean spansLines =
                                    !parquet && row.cells().stream().anyMatch(Table::spansLines);
                            if (spansLines
                                    && row.cells().size() != table.columns().size()) {
                                throw new Refusal(
                                        "a quote opens here and closes on a later line, so several rows would be lost as one. Remove the quotes.");
                            }
                            table.requireShape(row);
                            Fields fields = name -> {
                                OptionalInt place = places.computeIfAbsent(name, table::find);
                                return place.isPresent() ? row.cells().get(place.getAsInt()) : null;
                            };
                            Entry.Accepted record = conversion.convert(new Conversion.Item(
                                    row.line(), fields, table.pointIsDecimal(), () -> toJson(table, row)));
                            return spansLines ? record.with(MULTI_LINE) : record;
                        })));
    }

    private void refuse(Map<String, String> unseen, List<String> columns) {
        if (!unseen.isEmpty()) {
            throw new Refusal(raw + " has no column " + String.join(" or ", unseen.values()) + ". Its columns are: "
                    + String.join(", ", columns) + ". Name the right one with --fields "
                    + unseen.keySet().stream().map(name -> name + "=COLUMN").collect(Collectors.joining(",")) + ".");
        }
    }

    private static JsonNode toJson(Table table, Table.Row row) {
        ObjectNode object = Json.MAPPER.createObjectNode();
        for (int column = 0; column < table.columns().size(); column++) {
            String name = table.columns().get(column);
            String cell = row.cells().get(column);
            if (Numbers.PLAIN
                    .matcher(cell.startsWith("-") ? cell.substring(1) : cell)
                    .matches()) {
                object.put(name, new BigDecimal(cell));
            } else {
                object.put(name, cell.isEmpty() ? null : cell);
            }
        }
        return object;
    }
}
