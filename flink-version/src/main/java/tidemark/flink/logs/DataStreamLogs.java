package tidemark.flink.logs;

import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.WindowedStream;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.triggers.CountTrigger;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import tidemark.flink.harness.FlinkEngine;
import tidemark.flink.harness.FlinkJob;
import tidemark.job.Mode;
import tidemark.job.Side;
import tidemark.logs.LogFormat;
import tidemark.logs.LogsJob;
import tidemark.logs.Request;
import tidemark.logs.Window;

/** TP 10 in Flink's DataStream API. */
public final class DataStreamLogs implements FlinkJob.InDataStream<LogsJob> {
    @Override
    public DataStream<WindowResult> define(Inputs inputs, LogsJob job) {
        // parse
        DataStream<Request> requests = inputs.lines().map(LogFormat::read);

        // watermark: Flink has no batches, so the clock says when it moves
        DataStream<Request> timed = inputs.clock().withWatermark(requests, Request::time, job.watermarkDelay());

        // window: Flink has no output modes either, and a window that should show its changes fires at each record
        WindowedStream<Request, String, TimeWindow> windows = Sessions.dropLateBeforeMerging(timed, job)
                .keyBy(Request::endpoint)
                .window(windowOf(job.window()));
        if (job.mode() != Mode.APPEND) {
            windows.trigger(CountTrigger.of(1));
        }

        // aggregate: incremental, so a window holds its tally and not its records
        DataStream<WindowResult> counts =
                windows.aggregate(new CountRequests(request -> request.status() >= 500), new CountRequests.ToResult());

        // alert
        double threshold = job.alertRule().rate();
        long minRequests = job.alertRule().minRequests();
        return counts.map(window -> {
            window.alert = window.error_rate > threshold && window.requests >= minRequests;
            return window;
        });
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
        FlinkEngine.runAlone(Side.FLINK_DATASTREAM, LogsJob.COURSE, arguments);
    }
}
