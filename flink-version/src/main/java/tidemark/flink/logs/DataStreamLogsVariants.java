package tidemark.flink.logs;

import static org.apache.flink.util.TimeUtils.parseDuration;

import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.WindowedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.triggers.CountTrigger;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import org.apache.flink.util.ParameterTool;
import tidemark.flink.logs.DataStreamLogs.CountRequests;
import tidemark.flink.logs.DataStreamLogs.Request;
import tidemark.flink.logs.DataStreamLogs.ToResult;
import tidemark.flink.logs.DataStreamLogs.WindowResult;

/**
 * {@link DataStreamLogs} with sliding windows ({@code --slide}), sessions ({@code --gap}) or another {@code --mode}. Only its
 * window and its sink are different.
 */
public final class DataStreamLogsVariants {
    public static void main(String[] args) throws Exception {
        ParameterTool options = ParameterTool.fromArgs(args);
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(1);
        env.enableCheckpointing(5_000);

        // source
        FileSource<String> files = FileSource.forRecordStreamFormat(
                        new TextLineInputFormat(), new Path(options.get("input", "stream/logs")))
                .monitorContinuously(Duration.ofSeconds(1))
                .build();
        DataStream<String> lines = env.fromSource(files, WatermarkStrategy.noWatermarks(), "logs");

        // parse
        DataStream<Request> requests = lines.map(Request::parse);

        // watermark
        DataStream<Request> timed =
                requests.assignTimestampsAndWatermarks(WatermarkStrategy.<Request>forBoundedOutOfOrderness(
                                parseDuration(options.get("watermark", "2 minutes")))
                        .withTimestampAssigner((request, none) -> request.time()));

        // window: Flink has no output modes. One that shows its changes fires at each record, and a complete one stays
        if (options.has("drop-before-merging")) {
            timed = timed.process(new DropLate(parseDuration(options.get("gap"))));
        }
        WindowedStream<Request, String, TimeWindow> windows =
                timed.keyBy(Request::endpoint).window(shape(options));
        String mode = options.get("mode", "append");
        if (!mode.equals("append")) {
            windows.trigger(CountTrigger.of(1));
        }
        if (mode.equals("complete")) {
            windows.allowedLateness(Duration.ofMillis(Long.MAX_VALUE));
        }

        // aggregate
        DataStream<WindowResult> counts = windows.aggregate(new CountRequests(), new ToResult());

        // alert
        double threshold = options.getDouble("threshold", 0.1);
        long minRequests = options.getLong("min-requests", 1);
        DataStream<WindowResult> alerts = counts.map(window -> {
            window.alert = window.error_rate > threshold && window.requests >= minRequests;
            return window;
        });

        // sink
        alerts.print("windows");

        // start
        env.execute("TP 10");
    }

    private static WindowAssigner<Object, TimeWindow> shape(ParameterTool options) {
        if (options.has("gap")) {
            return EventTimeSessionWindows.withGap(parseDuration(options.get("gap")));
        }
        String size = options.get("window", "1 minute");
        return SlidingEventTimeWindows.of(parseDuration(size), parseDuration(options.get("slide", size)));
    }

    /** Spark tests a record's own session for lateness. Flink would first merge it into an open one, and keep it. */
    private static final class DropLate extends ProcessFunction<Request, Request> {
        private final long gap;

        DropLate(Duration gap) {
            this.gap = gap.toMillis();
        }

        @Override
        public void processElement(Request request, Context context, Collector<Request> out) {
            if (context.timestamp() + gap - 1 > context.timerService().currentWatermark()) {
                out.collect(request);
            }
        }
    }
}
