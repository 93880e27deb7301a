package tidemark.course.logs;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.course.logs.model.ExpectedList;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.report.EventText;
import tidemark.errors.Refusal;
import tidemark.intake.formats.Numbers;
import tidemark.intake.formats.Unreadable;
import tidemark.intake.formats.Yaml;
import tidemark.intake.logs.LogLines;
import tidemark.job.Clock;
import tidemark.job.Idleness;
import tidemark.logs.LogFormat;
import tidemark.logs.Request;
import tidemark.notation.Names;
import tidemark.rows.Row;
import tidemark.run.job.Exercise;
import tidemark.verdict.Expected;

/** What TP 10 adds to scenarios. An event is a row of {@code ts}, {@code endpoint}, {@code status} and {@code latency}. */
record LogEvents(LogsSettings settings) implements Exercise.Scenarios {
    private static final List<String> FIELDS =
            List.of("batch", "start", "end", "endpoint", "requests", "errors", "p95_ms");

    /** They take turns, so that even a short hunt covers every window and mode. */
    private static final List<String> SHAPES = List.of(
            "tumbling:10s append",
            "session:10s append",
            "sliding:30s/10s append",
            "tumbling:10s update",
            "session:15s append",
            "sliding:20s/10s update",
            "tumbling:15s complete",
            "sliding:15s/5s append",
            "session:5s append",
            "sliding:20s/10s complete");

    private static final List<String> DELAYS = List.of("0s", "0s", "1ms", "5s", "10s", "20s");
    private static final List<String> IDLENESS = List.of("never", "never", "1", "2", "3");

    @Override
    public String line(Row event) {
        return LogFormat.write(request(event));
    }

    @Override
    public Row row(String line) {
        return row(LogFormat.read(line));
    }

    @Override
    public Row parse(String words) throws Unreadable {
        return row(EventText.parse(words));
    }

    /** Spaces part an event's words, so one in an endpoint is written as in a URL. */
    @Override
    public String format(Row event, String partition) {
        Request request = request(event);
        String endpoint = request.endpoint().replaceAll("\\s", "%20").replaceFirst("^@", "%40");
        return EventText.format(new Request(request.time(), endpoint, request.status(), request.latency()), partition);
    }

    private static Row row(Request request) {
        return Row.of(Instant.ofEpochMilli(request.time()), request.endpoint(), request.status(), request.latency());
    }

    /** Only a latency can be missing from a line. */
    private static Request request(Row event) {
        try {
            return LogLines.request(
                    ((Instant) requireNonNull(event.get(0))).toEpochMilli(),
                    Objects.toString(event.get(1), "/"),
                    Objects.toString(event.get(2), "200"),
                    event.get(3) instanceof Long latency && latency >= 0 ? Integer.valueOf(latency.intValue()) : null);
        } catch (Unreadable misfit) {
            throw new Refusal(misfit.reason(), misfit);
        }
    }

    @Override
    public List<String> expectable() {
        return Stream.of(ExpectedList.values()).map(Names::of).toList();
    }

    @Override
    public Expected expected(String name, Yaml rows) {
        ExpectedList list = Names.parse(ExpectedList.class, name);
        if (settings.writesParquet()
                ? list == ExpectedList.EMITTED
                : list == ExpectedList.CLOSED || list == ExpectedList.OPEN) {
            throw rows.mistake("'" + name + "' cannot be expected in " + settings.mode() + " mode, which has '"
                    + (settings.writesParquet() ? "closed" : "emitted") + "'");
        }
        List<String> fields = FIELDS.subList(list == ExpectedList.EMITTED ? 0 : 1, FIELDS.size());
        return list.of(
                settings,
                list == ExpectedList.LATE
                        ? List.of(Map.of(name, rows.as(LogEvents::count)))
                        : rows.items().stream()
                                .map(row -> expectedRow(row.fields(fields)))
                                .toList());
    }

    private static Map<String, @Nullable Object> expectedRow(Map<String, Yaml> fields) {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        fields.forEach((name, value) -> {
            switch (name) {
                case "start", "end" -> row.put("window_" + name, Instant.ofEpochMilli(value.as(EventText::time)));
                case "endpoint" -> row.put(name, value.as(text -> text));
                case "p95_ms" ->
                    row.put(
                            name,
                            value.as(text -> Optional.ofNullable(Numbers.parseWhole(text)))
                                    .orElse(null));
                default -> row.put(name, value.as(LogEvents::count));
            }
        });
        return row;
    }

    private static long count(String text) {
        if (!text.matches("\\d{1,9}")) {
            throw new Refusal("'" + text + "' is not a whole number");
        }
        return Long.parseLong(text);
    }

    @Override
    public List<UnaryOperator<Row>> simplifications() {
        return List.of(
                event -> Row.of(event.get(0), "/", 200, 100),
                event -> Row.of(event.get(0), event.get(1), 200, 100),
                event -> Row.of(
                        Instant.ofEpochSecond(Math.round(request(event).time() / 1000.0)), event.get(1), 200, 100));
    }

    /** The statuses lie on both sides of an error. A hunt's times fall on the day after the sample's. */
    @Override
    public List<List<Row>> samples() {
        Instant time = Instant.parse(EventText.DAY + "T00:00:00Z").minusSeconds(1);
        List<String> endpoints = List.of("/", "/", "/b", "/c");
        List<Integer> statuses = List.of(200, 200, 499, 500, 503);
        return Stream.of("", "1", "2", "3", "4", "5", "6", "7")
                .map(schedule -> IntStream.range(0, 20)
                        .mapToObj(at -> Row.of(time, endpoints.get(at % 4) + schedule, statuses.get(at % 5), 10 * at))
                        .toList())
                .toList();
    }

    /** The first round of shapes has no partitions, the second has, and so on. */
    @Override
    public Map<String, String> options(int run, Clock clock, Random random) {
        List<String> shapes = SHAPES.stream()
                .filter(shape -> clock != Clock.TEXTBOOK || shape.endsWith("append"))
                .toList();
        String[] shape = shapes.get(run % shapes.size()).split(" ", -1);
        Map<String, String> options = new HashMap<>(
                Map.of("window", shape[0], "mode", shape[1], "watermark", DELAYS.get(random.nextInt(DELAYS.size()))));
        if (run / shapes.size() % 2 == 1) {
            options.put(Idleness.SETTING, IDLENESS.get(random.nextInt(IDLENESS.size())));
        }
        return options;
    }
}
