package tidemark.intake.columns;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.intake.files.Expression;
import tidemark.intake.files.Reading;
import tidemark.intake.formats.Conversion;
import tidemark.intake.formats.Entry;
import tidemark.intake.formats.Format;
import tidemark.intake.formats.Raw;
import tidemark.intake.formats.RecordFile;
import tidemark.intake.formats.Table;
import tidemark.intake.formats.Timestamps;
import tidemark.intake.formats.Unreadable;
import tidemark.intake.logs.LogColumns;
import tidemark.io.Json;
import tidemark.rows.Schema;

/** The files of one input, whatever their kind: logs, lines cut by a pattern, JSON Lines, CSV or Parquet. */
public record RecordFiles(Reading reading, ZoneId zone) {
    /** The name that a column has in the files. */
    public String field(String column) {
        return renamed().getOrDefault(column, column);
    }

    public Map<String, String> renamed() {
        return Objects.requireNonNullElse(reading.fields(), Map.of());
    }

    public Timestamps.Parser times() {
        return Timestamps.parser(reading.timeFormat(), zone);
    }

    /** The columns that a known log format brings; none for any other file. */
    public Schema logColumns(Raw file) throws IOException {
        Optional<Format.Opened> log = asLog(file, item -> new Entry.Accepted(item.line(), "", 0, List.of()));
        if (log.isPresent()) {
            log.get().entries().close();
        }
        return log.isPresent() ? LogColumns.COLUMNS : new Schema(List.of());
    }

    /** JSON leaves out a field that is null, so there only the time must be present. */
    public Format.Opened open(Raw file, List<String> columns, @Nullable String time, Conversion conversion)
            throws IOException {
        Optional<Format.Opened> log = asLog(file, conversion);
        if (log.isPresent()) {
            return log.get();
        }
        if (reading.pattern() != null) {
            return byPattern(file, new Expression("pattern", reading.pattern()), columns, conversion);
        }
        boolean json = new RecordFile(file, reading, Map.of()).isJsonLines();
        Map<String, String> needed = Stream.concat(Stream.ofNullable(time), json ? Stream.empty() : columns.stream())
                .distinct()
                .collect(Collectors.toMap(column -> column, this::field));
        return new RecordFile(file, reading, needed).openNested(conversion);
    }

    private Optional<Format.Opened> asLog(Raw file, Conversion conversion) throws IOException {
        return !renamed().isEmpty() || file.isParquet()
                ? Optional.empty()
                : LogColumns.open(file, reading, zone, conversion);
    }

    /** A group's name can hold no underscore, so {@code orderId} stands for {@code order_id}. */
    private Format.Opened byPattern(Raw file, Expression pattern, List<String> columns, Conversion conversion)
            throws IOException {
        List<String> groups = pattern.groups();
        Function<String, Optional<String>> groupOf = name ->
                groups.stream().filter(group -> Table.sameName(group, name)).findFirst();
        for (String column : columns) {
            if (groupOf.apply(field(column)).isEmpty()) {
                throw new Refusal("The pattern has no group (?<" + field(column).replace("_", "")
                        + ">…) for the column " + column + ".");
            }
        }
        Predicate<Supplier<String>> only = reading.filter();
        ObjectNode names = Json.MAPPER.createObjectNode();
        groups.forEach(names::putNull);
        return new Format.Opened(
                "pattern",
                file.lines(reading)
                        .map(line -> Conversion.entry(file, only, line.line(), line::text, () -> {
                            Matcher found = pattern.find(line.text());
                            if (found == null) {
                                throw new Unreadable("the pattern does not match");
                            }
                            return conversion.convert(new Conversion.Item(
                                    line.line(),
                                    name -> groupOf.apply(name)
                                            .map(found::group)
                                            .orElse(null),
                                    true,
                                    () -> names));
                        })));
    }
}
