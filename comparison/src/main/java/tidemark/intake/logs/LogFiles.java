package tidemark.intake.logs;

import java.io.IOException;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.intake.files.Reading;
import tidemark.intake.files.TextFile;
import tidemark.intake.formats.Entry;
import tidemark.intake.formats.Fields;
import tidemark.intake.formats.Format;
import tidemark.intake.formats.Raw;
import tidemark.intake.formats.RecordFile;
import tidemark.intake.formats.Timestamps;
import tidemark.io.Disk;
import tidemark.logs.LogFormat;
import tidemark.logs.Request;
import tidemark.notation.Names;

/** Log files: a request on each line, in a known format or the user's own, or in each row of a table. */
public final class LogFiles implements Format {
    private static final List<String> FIELDS =
            List.of("time", "endpoint", "status", "latency", "seconds", "micros", "nanos");

    private final Reading reading;
    private final Map<String, String> fields;
    private final Timestamps.Parser times;
    private final LogText text;

    public LogFiles(Reading reading) {
        if (reading.pattern() != null && reading.fields() != null) {
            throw new Refusal("Give --pattern for lines of text, or --fields for JSON, CSV and Parquet, and not both.");
        }
        this.reading = reading;
        fields = reading.fieldsAmong(FIELDS);
        times = Timestamps.parser(reading.timeFormat(), ZoneOffset.UTC);
        text = new LogText(reading, times);
    }

    @Override
    public Opened open(Raw raw) throws IOException {
        if (!fields.isEmpty() || raw.isParquet()) {
            return records(raw);
        }
        LineFormat chosen = text.choose(raw);
        if (chosen == null && reading.pattern() == null && hasNamedFields(raw)) {
            return records(raw);
        }
        boolean mayBeExact = reading.pattern() == null && reading.timeFormat() == null;
        return text.open(
                raw,
                chosen,
                mayBeExact ? LogFiles::exact : line -> null,
                (line, cutter) -> accepted(line.line(), cutter.request(line.text())));
    }

    /** Such a line is already as a step file holds it. */
    private static Entry.@Nullable Accepted exact(TextFile.Numbered line) {
        Request request = LogLines.exact(line.text());
        return request != null ? new Entry.Accepted(line.line(), line.text(), request.time(), List.of()) : null;
    }

    private boolean hasNamedFields(Raw raw) throws IOException {
        return raw.file()
                        .filter(file ->
                                file.toFile().length() > 0 && Disk.name(file).matches("(?i).*\\.[ct]sv(\\.\\w+)?"))
                        .isPresent()
                || raw.head(reading, 1).stream().anyMatch(line -> line.matches("\\s*\\[?\\{.*"));
    }

    private Opened records(Raw raw) throws IOException {
        Map<String, String> needed = new HashMap<>(fields);
        FIELDS.subList(0, 3).forEach(name -> needed.putIfAbsent(name, name));
        Unit unit = Objects.requireNonNullElse(Unit.among(fields::containsKey), Unit.LATENCY);
        String latencyField = fields.getOrDefault(Names.of(unit), "latency_ms");
        return new RecordFile(raw, reading, needed).open(item -> {
            String latency = item.fields().get(latencyField);
            Fields named = name -> needed.containsKey(name) ? item.fields().get(needed.get(name)) : null;
            return accepted(item.line(), LogLines.request(named, times, unit.millis(latency, item.pointIsDecimal())));
        });
    }

    private static Entry.Accepted accepted(long line, Request request) {
        return new Entry.Accepted(
                line,
                LogFormat.write(request),
                request.time(),
                request.latency() == null ? List.of("withoutLatency") : List.of());
    }
}
