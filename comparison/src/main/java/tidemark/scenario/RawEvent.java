package tidemark.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.intake.files.TextFile;
import tidemark.intake.formats.Yaml;
import tidemark.notation.Names;
import tidemark.records.RawRecord;

/**
 * A record as it stood, in a scenario's event: {@code "@raw": '{"id":1}'} for a file's line of JSON, and otherwise a map
 * with its {@code value} and {@code form}, and what a topic adds.
 */
final class RawEvent {
    static final String FIELD = "@raw";

    private static final String BASE_64 = "base64";

    private RawEvent() {}

    static RawRecord read(Yaml event) {
        if (!event.isMap()) {
            return RawRecord.ofLine(RawRecord.Form.JSON, event.text().getBytes(UTF_8));
        }
        Map<String, Yaml> fields =
                event.fields(List.of("value", "form", "key", "headers", "partition", "offset", "timestamp"));
        Yaml form = fields.get("form");
        Yaml timestamp = fields.get("timestamp");
        Yaml headers = fields.get("headers");
        if (timestamp == null && (fields.containsKey("key") || headers != null)) {
            throw event.mistake("a record with a key or headers is a topic's, and needs its 'timestamp' too");
        }
        List<RawRecord.Header> named = new ArrayList<>();
        (headers == null ? List.<Yaml>of() : headers.items())
                .forEach(each ->
                        each.entries().forEach((key, value) -> named.add(new RawRecord.Header(key, bytes(value)))));
        return new RawRecord(
                form == null ? RawRecord.Form.JSON : form.as(text -> Names.parse(RawRecord.Form.class, text)),
                (int) number(fields.get("partition")),
                number(fields.get("offset")),
                timestamp == null ? null : number(timestamp),
                bytes(fields.get("key")),
                named,
                bytes(fields.get("value")));
    }

    private static long number(@Nullable Yaml value) {
        if (value != null && !value.text().matches("-?\\d{1,18}")) {
            throw value.mistake("'" + value.text() + "' is not a whole number");
        }
        return value == null ? 0 : Long.parseLong(value.text());
    }

    private static byte @Nullable [] bytes(@Nullable Yaml value) {
        if (value == null || value.json().isNull()) {
            return null;
        }
        Yaml encoded = value.isMap() ? value.fields(List.of(BASE_64)).get(BASE_64) : null;
        try {
            return encoded == null
                    ? value.text().getBytes(UTF_8)
                    : Base64.getDecoder().decode(encoded.text());
        } catch (IllegalArgumentException malformed) {
            throw value.mistake("this is not Base64");
        }
    }

    /** As a value that {@link Values#text} writes. */
    static Object write(RawRecord raw) {
        Object value = text(raw.value());
        if (!raw.isFromTopic() && raw.form() == RawRecord.Form.JSON && value instanceof String) {
            return value;
        }
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("value", value);
        fields.put("form", Names.of(raw.form()));
        if (raw.isFromTopic()) {
            fields.put("key", text(raw.key()));
            fields.put("partition", raw.partition());
            fields.put("offset", raw.offset());
            fields.put("timestamp", raw.timestamp());
        }
        if (!raw.headers().isEmpty()) {
            fields.put(
                    "headers",
                    raw.headers().stream()
                            .map(header -> Collections.singletonMap(header.key(), text(header.value())))
                            .toList());
        }
        return fields;
    }

    private static @Nullable Object text(byte @Nullable [] bytes) {
        if (bytes == null) {
            return null;
        }
        String text = new String(bytes, UTF_8);
        return TextFile.isGarbled(text) ? Map.of(BASE_64, Base64.getEncoder().encodeToString(bytes)) : text;
    }
}
