package tidemark.scenario.hunt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
 * and nulls, and those of the table of differences. A record's time is never changed.
 */
record EdgeValues(Job job, List<KnownDifference> table) {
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
                        .toList());
    }

    List<Scenario.Stage> into(List<Scenario.Stage> steps, int run, Random random) {
        return steps.stream()
                .map(step -> new Scenario.Stage(
                        step.idle(),
                        step.events().stream()
                                .map(event -> random.nextInt(3) == 0
                                        ? new Scenario.Event(changed(event.record(), run, random))
                                        : event)
                                .toList()))
                .toList();
    }

    /** One value of the record. */
    private String changed(String record, int run, Random random) {
        StreamInput input = job.input(RecordLine.input(record));
        if (!RecordLine.isTyped(record) || job.sides().stream().anyMatch(Side::isProgram)) {
            return RecordLine.isTyped(record) ? record : ofJson(record, run, random);
        }
        Row row = RecordLine.row(input.schema(), record);
        int place = random.nextInt(row.values().size());
        Schema.Column column = input.schema().columns().get(place);
        List<Object> values = values(column.type(), run);
        if (column.name().equals(input.time()) || column.name().equals(input.partition()) || values.isEmpty()) {
            return record;
        }
        Object value = run % 4 == 3 && random.nextBoolean() ? null : values.get(random.nextInt(values.size()));
        return input.line(Row.of(row.values().size(), at -> at == place ? value : row.get(at)));
    }

    /** A program may read a time from any long number or any text with a digit, and may take no null. Those stay. */
    private String ofJson(String record, int run, Random random) {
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
                        .toList();
        if (raw == null || object == null || fields.isEmpty()) {
            return record;
        }
        Map.Entry<String, JsonNode> field = fields.get(random.nextInt(fields.size()));
        List<Object> values = values(
                field.getValue().isTextual()
                        ? Type.STRING
                        : field.getValue().isIntegralNumber() ? Type.INT : Type.DOUBLE,
                run);
        field.setValue(Json.MAPPER.valueToTree(values.get(random.nextInt(values.size()))));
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

    private List<Object> values(Type type, int run) {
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
        Cells cells = new Cells(Timestamps.parser(null, job.zone()), true);
        List<Object> values = new ArrayList<>();
        for (String text : Stream.concat(USUAL.getOrDefault(type.kind(), List.of()).stream(), known)
                .toList()) {
            try {
                Object value = cells.read(new Schema.Column("edge", type), TextNode.valueOf(text));
                if (value != null
                        && (run >= FIRST_RUN_WITH_EXTREMES
                                || !(value instanceof Number number)
                                || Math.abs(number.doubleValue()) <= GREATEST_USUAL)) {
                    values.add(value);
                }
            } catch (Unreadable doesNotFit) {
                // A decimal with few digits takes only some of them.
            }
        }
        return values;
    }
}
