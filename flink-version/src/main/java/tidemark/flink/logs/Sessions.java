package tidemark.flink.logs;

import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;
import tidemark.job.Clock;
import tidemark.logs.LogsJob;
import tidemark.logs.Request;
import tidemark.logs.Window;

/** Spark tests a record's own session for lateness. Flink would first merge it into an open one, and keep it. */
final class Sessions {
    private Sessions() {}

    /** On Spark's clock, drops what Spark would. */
    static DataStream<Request> dropLateBeforeMerging(DataStream<Request> timed, LogsJob job) {
        if (job.clock() != Clock.SHARED || !(job.window() instanceof Window.Session session)) {
            return timed;
        }
        long gap = session.gap().toMillis();
        return timed.process(new ProcessFunction<Request, Request>() {
            @Override
            public void processElement(Request request, Context context, Collector<Request> out) {
                if (request.time() + gap - 1 > context.timerService().currentWatermark()) {
                    out.collect(request);
                }
            }
        });
    }
}
