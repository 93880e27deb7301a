package tidemark.intake;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A JSON object's values. {@code http.code} is a field of that name, or else {@code code} inside {@code http}. */
public record JsonFields(JsonNode object) implements Fields {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    public static JsonFields parse(String line) throws Unreadable {
        try {
            return new JsonFields(JSON.readTree(line));
        } catch (JsonProcessingException | NumberFormatException malformed) {
            throw new Unreadable(line.indexOf('\0') >= 0 ? Unreadable.NOT_TEXT : "not valid JSON");
        }
    }

    @Override
    public @Nullable String get(String name) {
        JsonNode value = find(object, name);
        if (value == null || value.isNull()) {
            return value == null ? null : "";
        }
        if (value.isBigDecimal() && Math.abs(value.decimalValue().scale()) < 100) {
            return value.decimalValue().toPlainString();
        }
        return value.isValueNode() ? value.asText() : value.toString();
    }

    private static @Nullable JsonNode find(JsonNode object, String name) {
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
