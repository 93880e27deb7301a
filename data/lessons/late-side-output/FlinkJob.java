import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.stream.StreamSupport;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.windowing.AllWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.types.Row;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

public class FlinkJob {
    public record Count(Instant window_start, long orders, boolean late) {}

    public static DataStream<Count> define(Map<String, DataStream<Row>> inputs) {
        DataStream<Row> orders = inputs.get("orders");
        OutputTag<Row> late = new OutputTag<>("late", orders.getType());
        SingleOutputStreamOperator<Count> counts = orders.windowAll(TumblingEventTimeWindows.of(Duration.ofMinutes(1)))
                .sideOutputLateData(late)
                .apply(new ToCount());
        // A real job would send these to a sink of their own.
        return counts.union(counts.getSideOutput(late)
                .map(order -> new Count(order.<Instant>getFieldAs("ts").truncatedTo(ChronoUnit.MINUTES), 1, true)));
    }

    static class ToCount implements AllWindowFunction<Row, Count, TimeWindow> {
        @Override
        public void apply(TimeWindow window, Iterable<Row> orders, Collector<Count> out) {
            long count = StreamSupport.stream(orders.spliterator(), false).count();
            out.collect(new Count(Instant.ofEpochMilli(window.getStart()), count, false));
        }
    }
}
