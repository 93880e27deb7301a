package shop;

import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.*;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.formats.json.*;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;

/** Revenue per store and minute, from Kafka to Kafka, with POJOs as JSON. */
public class KafkaPojos {
    private static final String BROKERS = "kafka.shop.invalid:9092";

    public static void main(String[] args) throws Exception {
        var env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.enableCheckpointing(60_000);
        KafkaSource<Order> source = KafkaSource.<Order>builder()
                .setBootstrapServers(BROKERS)
                .setTopics("orders")
                .setGroupId("revenue")
                .setStartingOffsets(OffsetsInitializer.earliest())
                .setValueOnlyDeserializer(new JsonDeserializationSchema<>(Order.class))
                .build();
        KafkaSink<Revenue> sink = KafkaSink.<Revenue>builder()
                .setBootstrapServers(BROKERS)
                .setRecordSerializer(KafkaRecordSerializationSchema.<Revenue>builder()
                        .setTopic("revenue")
                        .setValueSerializationSchema(new JsonSerializationSchema<Revenue>())
                        .build())
                .setDeliveryGuarantee(DeliveryGuarantee.AT_LEAST_ONCE)
                .build();
        var watermarks = WatermarkStrategy.<Order>forBoundedOutOfOrderness(Duration.ofMinutes(1))
                .withTimestampAssigner((order, previous) -> order.millis())
                .withIdleness(Duration.ofMinutes(5));
        env.fromSource(source, watermarks, "Kafka orders")
                .keyBy(order -> order.store)
                .window(TumblingEventTimeWindows.of(Duration.ofMinutes(1)))
                .apply(new Revenue.Sum())
                .sinkTo(sink);
        env.execute("revenue");
    }
}
