package tidemark.trips.compare;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tidemark.files.Csv;
import tidemark.files.Disk;
import tidemark.intake.Cursor;
import tidemark.intake.Entry;
import tidemark.intake.Format;
import tidemark.intake.Numbers;
import tidemark.intake.Table;
import tidemark.intake.TextFile;
import tidemark.intake.Unreadable;
import tidemark.text.Refusal;
import tidemark.trips.Trip;

/** Taxi trips in JSON Lines, CSV or Parquet. */
public final class TripFormat implements Format {
    private static final BigDecimal LARGEST_AMOUNT = new BigDecimal("1e12");
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?total.*|sum|somme");
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private final boolean allColumns;
    private boolean amountSeen;
    private boolean amountMissed;

    /** For a run: a record holds the two columns that the job uses. */
    public TripFormat() {
        this(false);
    }

    private TripFormat(boolean allColumns) {
        this.allColumns = allColumns;
    }

    /** For a replay, which a participant's own job may read: a record holds every column. */
    public static TripFormat keepingAllColumns() {
        return new TripFormat(true);
    }

    @Override
    public Cursor<Entry> open(Path file) throws IOException {
        if (isJsonLines(file)) {
            return new TextFile(file).map(line -> entry(file, line.line(), line::text, () -> fromJson(line.text())));
        }
        Table table = Table.open(file, List.of(Trip.ZONE, Trip.AMOUNT));
        int zone = table.require(Trip.ZONE);
        int amount = table.require(Trip.AMOUNT);
        return table.rows()
                .map(row -> entry(file, row.line(), () -> Csv.line(row.cells()), () -> {
                    table.requireShape(row);
                    if (row.cells().get(zone).isBlank()
                            && TOTAL.matcher(row.cells().get(0).strip()).matches()) {
                        throw new Unreadable("a spreadsheet's total, not a trip");
                    }
                    Trip trip = trip(row.cells().get(zone), row.cells().get(amount), table.pointIsDecimal());
                    return allColumns ? withOtherColumns(trip, toJson(table, row)) : trip.toJson();
                }));
    }

    @Override
    public void checkAllRead() {
        if (amountMissed && !amountSeen) {
            throw new Refusal(
                    "No trip has a field " + Trip.AMOUNT + ", so every revenue would be 0. Is it under another name?");
        }
    }

    private interface Conversion {
        String toRecord() throws Unreadable;
    }

    private static Entry entry(Path file, long line, Supplier<String> text, Conversion conversion) {
        try {
            return new Entry.Accepted(line, conversion.toRecord());
        } catch (Unreadable bad) {
            return new Entry.Rejected(line, bad.reason(), text.get());
        } catch (Refusal ambiguous) {
            throw new Refusal(file + ":" + line + ": " + ambiguous.getMessage(), ambiguous);
        }
    }

    private static boolean isJsonLines(Path file) throws IOException {
        if (Table.isParquet(file)) {
            return false;
        }
        try (TextFile lines = new TextFile(file)) {
            TextFile.Numbered first = lines.next();
            String start = first == null ? "{}" : first.text().strip();
            if (start.equals("[") || start.equals("{") || start.startsWith("[{")) {
                throw new Refusal(file + " is one JSON document. Trips must be JSON Lines: one object on each line.");
            }
            return start.startsWith("{") || Disk.name(file).matches("(?i).*\\.(json|jsonl|ndjson)(\\.gz)?");
        }
    }

    private String fromJson(String line) throws Unreadable {
        JsonNode object;
        try {
            object = JSON.readTree(line);
        } catch (JsonProcessingException | NumberFormatException malformed) {
            throw new Unreadable(
                    line.indexOf('\0') >= 0
                            ? "the line is not UTF-8 text; if the file is UTF-16, save it as UTF-8"
                            : "not valid JSON");
        }
        String zone = field(object, Trip.ZONE);
        String amount = field(object, Trip.AMOUNT);
        // Spark leaves out a field that is null, so one of the two may be missing.
        if (zone == null && amount == null) {
            throw new Unreadable("no field " + Trip.ZONE + " or " + Trip.AMOUNT);
        }
        amountSeen |= amount != null;
        amountMissed |= amount == null;
        Trip trip = trip(zone == null ? "" : zone, amount == null ? "" : amount, true);
        return allColumns ? withOtherColumns(trip, object) : trip.toJson();
    }

    private static @Nullable String field(JsonNode object, String name) {
        JsonNode value = object.get(name);
        if (value == null) {
            value = object.propertyStream()
                    .filter(field -> Table.sameName(field.getKey(), name))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElse(null);
        }
        return value == null
                ? null
                : value.isTextual() ? value.asText() : value.toString().replace("\"", "");
    }

    private static Trip trip(String zone, String amount, boolean pointIsDecimal) throws Unreadable {
        BigDecimal dollars = Numbers.parse(amount, pointIsDecimal);
        if (dollars != null && dollars.abs().compareTo(LARGEST_AMOUNT) >= 0) {
            throw new Unreadable("the amount " + Unreadable.quote(amount) + " has more than twelve digits");
        }
        return new Trip(Numbers.parseWhole(zone), dollars == null ? null : dollars.setScale(2, RoundingMode.HALF_UP));
    }

    private static ObjectNode toJson(Table table, Table.Row row) {
        ObjectNode object = JSON.createObjectNode();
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

    private static String withOtherColumns(Trip trip, JsonNode source) {
        ObjectNode object = JSON.createObjectNode();
        source.propertyStream()
                .filter(field ->
                        !Table.sameName(field.getKey(), Trip.ZONE) && !Table.sameName(field.getKey(), Trip.AMOUNT))
                .forEach(field -> object.set(field.getKey(), field.getValue()));
        return object.put(Trip.ZONE, trip.zone())
                .put(Trip.AMOUNT, trip.amount())
                .toString();
    }
}
