package shop;

import java.net.URI;
import java.net.http.*;
import java.time.Duration;
import java.time.Instant;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.core.fs.Path;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.legacy.SinkFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;

/** Revenue per store and minute, posted to a dashboard by a SinkFunction. */
public class LegacySink {
    private static final ObjectMapper JSON = new ObjectMapper();

    public static void main(String[] args) throws Exception {
        var env = StreamExecutionEnvironment.getExecutionEnvironment();
        var files = FileSource.forRecordStreamFormat(new TextLineInputFormat(), new Path("/data/orders"))
                .monitorContinuously(Duration.ofSeconds(10))
                .build();
        env.fromSource(files, WatermarkStrategy.noWatermarks(), "order files")
                .map(line -> JSON.readValue(line, Order.class))
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Order>forBoundedOutOfOrderness(Duration.ofMinutes(1))
                        .withTimestampAssigner((order, previous) -> order.millis()))
                .keyBy(order -> order.store)
                .window(TumblingEventTimeWindows.of(Duration.ofMinutes(1)))
                .apply(new Revenue.Sum())
                .map(sum -> new Point(Instant.parse(sum.window_start), sum.store, sum.orders, sum.cents))
                .addSink(new Dashboard());
        env.execute("revenue");
    }

    public record Point(Instant window_start, String store, long orders, long cents) {}

    static class Dashboard implements SinkFunction<Point> {
        @Override
        public void invoke(Point point, Context context) throws Exception {
            var request = HttpRequest.newBuilder(URI.create("https://dashboard.shop.invalid/revenue"))
                    .POST(HttpRequest.BodyPublishers.ofString(point.toString()));
            HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.discarding());
        }
    }
}
