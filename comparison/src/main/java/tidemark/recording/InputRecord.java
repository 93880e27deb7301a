package tidemark.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tidemark.history.Step;
import tidemark.io.Json;
import tidemark.job.Job;
import tidemark.records.RawRecord;
import tidemark.records.RecordLine;
import tidemark.rows.Values;

/**
 * A record of a run, with where it was written and when it arrived.
 *
 * @param position among all the run's records, from 0
 * @param line as its step holds it
 */
public record InputRecord(long position, Origin origin, Step step, String line) {
    private static final Pattern PAIR = Pattern.compile("(\\w+)=(\\S*)");

    public String input(Job job) {
        return job.streamOf(line);
    }

    /** As it stood, where the run has that. Null for a tombstone. */
    public @Nullable String text(Job job) {
        RawRecord raw = job.stepFormat().raw(line);
        if (raw == null) {
            return Values.text(job.input(input(job)).values(line));
        }
        return raw.value() == null ? null : new String(raw.value(), UTF_8);
    }

    /** By their names in any letter case: its typed row, or else the fields of its JSON or its {@code key=value} pairs. */
    public Map<String, @Nullable Object> values(Job job) {
        Map<String, @Nullable Object> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        if (job.stepFormat().bare() == null && RecordLine.isTyped(line)) {
            values.putAll(job.input(input(job)).values(line));
            return values;
        }
        String text = Objects.requireNonNullElse(text(job), "");
        json(text)
                .ifPresentOrElse(
                        object -> addFields(object, values),
                        () -> PAIR.matcher(text).results().forEach(pair -> values.put(pair.group(1), pair.group(2))));
        return values;
    }

    /** Empty for a text that is no JSON object. */
    public static Optional<ObjectNode> json(String text) {
        try {
            return text.startsWith("{") ? Optional.of(Json.MAPPER.readValue(text, ObjectNode.class)) : Optional.empty();
        } catch (JsonProcessingException malformed) {
            return Optional.empty();
        }
    }

    /** A nested field goes by its last name. */
    private static void addFields(JsonNode object, Map<String, @Nullable Object> values) {
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            JsonNode value = field.getValue();
            addFields(value, values);
            if (value.isValueNode()) {
                values.put(
                        field.getKey(),
                        value.isNull()
                                ? null
                                : value.isNumber() && Double.isFinite(value.doubleValue())
                                        ? value.decimalValue()
                                        : value.asText());
            }
        }
    }
}
