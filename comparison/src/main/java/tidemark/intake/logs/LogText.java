package tidemark.intake.logs;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.intake.files.Reading;
import tidemark.intake.files.TextFile;
import tidemark.intake.formats.Conversion;
import tidemark.intake.formats.Entry;
import tidemark.intake.formats.Fields;
import tidemark.intake.formats.Format;
import tidemark.intake.formats.Raw;
import tidemark.intake.formats.Timestamps;
import tidemark.intake.formats.Unreadable;
import tidemark.logs.Request;

/** Logs with a request on each line, in the known formats or the user's own. */
final class LogText {
    private static final int LINES_THAT_CHOOSE = 50;
    private static final Pattern DIRECTIVE = Pattern.compile("#(Software|Version|Fields|(Start-|End-)?Date|Remark):.*");
    private static final String FIELDS_DIRECTIVE = "#Fields:";
    private static final String SOFTWARE_DIRECTIVE = "#Software:";

    private final Reading reading;
    private final Timestamps.Parser times;
    private final Predicate<Supplier<String>> only;
    private final List<LineFormat> formats;

    interface Maker {
        Entry.Accepted make(TextFile.Numbered line, Lines cutter) throws Unreadable;
    }

    LogText(Reading reading, Timestamps.Parser times) {
        this.reading = reading;
        this.times = times;
        only = reading.filter();
        formats = reading.pattern() == null ? LineFormat.KNOWN : List.of(LineFormat.of(reading.pattern()));
    }

    /** The format of most of the first lines, if any has one. One that stands alone needs but a single line. */
    @Nullable
    LineFormat choose(Raw raw) throws IOException {
        Lines lines = new Lines(formats);
        List<LineFormat> votes = new ArrayList<>();
        Map<LineFormat, List<String>> latencies = new HashMap<>();
        for (String line : raw.head(reading, LINES_THAT_CHOOSE)) {
            for (LineFormat format : lines.isDirective(line) ? List.<LineFormat>of() : formats) {
                Fields cut = format.cutter().cut(line, lines.columns);
                if (cut != null) {
                    votes.add(format);
                    latencies
                            .computeIfAbsent(format, first -> new ArrayList<>())
                            .add(Objects.requireNonNullElse(cut.get("latency"), ""));
                    break;
                }
            }
        }
        return votes.stream()
                .distinct()
                .max(Comparator.comparing(LineFormat::alone)
                        .thenComparingInt(format -> Collections.frequency(votes, format)))
                .map(format -> format.fittedTo(
                        new UnitRule.FirstLines(lines.software, latencies.getOrDefault(format, List.of()))))
                .orElse(null);
    }

    /** A file may mix formats, so the others come after the one that its first lines chose. The shortcut is tried first, and gives null for a line that needs the maker. */
    Format.Opened open(
            Raw raw,
            @Nullable LineFormat chosen,
            Function<TextFile.Numbered, Entry.@Nullable Accepted> shortcut,
            Maker maker)
            throws IOException {
        Lines lines = new Lines(
                chosen != null && chosen.alone()
                        ? List.of(chosen)
                        : Stream.concat(Stream.ofNullable(chosen), formats.stream())
                                .distinct()
                                .toList());
        return new Format.Opened(
                chosen == null ? "" : chosen.name(), raw.lines(reading).map(line -> {
                    Entry.Accepted quick =
                            reading.only() == null || only.test(line::text) ? shortcut.apply(line) : null;
                    if (quick != null || lines.isDirective(line.text())) {
                        return quick;
                    }
                    return Conversion.entry(raw, only, line.line(), line::text, () -> {
                        lines.strayed = false;
                        Entry.Accepted record = maker.make(line, lines);
                        return lines.strayed && chosen != null ? record.with("otherFormat") : record;
                    });
                }));
    }

    /** One file's lines, in order: a W3C file may change its columns at any point. */
    final class Lines {
        private final List<LineFormat> tried;
        private List<String> columns = List.of();
        private String software = "";
        private boolean strayed;

        private Lines(List<LineFormat> tried) {
            this.tried = tried;
        }

        private boolean isDirective(String line) {
            if (line.startsWith(FIELDS_DIRECTIVE)) {
                columns = List.of(
                        line.substring(FIELDS_DIRECTIVE.length()).strip().split("\\s+", -1));
            } else if (line.startsWith(SOFTWARE_DIRECTIVE)) {
                software = line.substring(SOFTWARE_DIRECTIVE.length()).strip();
            }
            return line.startsWith("#") && DIRECTIVE.matcher(line).matches();
        }

        Request request(String line) throws Unreadable {
            for (LineFormat format : tried) {
                Fields cut = format.cutter().cut(line, columns);
                if (cut != null) {
                    return LogLines.request(cut, times, format.millis(cut.get("latency")));
                }
                strayed = true;
            }
            throw new Unreadable(
                    line.indexOf('\0') >= 0
                            ? Unreadable.NOT_TEXT
                            : (reading.pattern() != null
                                            ? "--pattern does not match"
                                            : tried.size() == 1
                                                    ? "not a line of the "
                                                            + tried.get(0).name()
                                                    : "not in a known format; --pattern reads other formats")
                                    + ", and --only leaves out lines that are not requests");
        }
    }
}
