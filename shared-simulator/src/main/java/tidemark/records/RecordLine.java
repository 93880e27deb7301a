package tidemark.records;

import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tidemark.io.Json;
import tidemark.rows.Row;
import tidemark.rows.Schema;
import tidemark.rows.Type;
import tidemark.rows.Values;

/**
 * A line of a folder job's step file. Tabs separate its {@link Field}s, and the cells of its typed row follow them, so
 * that an engine cuts and casts, and parses nothing a second time. A record has its raw form, its typed row, or both.
 *
 * <pre>orders ⇥ 1705305612000 ⇥ JSON ⇥ 0 ⇥ 0 ⇥ ⇥ ⇥ ⇥ ={"id":1,"ts":1705305612} ⇥ 1 ⇥ 1705305612000000</pre>
 *
 * <p>A cell is empty for null. A date is in days since 1970 and a timestamp in microseconds. Text is a {@link
 * TextField}, and so is the JSON of an array or a row.
 */
@SuppressWarnings("EnumOrdinal") // The order of the fields is the format.
public final class RecordLine {
    public static final String SEPARATOR = "\t";

    /** The time is empty if there is no typed row, and the form if there is no raw record. */
    public enum Field {
        INPUT,
        TIME,
        FORM,
        PARTITION,
        OFFSET,
        TIMESTAMP,
        KEY,
        HEADERS,
        VALUE
    }

    /** For a record of an input that names no event time. Kafka has the same for no timestamp. */
    public static final long NO_TIME = -1;

    public static final int FIRST_CELL = Field.values().length;

    private static final String NO_RAW_RECORD = SEPARATOR.repeat(FIRST_CELL - Field.FORM.ordinal());

    private RecordLine() {}

    public static String of(String input, long time, Row row) {
        StringBuilder line =
                new StringBuilder(input).append(SEPARATOR).append(time).append(NO_RAW_RECORD);
        row.values().forEach(value -> line.append(SEPARATOR).append(cell(value)));
        return line.toString();
    }

    /** The line of a record that has no typed row, to be given its raw form. */
    public static String untyped(String input) {
        return input + SEPARATOR + NO_RAW_RECORD;
    }

    public static String withRaw(String line, RawRecord raw) {
        return replace(
                line,
                Field.FORM,
                Field.VALUE,
                String.join(
                        SEPARATOR,
                        raw.form().name(),
                        Integer.toString(raw.partition()),
                        Long.toString(raw.offset()),
                        Objects.toString(raw.timestamp(), ""),
                        TextField.of(raw.key()),
                        raw.headers().isEmpty()
                                ? ""
                                : Json.MAPPER.valueToTree(raw.headers()).toString(),
                        TextField.of(raw.value())));
    }

    /** Gives a line of a file the partition and offset that a topic's record has of its own. */
    public static String placed(String line, int partition, long offset) {
        return !hasRaw(line) || !field(line, Field.TIMESTAMP).isEmpty()
                ? line
                : replace(line, Field.PARTITION, Field.OFFSET, partition + SEPARATOR + offset);
    }

    public static String input(String line) {
        return field(line, Field.INPUT);
    }

    public static boolean hasRaw(String line) {
        return !line.startsWith(SEPARATOR, start(line, Field.FORM.ordinal()));
    }

    public static boolean isTyped(String line) {
        return !line.startsWith(SEPARATOR, start(line, Field.TIME.ordinal()));
    }

    /** In milliseconds, or {@link #NO_TIME}. */
    public static long time(String line) {
        int start = start(line, Field.TIME.ordinal());
        return isTyped(line) ? Long.parseLong(line, start, end(line, start), 10) : NO_TIME;
    }

    /** Null if it has no raw record, or a tombstone. */
    public static RawRecord.@Nullable Form form(String line) {
        return hasRaw(line) && !line.startsWith(SEPARATOR, start(line, Field.VALUE.ordinal()))
                ? RawRecord.Form.valueOf(field(line, Field.FORM))
                : null;
    }

    public static @Nullable RawRecord raw(String line) {
        String[] fields = cut(line, 0, FIRST_CELL);
        Function<Field, String> field = name -> fields[name.ordinal()];
        if (field.apply(Field.FORM).isEmpty()) {
            return null;
        }
        String timestamp = field.apply(Field.TIMESTAMP);
        String headers = field.apply(Field.HEADERS);
        return new RawRecord(
                RawRecord.Form.valueOf(field.apply(Field.FORM)),
                Integer.parseInt(field.apply(Field.PARTITION)),
                Long.parseLong(field.apply(Field.OFFSET)),
                timestamp.isEmpty() ? null : Long.valueOf(timestamp),
                TextField.bytes(field.apply(Field.KEY)),
                headers.isEmpty()
                        ? List.of()
                        : List.of(Json.MAPPER.convertValue(Json.exactly(headers), RawRecord.Header[].class)),
                TextField.bytes(field.apply(Field.VALUE)));
    }

    public static Row row(Schema schema, String line) {
        return row(schema, IntStream.range(0, schema.columns().size()).toArray(), line);
    }

    /** The values of a typed row at these places. A place of −1 gives null. */
    public static Row row(Schema schema, int[] places, String line) {
        String[] cells = cut(line, FIRST_CELL, schema.columns().size());
        return Row.of(
                places.length,
                at -> places[at] < 0
                        ? null
                        : value(schema.columns().get(places[at]).type(), cells[places[at]]));
    }

    private static String cell(@Nullable Object value) {
        if (value instanceof Instant time) {
            return Long.toString(time.getEpochSecond() * 1_000_000 + time.getNano() / 1_000);
        }
        if (value instanceof LocalDate day) {
            return Long.toString(day.toEpochDay());
        }
        if (value instanceof Number || value instanceof Boolean) {
            return Values.text(value);
        }
        return value == null ? "" : TextField.of(Values.text(value));
    }

    private static @Nullable Object value(Type type, String cell) {
        if (cell.isEmpty()) {
            return null;
        }
        return switch (type.kind()) {
            case BOOLEAN, INT, BIGINT, DOUBLE, DECIMAL -> type.parse(cell);
            case DATE -> LocalDate.ofEpochDay(Long.parseLong(cell));
            case TIMESTAMP -> Instant.EPOCH.plus(Long.parseLong(cell), ChronoUnit.MICROS);
            case STRING -> TextField.text(cell);
            case ARRAY, ROW -> type.parse(TextField.text(cell));
        };
    }

    private static String field(String line, Field field) {
        int start = start(line, field.ordinal());
        return line.substring(start, end(line, start));
    }

    private static String replace(String line, Field first, Field last, String fields) {
        return line.substring(0, start(line, first.ordinal()))
                + fields
                + line.substring(end(line, start(line, last.ordinal())));
    }

    private static String[] cut(String line, int first, int count) {
        String[] fields = new String[count];
        for (int at = 0, start = start(line, first); at < count; start += fields[at++].length() + 1) {
            fields[at] = line.substring(start, end(line, start));
        }
        return fields;
    }

    private static int start(String line, int field) {
        int start = 0;
        for (int at = 0; at < field; at++) {
            start = end(line, start) + 1;
        }
        return start;
    }

    private static int end(String line, int start) {
        int end = line.indexOf('\t', start);
        return end < 0 ? line.length() : end;
    }
}
