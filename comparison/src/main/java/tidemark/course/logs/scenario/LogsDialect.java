package tidemark.course.logs.scenario;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.course.logs.model.ExpectedList;
import tidemark.course.logs.report.EventText;
import tidemark.course.logs.report.LogsExercise;
import tidemark.errors.Refusal;
import tidemark.intake.formats.Numbers;
import tidemark.intake.formats.Yaml;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.logs.LogFormat;
import tidemark.logs.LogsJob;
import tidemark.logs.Request;
import tidemark.notation.Names;
import tidemark.run.Exercise;
import tidemark.scenario.Dialect;
import tidemark.scenario.Scenario;
import tidemark.verdict.Expected;

/** Scenarios of log events. */
public final class LogsDialect implements Dialect {
    private static final List<String> FIELDS =
            List.of("batch", "start", "end", "endpoint", "requests", "errors", "p95_ms");

    @Override
    public Job job() {
        return LogsJob.COURSE;
    }

    @Override
    public Exercise exercise(Job job) {
        return new LogsExercise((LogsJob) job);
    }

    @Override
    public List<String> settings() {
        return job().settings().keySet().stream()
                .filter(name -> !name.equals("clock"))
                .toList();
    }

    @Override
    public List<String> header(Job job, Path file) {
        return settings().stream()
                .map(name -> name + ": " + job.settings().get(name))
                .toList();
    }

    @Override
    public Placed read(String stream, Yaml event, List<String> partitions) {
        return event.as(text -> {
            String partition = partitions.stream()
                    .filter(name -> text.endsWith("@" + name))
                    .max(Comparator.comparingInt(String::length))
                    .orElse("");
            if (partitions.isEmpty() ? text.matches("(\\S*|.* )@\\S*") : partition.isEmpty()) {
                throw new Refusal(
                        partitions.isEmpty()
                                ? "'" + text + "' names a partition. Declare them all first, as in partitions: [a, b]"
                                : "'" + text + "' must end in its partition: @" + String.join(" or @", partitions)
                                        + ", as in 08:00:30 /book 503 @" + partitions.get(0));
            }
            return new Placed(
                    LogFormat.write(EventText.parse(
                            partition.isEmpty() ? text : text.substring(0, text.length() - partition.length() - 1))),
                    partition);
        });
    }

    /** Spaces part an event's words, so one in an endpoint is written as in a URL. */
    @Override
    public String write(Placed event) {
        Request request = LogFormat.read(event.record());
        String endpoint = request.endpoint().replaceAll("\\s", "%20").replaceFirst("^@", "%40");
        return Yaml.quote(EventText.format(
                new Request(request.time(), endpoint, request.status(), request.latency()), event.partition()));
    }

    @Override
    public Facts facts(String record) {
        Request request = LogFormat.read(record);
        return new Facts(job().name(), request.time(), Collections.singletonMap("endpoint", request.endpoint()));
    }

    @Override
    public List<String> expectable() {
        return Stream.of(ExpectedList.values()).map(Names::of).toList();
    }

    @Override
    public List<Expected> expected(Map<String, Yaml> given, Job job) {
        List<Expected> lists = new ArrayList<>();
        given.forEach((name, rows) -> {
            ExpectedList list = Names.parse(ExpectedList.class, name);
            if (job.writesParquet()
                    ? list == ExpectedList.EMITTED
                    : list == ExpectedList.CLOSED || list == ExpectedList.OPEN) {
                throw rows.mistake("'" + name + "' cannot be expected in " + job.mode() + " mode, which has '"
                        + (job.writesParquet() ? "closed" : "emitted") + "'");
            }
            List<String> fields = FIELDS.subList(list == ExpectedList.EMITTED ? 0 : 1, FIELDS.size());
            lists.add(list.of(
                    (LogsJob) job,
                    list == ExpectedList.LATE
                            ? List.of(Map.of(name, rows.as(LogsDialect::count)))
                            : rows.items().stream()
                                    .map(row -> row(row.fields(fields)))
                                    .toList()));
        });
        return lists;
    }

    private static Map<String, @Nullable Object> row(Map<String, Yaml> fields) {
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
                default -> row.put(name, value.as(LogsDialect::count));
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
    public List<UnaryOperator<String>> simplifications() {
        return List.of(
                plainer(Request::time, request -> "/"),
                plainer(Request::time, Request::endpoint),
                plainer(request -> Math.round(request.time() / 1000.0) * 1000, Request::endpoint));
    }

    private static UnaryOperator<String> plainer(ToLongFunction<Request> time, Function<Request, String> endpoint) {
        return record -> {
            Request request = LogFormat.read(record);
            return LogFormat.write(new Request(time.applyAsLong(request), endpoint.apply(request), 200, 100));
        };
    }

    @Override
    public IntFunction<Scenario> random(long seed, Clock clock) {
        return run -> RandomScenarios.make(seed, run, clock);
    }
}
