package tidemark.intake.logs;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tidemark.intake.files.Expression;
import tidemark.intake.files.Reading;
import tidemark.intake.formats.Conversion;
import tidemark.intake.formats.Fields;
import tidemark.intake.formats.Format;
import tidemark.intake.formats.JsonFields;
import tidemark.intake.formats.Raw;
import tidemark.intake.formats.Timestamps;
import tidemark.intake.formats.Unreadable;
import tidemark.io.Json;
import tidemark.logs.Request;
import tidemark.rows.Schema;

/** A log as the columns {@code ts}, {@code endpoint}, {@code status} and {@code latency}, and any other {@code key=value}. */
public final class LogColumns {
    public static final Schema COLUMNS = Schema.of("ts timestamp, endpoint string, status int, latency int");

    private static final Pattern PAIR = Pattern.compile("(?<!\\S)([\\w.-]++)=(?:\"([^\"]*+)\"|(\\S*+))");

    private LogColumns() {}

    /** Empty if it is in no known format, and the pattern is none for logs. */
    public static Optional<Format.Opened> open(Raw raw, Reading reading, ZoneId zone, Conversion conversion)
            throws IOException {
        Expression pattern = reading.pattern() == null ? null : new Expression("pattern", reading.pattern());
        if (pattern != null && !pattern.groups().containsAll(List.of("time", "endpoint", "status"))) {
            return Optional.empty();
        }
        LogText text = new LogText(reading, Timestamps.parser(reading.timeFormat(), zone));
        LineFormat chosen = text.choose(raw);
        if (chosen == null && pattern == null) {
            return Optional.empty();
        }
        boolean mayBeExact = pattern == null
                && reading.timeFormat() == null
                && zone.normalized().equals(ZoneOffset.UTC);
        return Optional.of(text.open(raw, chosen, line -> null, (line, cutter) -> {
            Request exact = mayBeExact ? LogLines.exact(line.text()) : null;
            Request request = exact != null ? exact : cutter.request(line.text());
            ObjectNode known = Json.MAPPER
                    .createObjectNode()
                    .putPOJO("ts", Instant.ofEpochMilli(request.time()))
                    .put("endpoint", request.endpoint())
                    .put("status", request.status())
                    .put("latency", request.latency());
            return conversion.convert(
                    new Conversion.Item(line.line(), new Columns(known, line.text(), pattern), true, () -> known));
        }));
    }

    private record Columns(
            ObjectNode known, String line, @Nullable Expression pattern) implements Fields {
        @Override
        public @Nullable JsonNode json(String name) {
            return known.get(name.toLowerCase(Locale.ROOT));
        }

        @Override
        public @Nullable String get(String name) {
            JsonNode own = json(name);
            if (own != null) {
                return JsonFields.text(own);
            }
            if (pattern != null && pattern.hasGroup(name)) {
                return requireNonNull(pattern.find(line)).group(name);
            }
            try {
                if (line.startsWith("{")) {
                    return JsonFields.parse(line).get(name);
                }
            } catch (Unreadable notJson) {
                // It is looked for as key=value.
            }
            // With no quotes to hide it, the pair starts no sooner than its name.
            int from = line.indexOf('"') < 0 ? firstMention(name) : 0;
            Matcher pair = PAIR.matcher(line).useTransparentBounds(true).region(from, line.length());
            while (pair.find()) {
                if (pair.group(1).equalsIgnoreCase(name)) {
                    return Objects.requireNonNullElse(pair.group(2), pair.group(3));
                }
            }
            return null;
        }

        private int firstMention(String name) {
            int sign = line.indexOf('=');
            while (sign >= 0 && !line.regionMatches(true, sign - name.length(), name, 0, name.length())) {
                sign = line.indexOf('=', sign + 1);
            }
            return sign < 0 ? line.length() : sign - name.length();
        }
    }
}
