package tidemark.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.io.Json;
import tidemark.rows.Row;
import tidemark.rows.Schema;
import tidemark.rows.Type;
import tidemark.rows.Values;

/** An output that is one JSON text, as for Kafka, read by its fields. */
public record JsonOutput(Schema fields, ZoneId zone) {
    private static final Pattern TIME = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d)[T ](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)(Z|[+-]\\d\\d:?\\d\\d)?");

    /** Whether an output of these columns may be one. */
    public static boolean mayBe(Schema columns) {
        return columns.columns().size() == 1 && columns.columns().get(0).type().equals(Type.STRING);
    }

    /**
     * Empty unless every row is a JSON object.
     *
     * @param known columns as another side has them. They tell text from a time, and a field that is always left out
     * @param omitsNulls whether a field that is null is left out, as Spark does
     */
    public static Optional<JsonOutput> of(Stream<Row> rows, Schema known, boolean omitsNulls, ZoneId zone) {
        List<JsonNode> objects = rows.map(row -> parse(row.get(0))).toList();
        if (!objects.stream().allMatch(JsonNode::isObject)
                || (objects.isEmpty() && known.columns().isEmpty())) {
            return Optional.empty();
        }
        Schema own = new Schema(fields(objects, "", known));
        Schema flat = new Flattening(own).schema();

        return Optional.of(new JsonOutput(
                own.plus(known.where(column -> (omitsNulls || objects.isEmpty())
                        && flat.find(column.name()).isEmpty())),
                zone));
    }

    private static JsonNode parse(@Nullable Object text) {
        try {
            return text instanceof String json && json.stripLeading().startsWith("{")
                    ? Json.exactly(json)
                    : MissingNode.getInstance();
        } catch (Refusal notJson) {
            return MissingNode.getInstance();
        }
    }

    private static List<Schema.Column> fields(List<JsonNode> objects, String path, Schema known) {
        Map<String, List<JsonNode>> values = new LinkedHashMap<>();
        objects.forEach(object -> object.properties()
                .forEach(field -> values.computeIfAbsent(field.getKey(), first -> new ArrayList<>())
                        .add(field.getValue())));
        return values.entrySet().stream()
                .map(field -> new Schema.Column(field.getKey(), type(field.getValue(), path + field.getKey(), known)))
                .toList();
    }

    private static Type type(List<JsonNode> all, String path, Schema known) {
        List<JsonNode> values = all.stream().filter(value -> !value.isNull()).toList();
        Predicate<Predicate<JsonNode>> each =
                test -> !values.isEmpty() && values.stream().allMatch(test);
        Type other = known.find(path).map(Schema.Column::type).orElse(null);
        if (each.test(JsonNode::isObject)) {
            return Type.row(new Schema(fields(values, path + "_", known)));
        }
        if (each.test(JsonNode::isArray)) {
            return Type.array(type(values.stream().flatMap(JsonOutput::elements).toList(), path + "[]", known));
        }
        if (each.test(JsonNode::isNumber)) {
            if (each.test(value -> value.isIntegralNumber() && value.canConvertToLong())) {
                return Type.BIGINT;
            }
            return each.test(JsonOutput::isDouble) && !Type.DECIMAL.equals(other) ? Type.DOUBLE : Type.DECIMAL;
        }
        if (each.test(JsonNode::isBoolean)) {
            return Type.BOOLEAN;
        }
        if (!Type.STRING.equals(other)
                && each.test(value -> TIME.matcher(value.asText()).matches())) {
            return Type.TIMESTAMP;
        }
        return Type.DATE.equals(other) && each.test(value -> value.asText().matches("\\d{4}-\\d\\d-\\d\\d"))
                ? Type.DATE
                : Type.STRING;
    }

    private static Stream<JsonNode> elements(JsonNode array) {
        return StreamSupport.stream(array.spliterator(), false);
    }

    /** Whether it is written as Java writes a double, where 1.50 is a decimal. */
    private static boolean isDouble(JsonNode number) {
        BigDecimal written = number.decimalValue();
        return Double.isFinite(number.doubleValue())
                && BigDecimal.valueOf(number.doubleValue()).compareTo(written) == 0
                && written.scale() <= Math.max(1, written.stripTrailingZeros().scale());
    }

    public Row apply(Row text) {
        JsonNode object = parse(text.get(0));
        return Row.of(
                fields.columns().size(),
                at -> read(
                        fields.columns().get(at).type(),
                        object.path(fields.columns().get(at).name())));
    }

    private @Nullable Object read(Type type, JsonNode value) {
        if (value.isNull() || value.isMissingNode()) {
            return null;
        }
        return switch (type.kind()) {
            case ROW ->
                Values.row(
                        type.parts(),
                        at -> read(
                                type.parts().get(at).type(),
                                value.path(type.parts().get(at).name())));
            case ARRAY -> Values.array(value.size(), at -> read(type.element(), value.get(at)));
            case TIMESTAMP -> time(value.asText());
            case STRING -> value.isTextual() ? value.asText() : value.toString();
            default -> type.read(value);
        };
    }

    private Instant time(String text) {
        MatchResult parts = TIME.matcher(text).results().findFirst().orElseThrow();
        return LocalDateTime.parse(parts.group(1) + "T" + parts.group(2))
                .atZone(parts.group(3) == null ? zone : ZoneOffset.of(parts.group(3)))
                .toInstant();
    }
}
