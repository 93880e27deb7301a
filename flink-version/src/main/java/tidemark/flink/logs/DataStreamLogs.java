package tidemark.flink.logs;

import static org.apache.flink.util.TimeUtils.parseDuration;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import javax.annotation.Nullable;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.serialization.SimpleStringEncoder;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.WindowedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.filesystem.rollingpolicies.OnCheckpointRollingPolicy;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import org.apache.flink.util.ParameterTool;

/**
 * TP 10 in Flink's DataStream API: an alert on the error rate of each endpoint and minute, from lines such as
 *
 * <pre>2024-01-15T08:22:03.120 ERROR endpoint=/payment status=503 latency_ms=812 zone=161</pre>
 */
public final class DataStreamLogs {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS");

    public static void main(String[] args) throws Exception {
        ParameterTool options = ParameterTool.fromArgs(args);
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        // A reader that has no file would hold the watermark back, so there is one.
        env.setParallelism(1);
        env.enableCheckpointing(5_000);

        // source: unlike Spark's, it takes the files that wait in any order
        FileSource<String> files = FileSource.forRecordStreamFormat(
                        new TextLineInputFormat(), new Path(options.get("input", "stream/logs")))
                .monitorContinuously(Duration.ofSeconds(1))
                .build();
        DataStream<String> lines = env.fromSource(files, WatermarkStrategy.noWatermarks(), "logs");

        // parse
        DataStream<Request> requests = lines.map(Request::parse);

        // watermark: Flink sends it every 200 ms. Given to the source, it would be kept for each file,
        // and a small file would end before its watermark was sent
        DataStream<Request> timed =
                requests.assignTimestampsAndWatermarks(WatermarkStrategy.<Request>forBoundedOutOfOrderness(
                                parseDuration(options.get("watermark", "2 minutes")))
                        .withTimestampAssigner((request, none) -> request.time()));

        // window
        WindowedStream<Request, String, TimeWindow> windows = timed.keyBy(Request::endpoint)
                .window(TumblingEventTimeWindows.of(parseDuration(options.get("window", "1 minute"))));

        // aggregate: incremental, so a window holds its tally and not its records
        DataStream<WindowResult> counts = windows.aggregate(new CountRequests(), new ToResult());

        // alert
        double threshold = options.getDouble("threshold", 0.1);
        long minRequests = options.getLong("min-requests", 1);
        DataStream<WindowResult> alerts = counts.map(window -> {
            window.alert = window.error_rate > threshold && window.requests >= minRequests;
            return window;
        });

        // sink: a file appears at a checkpoint. It is text, since Parquet would need Hadoop's client
        alerts.sinkTo(FileSink.forRowFormat(
                        new Path(options.get("out", "out/tp10"), "windows"), new SimpleStringEncoder<WindowResult>())
                .withRollingPolicy(OnCheckpointRollingPolicy.build())
                .build());

        // start
        env.execute("TP 10");
    }

    /** A latency that is a dash is null. */
    public record Request(
            long time,
            String endpoint,
            int status,
            @Nullable Integer latency) {
        public static Request parse(String line) {
            LocalDateTime time = LocalDateTime.parse(line.substring(0, line.indexOf(' ')), TIME);
            String latency = between(line, " latency_ms=", " ");
            return new Request(
                    time.toInstant(ZoneOffset.UTC).toEpochMilli(),
                    between(line, " endpoint=", " status="),
                    Integer.parseInt(between(line, " status=", " ")),
                    latency.equals("-") ? null : Integer.valueOf(latency));
        }

        /** A line's text after one mark, up to the next or to the end. */
        private static String between(String line, String start, String end) {
            int from = line.indexOf(start) + start.length();
            int to = line.indexOf(end, from);
            return line.substring(from, to < 0 ? line.length() : to);
        }
    }

    /** What an open window holds. Public fields make it a POJO, which Flink stores without Kryo. */
    public static final class Tally {
        public long requests;
        public long errors;

        /** How often each latency was seen. */
        public Map<Integer, Long> latencies = new HashMap<>();

        /** The value of rank ceil(0.95 n), which has n / 20 values above it. */
        @Nullable
        Integer p95() {
            long above = latencies.values().stream().mapToLong(count -> count).sum() / 20;
            for (var latency : new TreeMap<>(latencies).descendingMap().entrySet()) {
                above -= latency.getValue();
                if (above < 0) {
                    return latency.getKey();
                }
            }
            return null;
        }
    }

    static final class CountRequests implements AggregateFunction<Request, Tally, Tally> {
        @Override
        public Tally createAccumulator() {
            return new Tally();
        }

        @Override
        public Tally add(Request request, Tally tally) {
            tally.requests++;
            tally.errors += request.status() >= 500 ? 1 : 0;
            if (request.latency() != null) {
                tally.latencies.merge(request.latency(), 1L, Long::sum);
            }
            return tally;
        }

        @Override
        public Tally merge(Tally tally, Tally other) {
            tally.requests += other.requests;
            tally.errors += other.errors;
            other.latencies.forEach((latency, count) -> tally.latencies.merge(latency, count, Long::sum));
            return tally;
        }

        @Override
        public Tally getResult(Tally tally) {
            return tally;
        }
    }

    /** An aggregate does not know its key or its window. This adds them. */
    public static final class ToResult implements WindowFunction<Tally, WindowResult, String, TimeWindow> {
        @Override
        public void apply(String endpoint, TimeWindow window, Iterable<Tally> tallies, Collector<WindowResult> out) {
            Tally tally = tallies.iterator().next();
            WindowResult result = new WindowResult();
            result.window_start = Instant.ofEpochMilli(window.getStart());
            result.window_end = Instant.ofEpochMilli(window.getEnd());
            result.endpoint = endpoint;
            result.requests = tally.requests;
            result.errors = tally.errors;
            result.error_rate = (double) tally.errors / tally.requests;
            result.p95_ms = tally.p95();
            out.collect(result);
        }
    }

    /** Its fields are the result's columns. */
    public static final class WindowResult {
        public Instant window_start = Instant.EPOCH;
        public Instant window_end = Instant.EPOCH;
        public String endpoint = "";
        public long requests;
        public long errors;
        public double error_rate;
        public @Nullable Integer p95_ms;
        public boolean alert;

        @Override
        public String toString() {
            return Arrays.asList(window_start, window_end, endpoint, requests, errors, error_rate, p95_ms, alert)
                    .toString();
        }
    }
}
