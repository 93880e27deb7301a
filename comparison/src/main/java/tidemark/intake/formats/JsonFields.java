package tidemark.intake.formats;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A JSON object's values. {@code http.code} is a field of that name, or else {@code code} inside {@code http}. */
public record JsonFields(JsonNode object, Map<String, String> partition) implements Fields {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    public static JsonFields parse(String line) throws Unreadable {
        try {
            return new JsonFields(JSON.readTree(line), Map.of());
        } catch (JsonProcessingException | NumberFormatException malformed) {
            throw new Unreadable(line.indexOf('\0') >= 0 ? Unreadable.NOT_TEXT : "not valid JSON");
        }
    }

    @Override
    public @Nullable JsonNode json(String name) {
        return find(object, name);
    }

    @Override
    public @Nullable String get(String name) {
        JsonNode value = json(name);
        return value == null ? partition.get(name) : text(value);
    }

    public static String text(JsonNode value) {
        if (value.isNull()) {
            return "";
        }
        if (value.isBigDecimal() && Math.abs(value.decimalValue().scale()) < 100) {
            return value.decimalValue().toPlainString();
        }
        return value.isValueNode() ? value.asText() : value.toString();
    }

    public static @Nullable JsonNode find(JsonNode object, String name) {
        if (object.has(name)) {
            return object.get(name);
        }
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            String inside = field.getKey() + ".";
            JsonNode value = name.startsWith(inside)
                    ? find(field.getValue(), name.substring(inside.length()))
                    : Table.sameName(field.getKey(), name) ? field.getValue() : null;
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    static List<String> names(JsonNode object) {
        return object.propertyStream()
                .flatMap(field -> field.getValue().isObject()
                        ? names(field.getValue()).stream().map(name -> field.getKey() + "." + name)
                        : Stream.of(field.getKey()))
                .toList();
    }
}
