package tidemark.flink.datastream;

import java.io.Serializable;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import tidemark.flink.records.LogEvent;
import tidemark.flink.records.WindowResult;

/** The aggregate of the logs job: requests, errors and latencies. */
public final class CountRequests implements AggregateFunction<LogEvent, CountRequests.Tally, CountRequests.Tally> {
    private final ErrorTest errorTest;

    interface ErrorTest extends Serializable {
        boolean isError(LogEvent request);
    }

    /** Public fields make it a POJO, which Flink stores without Kryo. */
    public static final class Tally {
        public int step;
        public long requests;
        public long errors;
        public Histogram latencies = new Histogram();
    }

    CountRequests(ErrorTest errorTest) {
        this.errorTest = errorTest;
    }

    @Override
    public Tally createAccumulator() {
        return new Tally();
    }

    @Override
    public Tally add(LogEvent request, Tally tally) {
        tally.step = request.step();
        tally.requests++;
        tally.errors += errorTest.isError(request) ? 1 : 0;
        if (request.latency() != null) {
            tally.latencies.add(request.latency(), 1);
        }
        return tally;
    }

    /** Called when a record joins two sessions. */
    @Override
    public Tally merge(Tally tally, Tally other) {
        tally.requests += other.requests;
        tally.errors += other.errors;
        tally.latencies.addAll(other.latencies);
        return tally;
    }

    @Override
    public Tally getResult(Tally tally) {
        return tally;
    }

    /** An aggregate does not know its key or its window. This adds them. */
    static final class ToResult implements WindowFunction<Tally, WindowResult, String, TimeWindow> {
        @Override
        public void apply(String endpoint, TimeWindow window, Iterable<Tally> tallies, Collector<WindowResult> out) {
            Tally tally = tallies.iterator().next();
            double errorRate = (double) tally.errors / tally.requests;
            out.collect(new WindowResult(
                    tally.step,
                    window.getStart(),
                    window.getEnd(),
                    endpoint,
                    tally.requests,
                    tally.errors,
                    errorRate,
                    tally.latencies.p95()));
        }
    }
}
