import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.formats.json.JsonSerializationSchema;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerRecord;

public class FlinkOrders {
    public record Total(long start, String store, long cents) {}

    public static void main(String[] arguments) throws Exception {
        Configuration local = new Configuration();
        local.setString("rest.bind-address", "127.0.0.1");
        local.setString("jobmanager.bind-host", "127.0.0.1");
        StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(1, local);
        KafkaSource<Total> orders = KafkaSource.<Total>builder()
                .setBootstrapServers(arguments[0])
                .setTopics("orders")
                .setBounded(OffsetsInitializer.latest())
                .setDeserializer(new Reader())
                .build();
        env.fromSource(orders, WatermarkStrategy.forBoundedOutOfOrderness(Duration.ofSeconds(10)), "orders")
                .keyBy(Total::store)
                .window(TumblingEventTimeWindows.of(Duration.ofSeconds(10)))
                .reduce((one, other) -> new Total(one.start(), one.store(), one.cents() + other.cents()))
                .sinkTo(KafkaSink.<Total>builder()
                        .setBootstrapServers(arguments[0])
                        .setRecordSerializer(KafkaRecordSerializationSchema.<Total>builder()
                                .setTopic("by-flink")
                                .setValueSerializationSchema(new JsonSerializationSchema<Total>())
                                .build())
                        .build());
        env.execute();
    }

    static class Reader implements KafkaRecordDeserializationSchema<Total> {
        @Override
        public void deserialize(ConsumerRecord<byte[], byte[]> record, Collector<Total> out) throws IOException {
            out.collect(new Total(
                    record.timestamp() / 10_000 * 10_000,
                    new String(record.key(), StandardCharsets.UTF_8),
                    new ObjectMapper().readTree(record.value()).path("cents").asLong()));
        }

        @Override
        public TypeInformation<Total> getProducedType() {
            return TypeInformation.of(Total.class);
        }
    }
}
