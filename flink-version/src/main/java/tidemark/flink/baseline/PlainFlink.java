package tidemark.flink.baseline;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import tidemark.flink.clock.Progress;
import tidemark.flink.clock.StepClock;
import tidemark.flink.harness.LocalCluster;
import tidemark.flink.harness.StepSource;
import tidemark.flink.records.LogEvent;
import tidemark.flink.records.WindowResult;
import tidemark.flink.sink.WindowSink;
import tidemark.job.Job;
import tidemark.job.Settings;
import tidemark.job.Side;
import tidemark.result.Measure;
import tidemark.result.WindowRow;
import tidemark.side.Task;

/**
 * TP 10 as a first attempt would have it: a regular expression, and a window that keeps its records. To do equal work
 * it has the sides' source, clock and sink; it takes no checkpoints, which would copy all those records. It takes a run
 * folder, and prints its closed windows, requests and errors.
 */
public final class PlainFlink {
    private static final Pattern LINE =
            Pattern.compile("(\\S+)\\s+\\w+\\s+endpoint=(\\S+) status=(\\d+) latency_ms=(\\d+) zone=\\d+");

    private PlainFlink() {}

    public static void main(String[] arguments) throws Exception {
        Task task = new Task(Side.FLINK_DATASTREAM, Settings.course(Job.LOGS), Path.of(arguments[0]));
        Progress progress = new Progress(task.work().toUri());
        WindowSink sink = new WindowSink(task);
        try (LocalCluster cluster = new LocalCluster(1)) {
            StreamExecutionEnvironment streams = cluster.environment(new Configuration());
            DataStream<LogEvent> requests =
                    StepSource.lines(streams, task, false).map(PlainFlink::parse);
            DataStream<WindowResult> counts = new StepClock(progress)
                    .withWatermark(requests, task.settings())
                    .keyBy(LogEvent::endpoint)
                    .window(TumblingEventTimeWindows.of(Duration.ofMinutes(1)))
                    .apply(PlainFlink::count, TypeInformation.of(WindowResult.class));
            sink.attach(counts, progress);
            cluster.submit(streams).getJobExecutionResult().get();
        }
        List<WindowRow> rows = sink.closed().stream().map(Measure::row).toList();
        System.out.println(
                rows.size() + " " + rows.stream().mapToLong(WindowRow::requests).sum() + " "
                        + rows.stream().mapToLong(WindowRow::errors).sum());
    }

    private static LogEvent parse(String line) {
        Matcher fields = LINE.matcher(line);
        if (!fields.matches()) {
            return LogEvent.MARKER;
        }
        long time =
                LocalDateTime.parse(fields.group(1)).toInstant(ZoneOffset.UTC).toEpochMilli();
        return new LogEvent(
                0, time, fields.group(2), Integer.parseInt(fields.group(3)), Integer.valueOf(fields.group(4)));
    }

    private static void count(
            String endpoint, TimeWindow window, Iterable<LogEvent> requests, Collector<WindowResult> out) {
        List<Integer> latencies = new ArrayList<>();
        long errors = 0;
        for (LogEvent request : requests) {
            latencies.add(requireNonNull(request.latency()));
            errors += request.status() >= 500 ? 1 : 0;
        }
        Collections.sort(latencies);
        int count = latencies.size();
        out.collect(new WindowResult(
                0,
                window.getStart(),
                window.getEnd(),
                endpoint,
                count,
                errors,
                (double) errors / count,
                latencies.get(count - count / 20 - 1)));
    }
}
