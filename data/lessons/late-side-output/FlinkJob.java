import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.types.Row;
import org.apache.flink.util.OutputTag;

public class FlinkJob {
    public record Count(Instant window_start, long orders, boolean late) {}

    public static DataStream<Count> define(Map<String, DataStream<Row>> inputs) {
        DataStream<Count> ones = inputs.get("orders")
                .map(order -> new Count(order.<Instant>getFieldAs("ts").truncatedTo(ChronoUnit.MINUTES), 1, false));
        OutputTag<Count> late = new OutputTag<>("late", ones.getType());
        SingleOutputStreamOperator<Count> counts = ones.windowAll(TumblingEventTimeWindows.of(Duration.ofMinutes(1)))
                .sideOutputLateData(late)
                .reduce((sum, one) -> new Count(sum.window_start(), sum.orders() + one.orders(), false));

        // A real job would send these to a sink of their own.
        return counts.union(counts.getSideOutput(late).map(one -> new Count(one.window_start(), 1, true)));
    }
}
