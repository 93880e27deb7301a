import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.windowing.AllWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.types.Row;
import org.apache.flink.util.Collector;

public class FlinkJob {
    public record Count(Instant window_start, long orders) {}

    public static DataStream<Count> define(Map<String, DataStream<Row>> inputs) {
        // DataStream knows no zone. Its offset is fixed, like Spark's.
        return inputs.get("orders")
                .map(order -> 1L)
                .windowAll(TumblingEventTimeWindows.of(Duration.ofDays(1), Duration.ofHours(-1)))
                .reduce(Long::sum, new ToCount());
    }

    static class ToCount implements AllWindowFunction<Long, Count, TimeWindow> {
        @Override
        public void apply(TimeWindow window, Iterable<Long> sum, Collector<Count> out) {
            out.collect(new Count(Instant.ofEpochMilli(window.getStart()), sum.iterator().next()));
        }
    }
}
