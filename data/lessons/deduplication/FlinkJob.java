import java.time.Duration;
import java.util.Map;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.types.Row;
import org.apache.flink.util.Collector;

public class FlinkJob {
    private static final long DELAY = Duration.ofMinutes(2).toMillis();

    public static DataStream<Row> define(Map<String, DataStream<Row>> inputs) {
        DataStream<Row> orders = inputs.get("orders");
        return orders.keyBy(order -> order.<Integer>getFieldAs("order_id"), Types.INT)
                .process(new FirstOnly(), orders.getType());
    }

    static class FirstOnly extends KeyedProcessFunction<Integer, Row, Row> {
        private transient ValueState<Boolean> seen;

        @Override
        public void open(OpenContext context) {
            seen = getRuntimeContext().getState(new ValueStateDescriptor<>("seen", Types.BOOLEAN));
        }

        @Override
        public void processElement(Row order, Context context, Collector<Row> out) throws Exception {
            // Spark drops a record at or before its watermark, and Flink's is 1 ms short of that.
            boolean late = context.timestamp() - 1 <= context.timerService().currentWatermark();
            if (!late && seen.value() == null) {
                seen.update(true);
                out.collect(order);
                // Spark forgets an order once the watermark is a whole delay past it.
                context.timerService().registerEventTimeTimer(context.timestamp() + DELAY - 1);
            }
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<Row> out) {
            seen.clear();
        }
    }
}
