package tidemark.logs.intake;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.files.Disk;
import tidemark.intake.Entry;
import tidemark.intake.Fields;
import tidemark.intake.Format;
import tidemark.intake.Reading;
import tidemark.intake.RecordFile;
import tidemark.intake.Table;
import tidemark.intake.TextFile;
import tidemark.intake.Timestamps;
import tidemark.intake.Unreadable;
import tidemark.logs.LogFormat;
import tidemark.logs.Request;
import tidemark.text.Names;
import tidemark.text.Refusal;

/** Log files: a request on each line, in a known format or the user's own, or in each row of a table. */
public final class LogFiles implements Format {
    private static final int LINES_THAT_CHOOSE = 50;
    private static final List<String> FIELDS =
            List.of("time", "endpoint", "status", "latency", "seconds", "micros", "nanos");
    private static final Pattern DIRECTIVE = Pattern.compile("#(Software|Version|Fields|(Start-|End-)?Date|Remark):.*");
    private static final String FIELDS_DIRECTIVE = "#Fields:";

    private final Reading reading;
    private final Map<String, String> fields;
    private final Timestamps.Parser times;
    private final Predicate<Supplier<String>> only;
    private final @Nullable LineFormat usersOwn;

    public LogFiles(Reading reading) {
        if (reading.pattern() != null && reading.fields() != null) {
            throw new Refusal("Give --pattern for lines of text, or --fields for JSON, CSV and Parquet, and not both.");
        }
        this.reading = reading;
        fields = reading.fieldsAmong(FIELDS);
        times = Timestamps.parser(reading.timeFormat());
        only = reading.filter();
        usersOwn = reading.pattern() == null ? null : LineFormat.of(reading.pattern());
    }

    @Override
    public Opened open(Path file) throws IOException {
        if (!fields.isEmpty() || Table.isParquet(file)) {
            return records(file);
        }
        List<LineFormat> formats = usersOwn == null ? LineFormat.KNOWN : List.of(usersOwn);
        LineFormat chosen = choose(file, formats);
        if (chosen == null && usersOwn == null && Files.size(file) > 0 && hasNamedFields(file)) {
            return records(file);
        }
        // A file may mix formats, so the others come after the one that its first lines chose.
        Lines lines = new Lines(Stream.concat(Stream.ofNullable(chosen), formats.stream())
                .distinct()
                .toList());
        return new Opened(
                chosen == null ? "" : chosen.name(), new TextFile(file, reading).map(line -> lines.entry(file, line)));
    }

    /** The format of most of the first lines, if any has one. */
    private @Nullable LineFormat choose(Path file, List<LineFormat> formats) throws IOException {
        Lines lines = new Lines(formats);
        List<LineFormat> votes = new ArrayList<>();
        for (String line : TextFile.head(file, reading, LINES_THAT_CHOOSE)) {
            if (!lines.isDirective(line)) {
                formats.stream()
                        .filter(format -> format.cutter().cut(line, lines.columns) != null)
                        .limit(1)
                        .forEach(votes::add);
            }
        }
        return votes.stream()
                .distinct()
                .max(Comparator.comparingInt(format -> Collections.frequency(votes, format)))
                .orElse(null);
    }

    private boolean hasNamedFields(Path file) throws IOException {
        return Disk.name(file).matches("(?i).*\\.[ct]sv(\\.\\w+)?")
                || TextFile.head(file, reading, 1).stream().anyMatch(line -> line.matches("\\s*\\[?\\{.*"));
    }

    private Opened records(Path file) throws IOException {
        Map<String, String> needed = new HashMap<>(fields);
        FIELDS.subList(0, 3).forEach(name -> needed.putIfAbsent(name, name));
        Unit unit = Objects.requireNonNullElse(Unit.among(fields::containsKey), Unit.LATENCY);
        String latencyField = fields.getOrDefault(Names.of(unit), "latency_ms");
        return new RecordFile(file, reading, needed).open(item -> {
            String latency = item.fields().get(latencyField);
            Fields named = name -> needed.containsKey(name) ? item.fields().get(needed.get(name)) : null;
            return accepted(item.line(), LogLines.request(named, times, unit.millis(latency, item.pointIsDecimal())));
        });
    }

    private static Entry.Accepted accepted(long line, Request request) {
        return new Entry.Accepted(
                line, LogFormat.write(request), request.time(), request.latency() == null ? "withoutLatency" : null);
    }

    /** One file's lines, in order: a W3C file may change its columns at any point. */
    private final class Lines {
        private final List<LineFormat> formats;
        private List<String> columns = List.of();

        Lines(List<LineFormat> formats) {
            this.formats = formats;
        }

        boolean isDirective(String line) {
            if (line.startsWith(FIELDS_DIRECTIVE)) {
                columns = List.of(
                        line.substring(FIELDS_DIRECTIVE.length()).strip().split("\\s+", -1));
            }
            return line.startsWith("#") && DIRECTIVE.matcher(line).matches();
        }

        @Nullable
        Entry entry(Path file, TextFile.Numbered line) {
            try {
                if (isDirective(line.text())) {
                    return null;
                }
                return only.test(line::text) ? read(line.line(), line.text()) : new Entry.LeftOut(line.line());
            } catch (Unreadable bad) {
                return new Entry.Rejected(line.line(), bad.reason(), line.text());
            } catch (Refusal ambiguous) {
                throw new Refusal(file + ":" + line.line() + ": " + ambiguous.getMessage(), ambiguous);
            }
        }

        private Entry read(long number, String line) throws Unreadable {
            // A line that is already as a step file holds it needs no expression, and is several times quicker.
            Request exact = usersOwn == null && reading.timeFormat() == null ? LogFormat.tryRead(line) : null;
            if (exact != null && exact.latency() != null && LogLines.isPlain(exact.endpoint())) {
                return new Entry.Accepted(number, line, exact.time(), null);
            }
            for (LineFormat format : formats) {
                Fields cut = format.cutter().cut(line, columns);
                if (cut != null) {
                    Integer latency =
                            format.unit() == null ? null : format.unit().millis(cut.get("latency"), true);
                    return accepted(number, LogLines.request(cut, times, latency));
                }
            }
            throw new Unreadable(
                    line.indexOf('\0') >= 0
                            ? Unreadable.NOT_TEXT
                            : (usersOwn == null
                                            ? "not in a known format; --pattern reads other formats"
                                            : "--pattern does not match")
                                    + ", and --only leaves out lines that are not requests");
        }
    }
}
