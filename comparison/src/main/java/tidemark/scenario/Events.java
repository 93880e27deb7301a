package tidemark.scenario;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.definition.FolderInput;
import tidemark.errors.Refusal;
import tidemark.history.History;
import tidemark.intake.columns.Cells;
import tidemark.intake.formats.JsonFields;
import tidemark.intake.formats.Timestamps;
import tidemark.intake.formats.Unreadable;
import tidemark.intake.formats.Yaml;
import tidemark.job.Job;
import tidemark.job.StreamInput;
import tidemark.notation.Names;
import tidemark.records.RawRecord;
import tidemark.records.RecordLine;
import tidemark.rows.Row;
import tidemark.rows.Schema;
import tidemark.rows.Type;
import tidemark.rows.Values;
import tidemark.run.job.ComparedJob;
import tidemark.run.job.Exercise;
import tidemark.verdict.Expected;
import tidemark.verdict.ExpectedRows;

/** Reads and writes a scenario's events, and the rows that it expects. An event is a map of columns or, for a TP, a few words. */
public record Events(ComparedJob compared) {
    /** An event's record as a step file holds it, and the partition that the event names, if any. */
    public record Placed(String record, String partition) {}

    /** A record's stream and time, and its values by their names in any letter case. */
    public record Facts(String stream, long time, Map<String, @Nullable Object> values) {}

    private static final List<String> TABLES = List.of("rows", "written");
    private static final String DAY = "2024-01-15T";

    /** The field that names a record's partition, where no column does. */
    private static final String PARTITION = "@";

    private Job job() {
        return compared.job();
    }

    private Optional<Exercise.Scenarios> ofTp() {
        return compared.exercise().scenarios();
    }

    private FolderInput input(String stream) {
        return Names.parse("stream", compared.folder().streams(), FolderInput::name, stream);
    }

    /** The line that a step holds for a row. */
    public String line(StreamInput input, Row row) {
        return ofTp().map(tp -> tp.line(row)).orElseGet(() -> input.line(row));
    }

    /** The same record as a line that has its typed row. */
    private String typed(String record) {
        return ofTp().map(tp ->
                        requireNonNull(input(job().streamOf(record)).stream()).line(tp.row(record)))
                .orElse(record);
    }

    /** The event must name one of these partitions, if there are any. */
    public Placed read(String stream, Yaml event, List<String> partitions) {
        if (ofTp().isPresent() && !event.isMap()) {
            return event.as(words -> read(ofTp().get(), words, partitions));
        }
        Yaml named = event.entries().get(PARTITION);
        if (named == null && !partitions.isEmpty()) {
            throw event.mistake("the record must name its partition, as in \"@\": " + partitions.get(0));
        }
        String partition = partitions.isEmpty()
                ? ""
                : requireNonNull(named)
                        .as(text -> partitions.contains(text)
                                ? text
                                : Names.parse("partition", partitions, name -> name, text));
        FolderInput input = input(stream);
        event.entries().forEach((name, value) -> {
            if (input.schema().find(name).isEmpty()
                    && !name.equals(RawEvent.FIELD)
                    && (!name.equals(PARTITION) || partitions.isEmpty())) {
                throw value.mistake("'" + name + "' is not a column of " + stream + ", which has: " + input.schema());
            }
        });
        Yaml raw = event.entries().get(RawEvent.FIELD);
        if (raw != null && ofTp().isPresent()) {
            throw raw.mistake("the events of " + job().name() + " have no raw form. Give their columns");
        }
        if (raw != null
                && event.entries().keySet().stream()
                        .allMatch(name -> input.schema().find(name).isEmpty())) {
            return new Placed(input.line(RawEvent.read(raw)), partition);
        }
        try {
            Row row = input.read(new JsonFields(event.json(), Map.of()), name -> name, cells());
            long time = input.time(row);
            String line = ofTp().map(tp -> tp.line(row)).orElseGet(() -> RecordLine.of(input.name(), time, row));
            return new Placed(raw == null ? line : input.withRaw(line, RawEvent.read(raw)), partition);
        } catch (Unreadable | Refusal misfit) {
            throw event.mistake(requireNonNull(misfit.getMessage()));
        }
    }

