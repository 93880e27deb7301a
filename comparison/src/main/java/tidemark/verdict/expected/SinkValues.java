package tidemark.verdict.expected;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.intake.formats.JsonFields;
import tidemark.rows.Schema;
import tidemark.rows.Type;
import tidemark.rows.Values;

/**
 * Reads values as the engines' file sinks write them. Nothing is rounded or cut to fit the side's type.
 *
 * @param zone of a time with no offset, but in the fields that are in UTC
 */
record SinkValues(ZoneId zone, List<String> utcFields) {
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .appendPattern("[XXX][X]")
            .toFormatter(Locale.ROOT);

    /** What cannot be of that type stays text, and so differs. */
    @Nullable
    Object read(Schema.Column column, JsonNode value) {
        if (value.isNull()) {
            return null;
        }
        Type type = column.type();
        String text = JsonFields.text(value);
        try {
            return switch (type.kind()) {
                case STRING -> text;
                case BOOLEAN -> text.matches("true|false") ? Boolean.valueOf(text) : text;
                case INT, BIGINT, DOUBLE, DECIMAL -> number(text, type);
                case DATE -> LocalDate.parse(text);
                case TIMESTAMP ->
                    TIME.withZone(utcFields.contains(column.name()) ? ZoneOffset.UTC : zone)
                            .parse(text.replace(' ', 'T'), Instant::from);
                case ARRAY ->
                    array(
                            type.parts().get(0),
                            value.isArray() ? value.valueStream().toList() : parts(text));
                case ROW -> Objects.requireNonNullElse(row(type.parts(), value, text), text);
            };
        } catch (NumberFormatException | DateTimeException misfit) {
            return text;
        }
    }

    private static Object number(String text, Type type) {
        if (type.kind() == Type.Kind.DOUBLE || text.matches("NaN|-?Infinity")) {
            return Double.valueOf(text);
        }
        if (text.matches("-?\\d{1,18}") && type.kind() != Type.Kind.DECIMAL) {
            return Long.valueOf(text);
        }
        return new BigDecimal(text);
    }

    private Object array(Schema.Column element, List<JsonNode> elements) {
        return Values.array(elements.size(), at -> read(element, elements.get(at)));
    }

    /** Null if it has other fields. Spark's JSON leaves out those that are null. */
    private @Nullable Object row(List<Schema.Column> fields, JsonNode value, String text) {
        if (!value.isObject()) {
            List<JsonNode> parts = parts(text);
            return parts.size() == fields.size() ? Values.row(fields, at -> read(fields.get(at), parts.get(at))) : null;
        }
        Schema known = new Schema(fields);
        if (value.propertyStream().anyMatch(field -> known.find(field.getKey()).isEmpty())) {
            return null;
        }
        return Values.row(fields, at -> {
            JsonNode field = JsonFields.find(value, fields.get(at).name());
            return field == null ? null : read(fields.get(at), field);
        });
    }

    /** In CSV, Flink joins an array's elements or a row's fields with semicolons. */
    private static List<JsonNode> parts(String cell) {
        return Stream.of(cell.split(";", -1))
                .map(part -> SinkCsv.node(part.isEmpty() ? null : part))
                .toList();
    }
}
