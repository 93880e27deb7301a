package shop;

import java.time.Instant;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** A store's revenue in one window. */
public class Revenue {
    public String window_start;
    public String store;
    public long orders;
    public long cents;

    public static class Sum implements WindowFunction<Order, Revenue, String, TimeWindow> {
        @Override
        public void apply(String store, TimeWindow window, Iterable<Order> in, Collector<Revenue> out) {
            Revenue revenue = new Revenue();
            revenue.window_start = Instant.ofEpochMilli(window.getStart()).toString();
            revenue.store = store;
            for (Order order : in) {
                revenue.orders++;
                revenue.cents += order.cents;
            }
            out.collect(revenue);
        }
    }
}
