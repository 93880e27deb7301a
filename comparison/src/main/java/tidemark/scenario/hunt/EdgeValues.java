package tidemark.scenario.hunt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static tidemark.scenario.hunt.RandomRecords.pick;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tidemark.explain.functions.KnownDifference;
import tidemark.explain.sql.Script;
import tidemark.installation.Installation;
import tidemark.intake.columns.Cells;
import tidemark.intake.formats.Timestamps;
import tidemark.intake.formats.Unreadable;
import tidemark.io.Json;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.job.StreamInput;
import tidemark.recording.InputRecord;
import tidemark.records.RawRecord;
import tidemark.records.RecordLine;
import tidemark.rows.Row;
import tidemark.rows.Schema;
import tidemark.rows.Type;
import tidemark.scenario.Scenario;

/**
 * Puts values at which the engines part into a schedule's records: zero, negatives, the empty text, other scripts, month ends
 * and nulls, those of the table of differences, and the job's own constants. A record's time is never changed.
 */
record EdgeValues(Job job, List<KnownDifference> table, Constants constants) {
    /** Almost any sum overflows on the greatest numbers, and that would hide every other find. So they come late. */
    private static final int FIRST_RUN_WITH_EXTREMES = 20;

    private static final int GREATEST_USUAL = 1_000;
    private static final Map<Type.Kind, List<String>> USUAL = Map.of(
            Type.Kind.INT, List.of("0", "0", "-1", "-7", "1"),
            Type.Kind.BIGINT, List.of("0", "0", "-1", "-7", "1"),
            Type.Kind.DOUBLE, List.of("0", "0", "-2.5", "0.1"),
            Type.Kind.DECIMAL, List.of("0", "0", "-0.05", "0.5"),
            Type.Kind.STRING, List.of("", "", " é😀x ", "a,b"),
            Type.Kind.DATE, List.of("2024-01-31", "2024-02-29", "2024-12-30", "2021-01-03"),
            Type.Kind.TIMESTAMP,
                    List.of(
                            "2024-01-31 10:30:00",
                            "2024-02-29 00:00:00",
                            "2023-12-31 23:59:59.999",
                            "2021-01-03 12:00:00"));

    /** Those that a column or a field may get. */
    private interface Values {
        List<Object> of(String name, Type type);
    }

    /** Of the table, only the entries about a call that some side has. */
    static EdgeValues of(Job job) throws IOException {
        Set<String> called = job.sides().stream()
                .flatMap(side -> Script.of(job.source(side), side.engine(), "").all().stream())
                .map(call -> call.expression().name())
                .collect(Collectors.toSet());
        return new EdgeValues(
                job,
                KnownDifference.all(Installation.current()).stream()
                        .filter(entry -> called.contains(entry.call().name()))
                        .toList(),
                Constants.of(job));
    }

    /** A third of the records get a usual edge value, and a third one of the constants. */
    List<Scenario.Stage> into(List<Scenario.Stage> steps, int run, Random random) {
        Values usual = (name, type) -> usual(type, run);
        Values own = (name, type) -> read(constants.near(name).stream(), type);
        return steps.stream()
                .map(step -> new Scenario.Stage(
                        step.idle(),
                        step.events().stream()
                                .map(event -> switch (random.nextInt(3)) {
                                    case 0 -> new Scenario.Event(changed(event.record(), usual, run % 4 == 3, random));
                                    case 1 -> new Scenario.Event(changed(event.record(), own, false, random));
                                    default -> event;
                                })
                                .toList()))
                .toList();
    }

    /** One value of the record. */
    private String changed(String record, Values values, boolean nulls, Random random) {
        StreamInput input = job.input(RecordLine.input(record));
        if (!RecordLine.isTyped(record) || job.sides().stream().anyMatch(Side::isProgram)) {
            return RecordLine.isTyped(record) ? record : ofJson(record, values, random);
        }
        List<Schema.Column> columns = input.schema().columns().stream()
                .filter(column ->
                        !column.name().equals(input.time()) && !column.name().equals(input.partition()))
                .filter(column -> !values.of(column.name(), column.type()).isEmpty())
                .toList();
        if (columns.isEmpty()) {
            return record;
        }
        Schema.Column column = pick(random, columns);
        int place = input.schema().columns().indexOf(column);
        Object value = nulls && random.nextBoolean() ? null : pick(random, values.of(column.name(), column.type()));
        Row row = RecordLine.row(input.schema(), record);
        return input.line(Row.of(row.values().size(), at -> at == place ? value : row.get(at)));
    }

    /** A program may read a time from any long number or any text with a digit, and may take no null. Those stay. */
    private static String ofJson(String record, Values values, Random random) {
        RawRecord raw = RecordLine.raw(record);
        ObjectNode object = raw == null || raw.value() == null
                ? null
                : InputRecord.json(new String(raw.value(), UTF_8)).orElse(null);
        List<Map.Entry<String, JsonNode>> fields = object == null
                ? List.of()
                : object.properties().stream()
                        .filter(field -> field.getValue().isNumber()
                                ? field.getValue().asText().length() < 9
                                : field.getValue().isTextual()
                                        && !field.getValue().asText().matches("(?s).*\\d.*"))
                        .filter(field -> !values.of(field.getKey(), type(field.getValue()))
                                .isEmpty())
                        .toList();
        if (raw == null || object == null || fields.isEmpty()) {
            return record;
        }
        Map.Entry<String, JsonNode> field = pick(random, fields);
        field.setValue(Json.MAPPER.valueToTree(pick(random, values.of(field.getKey(), type(field.getValue())))));
        return RecordLine.withRaw(
                record,
                new RawRecord(
                        raw.form(),
                        raw.partition(),
                        raw.offset(),
                        raw.timestamp(),
                        raw.key(),
                        raw.headers(),
                        object.toString().getBytes(UTF_8)));
    }

    private static Type type(JsonNode value) {
        return value.isTextual() ? Type.STRING : value.isIntegralNumber() ? Type.INT : Type.DOUBLE;
    }

    private List<Object> usual(Type type, int run) {
        Stream<String> known = table.stream()
                .flatMap(entry -> entry.values().entrySet().stream())
                .filter(column -> KnownDifference.COLUMNS
                                .find(column.getKey())
                                .orElseThrow()
                                .type()
                                .kind()
                        == type.kind())
                .flatMap(column -> column.getValue().stream())
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText);
        return read(Stream.concat(USUAL.getOrDefault(type.kind(), List.of()).stream(), known), type).stream()
                .filter(value -> run >= FIRST_RUN_WITH_EXTREMES
                        || !(value instanceof Number number)
                        || Math.abs(number.doubleValue()) <= GREATEST_USUAL)
                .toList();
    }

    private List<Object> read(Stream<String> texts, Type type) {
        Cells cells = new Cells(Timestamps.parser(null, job.zone()), true);
        List<Object> values = new ArrayList<>();
        for (String text : texts.toList()) {
            try {
                Optional.ofNullable(cells.read(new Schema.Column("edge", type), TextNode.valueOf(text)))
                        .ifPresent(values::add);
            } catch (Unreadable doesNotFit) {
                // As a word in a number, or too many digits in a decimal.
            }
        }
        return values;
    }
}
