package tidemark.flink.harness.connectors;

import java.io.IOException;
import java.io.Serializable;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import tidemark.records.RawRecord;
import tidemark.records.RecordLine;

/** Gives a job's own deserialiser each record as Kafka's consumer would. A file's line has its event time as timestamp. */
public record RawReader<T>(KafkaRecordDeserializationSchema<T> deserializer, String topic) implements Serializable {
    public void open(DeserializationSchema.InitializationContext context) throws Exception {
        deserializer.open(context);
    }

    public void read(RawRecord raw, long eventTime, ObjLongConsumer<T> records) throws IOException {
        long timestamp = raw.timestamp() != null ? raw.timestamp() : eventTime;
        Headers headers = new RecordHeaders();
        raw.headers().forEach(header -> headers.add(header.key(), header.value()));
        deserializer.deserialize(
                new ConsumerRecord<>(
                        topic,
                        raw.partition(),
                        raw.offset(),
                        timestamp,
                        TimestampType.CREATE_TIME,
                        ConsumerRecord.NULL_SIZE,
                        ConsumerRecord.NULL_SIZE,
                        raw.key(),
                        raw.value(),
                        headers,
                        Optional.empty()),
                new Collector<>() {
                    @Override
                    public void collect(T record) {
                        records.accept(
                                record, timestamp == RecordLine.NO_TIME ? TimestampAssigner.NO_TIMESTAMP : timestamp);
                    }

                    @Override
                    public void close() {}
                });
    }
}