    private static Placed read(Exercise.Scenarios tp, String words, List<String> partitions) throws Unreadable {
        String partition = partitions.stream()
                .filter(name -> words.endsWith("@" + name))
                .max(Comparator.comparingInt(String::length))
                .orElse("");
        if (partitions.isEmpty() && words.matches("(\\S*|.* )@\\S*")) {
            throw new Refusal("'" + words + "' names a partition. Declare them all first, as in partitions: [a, b]");
        }
        if (!partitions.isEmpty() && partition.isEmpty()) {
            throw new Refusal("'" + words + "' must end in its partition: @" + String.join(" or @", partitions)
                    + ", as in 08:00:30 /book 503 @" + partitions.get(0));
        }
        return new Placed(
                tp.line(tp.parse(
                        partition.isEmpty() ? words : words.substring(0, words.length() - partition.length() - 1))),
                partition);
    }

    /** A bare time falls on the same day as in any other scenario. */
    private Cells cells() {
        Timestamps.Parser usual = Timestamps.parser(null, job().zone());
        return new Cells(text -> usual.any(text.matches("\\d\\d?:.*") ? DAY + text : text), true);
    }

    /** As YAML. Where the record as it stood gives its row, it is written alone, so that an edit reaches every side. */
    public String write(Placed event) {
        String record = event.record();
        if (ofTp().isPresent()) {
            return Yaml.quote(ofTp().get().format(ofTp().get().row(record), event.partition()));
        }
        FolderInput input = input(RecordLine.input(record));
        StreamInput stream = requireNonNull(input.stream());
        RawRecord raw = RecordLine.raw(record);
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        if (!event.partition().isEmpty()) {
            fields.put(PARTITION, event.partition());
        }
        if (raw == null || !stream.values(input.line(raw)).equals(stream.values(record))) {
            fields.putAll(stream.values(record));
        }
        if (raw != null) {
            fields.put(RawEvent.FIELD, RawEvent.write(raw));
        }
        return Yaml.ascii(Values.text(fields));
    }

    public Facts facts(String line) {
        String record = typed(line);
        String input = RecordLine.input(record);
        Map<String, @Nullable Object> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        values.putAll(requireNonNull(input(input).stream()).values(record));
        return new Facts(input, RecordLine.time(record), values);
    }

    /** The names of the lists that {@code expect} may hold. */
    List<String> expectable() {
        return Lists.join(ofTp().map(Exercise.Scenarios::expectable).orElse(List.of()), TABLES);
    }

    /** A row is checked on the columns that it names, whose types only the side can tell. */
    Expected expected(String name, Yaml list) {
        if (!TABLES.contains(name)) {
            return ofTp().orElseThrow().expected(name, list);
        }
        List<Map<String, Yaml>> rows = list.items().stream().map(Yaml::entries).toList();
        return (side, history, matching) -> new ExpectedRows(
                        name,
                        name.equals("rows") ? History::result : History::current,
                        matching.key(),
                        rows.stream().map(row -> row(row, history.schema())).toList())
                .against(side, history, matching);
    }

    private Map<String, @Nullable Object> row(Map<String, Yaml> cells, Schema side) {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        cells.forEach((name, value) -> {
            Schema.Column column = side.find(name)
                    .orElseThrow(() -> value.mistake("'" + name + "' is not a column of the result, which has: "
                            + String.join(", ", side.names())));
            try {
                boolean exactNumber = column.type().isNumber() && !column.type().holdsDouble();
                row.put(
                        column.lowerCase(),
                        cells().read(exactNumber ? new Schema.Column(name, Type.DECIMAL) : column, value.json()));
            } catch (Unreadable misfit) {
                throw value.mistake(misfit.reason());
            }
        });
        return row;
    }

    /** Ways to make a record plainer, the boldest first. */
    public List<UnaryOperator<String>> simplifications() {
        return ofTp().stream()
                .flatMap(tp -> tp.simplifications().stream()
                        .<UnaryOperator<String>>map(plainer -> record -> tp.line(plainer.apply(tp.row(record)))))
                .toList();
    }
}
