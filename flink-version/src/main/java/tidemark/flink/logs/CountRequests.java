package tidemark.flink.logs;

import java.io.Serializable;
import java.time.Instant;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import tidemark.logs.Request;

/** The aggregate of the logs job: requests, errors and latencies. */
public final class CountRequests implements AggregateFunction<Request, CountRequests.Tally, CountRequests.Tally> {
    private final ErrorTest errorTest;

    interface ErrorTest extends Serializable {
        boolean isError(Request request);
    }

    /** Public fields make it a POJO, which Flink stores without Kryo. */
    public static final class Tally {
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
    public Tally add(Request request, Tally tally) {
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
            WindowResult result = new WindowResult();
            result.window_start = Instant.ofEpochMilli(window.getStart());
            result.window_end = Instant.ofEpochMilli(window.getEnd());
            result.endpoint = endpoint;
            result.requests = tally.requests;
            result.errors = tally.errors;
            result.error_rate = (double) tally.errors / tally.requests;
            result.p95_ms = tally.latencies.p95();
            out.collect(result);
        }
    }
}
