package tidemark.flink.datastream;

import java.util.function.Consumer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.WindowedStream;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.triggers.CountTrigger;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import tidemark.flink.FlinkMain;
import tidemark.flink.clock.StepClock;
import tidemark.flink.records.LogEvent;
import tidemark.flink.records.Parsing;
import tidemark.flink.records.WindowResult;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.job.Settings;
import tidemark.job.Side;
import tidemark.job.Window;

/** TP 10 in Flink's DataStream API. */
public final class DataStreamLogs {
    private DataStreamLogs() {}

    public static void define(
            DataStream<String> lines, StepClock clock, Settings settings, Consumer<DataStream<WindowResult>> sink) {
        // parse
        DataStream<LogEvent> requests = Parsing.requests(lines);

        // watermark: Flink has no batches, so the clock says when it moves
        DataStream<LogEvent> timed = clock.withWatermark(requests, settings);

        // window: Flink has no output modes either, and a window that should show its changes fires at each record
        WindowedStream<LogEvent, String, TimeWindow> windows =
                timed.keyBy(LogEvent::endpoint).window(windowOf(settings.window()));
        if (settings.mode() != Mode.APPEND) {
            windows.trigger(CountTrigger.of(1));
        }

        // aggregate: incremental, so a window holds its tally and not its records
        DataStream<WindowResult> counts = windows.aggregate(
                        new CountRequests(request -> request.status() >= 500), new CountRequests.ToResult())
                .uid("windows");

        sink.accept(counts);
    }

    private static WindowAssigner<Object, TimeWindow> windowOf(Window shape) {
        if (shape instanceof Window.Session session) {
            return EventTimeSessionWindows.withGap(session.gap());
        }
        if (shape instanceof Window.Sliding sliding) {
            return SlidingEventTimeWindows.of(sliding.size(), sliding.slide());
        }
        return TumblingEventTimeWindows.of(((Window.Tumbling) shape).size());
    }

    public static void main(String[] arguments) throws Exception {
        FlinkMain.runAlone(Side.FLINK_DATASTREAM, Job.LOGS, arguments);
    }
}
