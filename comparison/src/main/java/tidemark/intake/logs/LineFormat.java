package tidemark.intake.logs;

import static java.util.Objects.requireNonNull;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.intake.files.Expression;
import tidemark.intake.formats.Fields;
import tidemark.intake.formats.JsonFields;
import tidemark.intake.formats.Unreadable;
import tidemark.intake.formats.Yaml;
import tidemark.notation.Names;

/** One way of writing a request on a line: an entry of {@code formats.yaml}, or the user's pattern. */
record LineFormat(String name, Cutter cutter, @Nullable UnitRule unit, boolean alone, String sample) {
    static final List<LineFormat> KNOWN = known();

    /** Tomcat puts a value that may hold spaces in quotes. */
    private static final Pattern W3C_CELL = Pattern.compile("(?:\"[^\"]*+\")++(?!\\S)|\\S++");

    /** Cuts a line into the fields time, status, endpoint or request, and latency. */
    interface Cutter {
        /** Null if the line is not in this format. The columns are those of the last {@code #Fields} line. */
        @Nullable
        Fields cut(String line, List<String> columns);
    }

    /** For the file whose first lines are these. */
    LineFormat fittedTo(UnitRule.FirstLines first) {
        return unit == null ? this : new LineFormat(name, cutter, unit.fittedTo(first), alone, sample);
    }

    @Nullable
    Integer millis(@Nullable String latency) {
        return unit == null || latency == null ? null : unit.of(latency).millis(latency, true);
    }

    private static List<LineFormat> known() {
        InputStream bytes = requireNonNull(LineFormat.class.getResourceAsStream("formats.yaml"));
        return Yaml.read(Path.of("formats.yaml"), bytes).items().stream()
                .map(format -> of(format.fields(
                        List.of("name", "pattern", "json", "w3c", "holds", "empty-status", "alone", "unit", "sample"))))
                .toList();
    }

    private static LineFormat of(Map<String, Yaml> entry) {
        Function<String, String> text =
                name -> requireNonNull(entry.get(name), name).text();
        Cutter cutter;
        if (entry.containsKey("json")) {
            Map<String, String> names = new HashMap<>();
            entry.get("json")
                    .fields(List.of("time", "endpoint", "status", "latency"))
                    .forEach((field, name) -> names.put(field, name.text()));
            cutter = byJson(names);
        } else if (entry.containsKey("w3c")) {
            cutter = LineFormat::byColumns;
        } else {
            cutter = byGroups(new Expression(text.apply("name"), text.apply("pattern")), "latency");
        }
        UnitRule unit = entry.containsKey("unit") ? UnitRule.named(text.apply("unit")) : null;
        Predicate<String> holds = entry.containsKey("holds")
                ? Pattern.compile(text.apply("holds")).asPredicate()
                : line -> true;
        String emptyStatus = entry.containsKey("empty-status") ? text.apply("empty-status") : "";
        Cutter whole = (line, columns) -> {
            Fields cut = holds.test(line) ? cutter.cut(line, columns) : null;
            return cut == null
                    ? null
                    : field -> field.equals("status") && "".equals(cut.get(field)) ? emptyStatus : cut.get(field);
        };
        return new LineFormat(text.apply("name"), whole, unit, entry.containsKey("alone"), text.apply("sample"));
    }

    static LineFormat of(String pattern) {
        Expression groups = new Expression("--pattern", pattern);
        for (String group : List.of("time", "endpoint", "status")) {
            if (!groups.hasGroup(group)) {
                throw new Refusal(
                        "--pattern has no group (?<" + group + ">…). It needs time, endpoint and status, and may"
                                + " have latency (in milliseconds), seconds, micros or nanos.");
            }
        }
        Unit unit = Unit.among(groups::hasGroup);
        return new LineFormat(
                "--pattern",
                byGroups(groups, unit == null ? "latency" : Names.of(unit)),
                unit == null ? null : latency -> unit,
                false,
                "");
    }

    private static Cutter byGroups(Expression pattern, String latencyGroup) {
        Map<String, String> groups = new HashMap<>(Map.of("latency", latencyGroup));
        List.of("time", "endpoint", "request", "status").forEach(field -> groups.put(field, field));
        groups.values().removeIf(group -> !pattern.hasGroup(group));
        return (line, columns) -> {
            Matcher found = pattern.find(line);
            return found == null ? null : field -> groups.containsKey(field) ? found.group(groups.get(field)) : null;
        };
    }

    private static Cutter byJson(Map<String, String> names) {
        return (line, columns) -> {
            try {
                JsonFields object = line.stripLeading().startsWith("{") ? JsonFields.parse(line) : null;
                Fields fields =
                        field -> object != null && names.containsKey(field) ? object.get(names.get(field)) : null;
                return fields.get("time") != null && fields.get("endpoint") != null ? fields : null;
            } catch (Unreadable notJson) {
                return null;
            }
        };
    }

    private static @Nullable Fields byColumns(String line, List<String> columns) {
        if (columns.isEmpty()) {
            return null;
        }
        String[] cells = line.indexOf('\t') >= 0
                ? line.strip().split("\t", -1)
                : W3C_CELL.matcher(line).results().map(MatchResult::group).toArray(String[]::new);
        Fields column = name -> columns.contains(name) ? cells[columns.indexOf(name)] : null;
        return cells.length != columns.size()
                ? null
                : field -> switch (field) {
                    case "time" -> Objects.requireNonNullElse(column.get("date"), "") + " " + column.get("time");
                    case "endpoint" -> column.get(columns.contains("cs-uri-stem") ? "cs-uri-stem" : "cs-uri");
                    case "status" -> column.get("sc-status");
                    case "latency" -> column.get("time-taken");
                    default -> null;
                };
    }
}
