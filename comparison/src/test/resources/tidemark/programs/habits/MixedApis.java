package shop;

import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.formats.json.JsonDeserializationSchema;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.*;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.util.ParameterTool;

/** Revenue per store and minute: read as a DataStream, summed in SQL. */
public class MixedApis {
    public static void main(String[] args) throws Exception {
        ParameterTool flags = ParameterTool.fromArgs(args);
        ParameterTool params =
                ParameterTool.fromPropertiesFile(flags.getRequired("config")).mergeWith(flags);
        var env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.getConfig().setGlobalJobParameters(params);
        var tables = StreamTableEnvironment.create(env);

        KafkaSource<Order> source = KafkaSource.<Order>builder()
                .setBootstrapServers(params.getRequired("brokers"))
                .setTopics(params.getRequired("topic"))
                .setValueOnlyDeserializer(new JsonDeserializationSchema<>(Order.class))
                .build();
        Duration delay = Duration.ofSeconds(params.getLong("delay.seconds"));
        var watermarks = WatermarkStrategy.<Order>forBoundedOutOfOrderness(delay)
                .withTimestampAssigner((order, previous) -> order.millis());
        tables.createTemporaryView(
                "orders",
                env.fromSource(source, watermarks, "orders"),
                Schema.newBuilder()
                        .columnByMetadata("rowtime", "TIMESTAMP_LTZ(3)")
                        .watermark("rowtime", "SOURCE_WATERMARK()")
                        .build());

        Table revenue = tables.sqlQuery("""
        SELECT window_start, store, COUNT(*) AS orders, SUM(cents) AS cents
        FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(rowtime), INTERVAL '1' MINUTE))
        GROUP BY window_start, window_end, store""");
        tables.toDataStream(revenue).print();
        env.execute("revenue");
    }
}
