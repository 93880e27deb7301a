package tidemark.flink.baseline;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import tidemark.flink.harness.FlinkEngine;
import tidemark.flink.harness.FlinkJob;
import tidemark.job.Side;
import tidemark.logs.LogsJob;
import tidemark.logs.Request;
import tidemark.rows.Row;
import tidemark.runfolder.Layout;
import tidemark.side.Deployment;
import tidemark.side.Driver;
import tidemark.side.Engine;
import tidemark.side.Task;

/**
 * TP 10 as a first attempt would have it: a regular expression, and a window that keeps its records. To do equal work
 * it has the sides' source, clock and sink. It takes a run folder, and prints its closed windows, requests and errors.
 */
public final class PlainFlink implements FlinkJob.InDataStream<LogsJob> {
    private static final Pattern LINE =
            Pattern.compile("(\\S+)\\s+\\w+\\s+endpoint=(\\S+) status=(\\d+) latency_ms=(\\d+) zone=\\d+");

    public record Counts(long start, String endpoint, long requests, long errors, int p95) {}

    public static void main(String[] arguments) throws Exception {
        Task task = new Task(Side.FLINK_DATASTREAM, LogsJob.COURSE, new Layout(Path.of(arguments[0])));
        try (FlinkEngine engine = FlinkEngine.deployed(new Deployment(1, null));
                Engine.Run run = engine.start(task, new PlainFlink())) {
            List<Row> rows = new Driver(task, run)
                    .catchUp(true, done -> {})
                    .history()
                    .current()
                    .list();
            IntFunction<Long> sum = column -> rows.stream()
                    .mapToLong(row -> (Long) requireNonNull(row.get(column)))
                    .sum();
            System.out.println(rows.size() + " " + sum.apply(2) + " " + sum.apply(3));
        }
    }

    @Override
    public DataStream<Counts> define(Inputs inputs, LogsJob job) {
        return inputs.clock()
                .withWatermark(inputs.lines().map(PlainFlink::parse), Request::time, job.watermarkDelay())
                .keyBy(Request::endpoint)
                .window(TumblingEventTimeWindows.of(Duration.ofMinutes(1)))
                .apply(PlainFlink::count, TypeInformation.of(Counts.class));
    }

    private static Request parse(String line) {
        MatchResult fields = LINE.matcher(line).results().findFirst().orElseThrow();
        long time =
                LocalDateTime.parse(fields.group(1)).toInstant(ZoneOffset.UTC).toEpochMilli();
        return new Request(time, fields.group(2), Integer.parseInt(fields.group(3)), Integer.valueOf(fields.group(4)));
    }

    private static void count(String endpoint, TimeWindow window, Iterable<Request> requests, Collector<Counts> out) {
        List<Integer> latencies = new ArrayList<>();
        long errors = 0;
        for (Request request : requests) {
            latencies.add(requireNonNull(request.latency()));
            errors += request.status() >= 500 ? 1 : 0;
        }
        Collections.sort(latencies);
        int count = latencies.size();
        out.collect(new Counts(window.getStart(), endpoint, count, errors, latencies.get(count - count / 20 - 1)));
    }
}
