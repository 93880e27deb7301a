import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.types.Row;
import org.apache.flink.util.Collector;

public class FlinkJob {
    public record Incident(String endpoint, Instant since, Instant until) {}

    public static DataStream<Incident> define(Map<String, DataStream<Row>> inputs) {
        DataStream<Incident> alerts = inputs.get("logs")
                .keyBy(line -> line.<String>getFieldAs("endpoint"), Types.STRING)
                .window(TumblingEventTimeWindows.of(Duration.ofMinutes(1)))
                .apply(new Alert());
        return alerts.keyBy(Incident::endpoint).process(new Merge());
    }

    static class Alert implements WindowFunction<Row, Incident, String, TimeWindow> {
        @Override
        public void apply(String endpoint, TimeWindow minute, Iterable<Row> lines, Collector<Incident> out) {
            long requests = 0;
            long errors = 0;
            for (Row line : lines) {
                requests++;
                errors += line.getField("status") instanceof Integer status && status >= 500 ? 1 : 0;
            }
            if (10 * errors > requests) {
                Instant start = Instant.ofEpochMilli(minute.getStart());
                out.collect(new Incident(endpoint, start, start.plusSeconds(60)));
            }
        }
    }

    static class Merge extends KeyedProcessFunction<String, Incident, Incident> {
        private transient ValueState<Incident> open;

        @Override
        public void open(OpenContext context) {
            open = getRuntimeContext().getState(new ValueStateDescriptor<>("open", Incident.class));
        }

        @Override
        public void processElement(Incident alert, Context context, Collector<Incident> out) throws Exception {
            // Alerts come one at a time, in the order in which their windows closed.
            Incident before = open.value();
            boolean goesOn = before != null && before.until().equals(alert.since());
            if (before != null) {
                context.timerService().deleteEventTimeTimer(over(before));
            }
            if (before != null && !goesOn) {
                out.collect(before);
            }
            open.update(goesOn ? new Incident(alert.endpoint(), before.since(), alert.until()) : alert);
            context.timerService().registerEventTimeTimer(over(alert));
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<Incident> out) throws Exception {
            out.collect(open.value());
            open.clear();
        }

        /** An incident is over once the next minute has closed with no alert. Flink closes it 1 ms before its end. */
        private static long over(Incident incident) {
            return incident.until().plusSeconds(60).toEpochMilli() - 1;
        }
    }
}
