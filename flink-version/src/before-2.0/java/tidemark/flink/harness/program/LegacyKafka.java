package tidemark.flink.harness.program;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.eventtime.TimestampAssignerSupplier;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.util.ListCollector;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.connector.kafka.lineage.DefaultKafkaDatasetFacet;
import org.apache.flink.connector.kafka.lineage.DefaultKafkaDatasetIdentifier;
import org.apache.flink.connector.kafka.lineage.KafkaDatasetFacet;
import org.apache.flink.connector.kafka.lineage.KafkaDatasetFacetProvider;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.KafkaSourceBuilder;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.streaming.connectors.kafka.FlinkKafkaConsumerBase;
import org.apache.flink.streaming.connectors.kafka.FlinkKafkaProducer;
import org.apache.flink.streaming.connectors.kafka.KafkaContextAware;
import org.apache.flink.streaming.connectors.kafka.KafkaDeserializationSchema;
import org.apache.flink.streaming.connectors.kafka.KafkaSerializationSchema;
import org.apache.flink.streaming.connectors.kafka.config.StartupMode;
import org.apache.flink.streaming.connectors.kafka.internals.KafkaTopicsDescriptor;
import org.apache.flink.streaming.runtime.operators.util.AssignerWithPeriodicWatermarksAdapter;
import org.apache.flink.streaming.runtime.operators.util.AssignerWithPunctuatedWatermarksAdapter;
import org.apache.flink.streaming.util.serialization.KeyedSerializationSchema;
import org.apache.flink.util.Collector;
import org.apache.flink.util.SerializedValue;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import tidemark.errors.Refusal;
import tidemark.history.NotTried;
import tidemark.program.PrivateFields;
import tidemark.side.Notes;

/**
 * Puts a {@code KafkaSource} in the place of a {@code FlinkKafkaConsumer}, and a {@code KafkaSink} in that of a
 * {@code FlinkKafkaProducer}, with the same topics and the program's own schemas. Any other function stays as it is.
 */
final class LegacyKafka {
    /** The builders ask for one. Neither is ever opened. */
    private static final String NO_BROKER = "none";

    private LegacyKafka() {}

    static Object source(Object function, Notes notes) {
        if (!(function instanceof FlinkKafkaConsumerBase)) {
            return function;
        }
        StartupMode start = PrivateFields.read(function, "startupMode");
        if (start != StartupMode.EARLIEST && start != StartupMode.GROUP_OFFSETS) {
            notes.add(new NotTried(NotTried.Kind.SETTING, "StartupMode." + start));
        }
        KafkaTopicsDescriptor topics = PrivateFields.read(function, "topicsDescriptor");
        KafkaSourceBuilder<Object> source = KafkaSource.builder()
                .setBootstrapServers(NO_BROKER)
                .setDeserializer(new Deserializer<>(PrivateFields.read(function, "deserializer")));
        return (topics.isFixedTopics()
                        ? source.setTopics(topics.getFixedTopics())
                        : source.setTopicPattern(PrivateFields.<Pattern>read(topics, "topicPattern")))
                .build();
    }

    /** Those that the program has given the consumer itself. */
    static <T> WatermarkStrategy<T> watermarks(Object function) {
        SerializedValue<WatermarkStrategy<T>> own =
                function instanceof FlinkKafkaConsumerBase ? PrivateFields.read(function, "watermarkStrategy") : null;
        if (own == null) {
            return WatermarkStrategy.noWatermarks();
        }
        AssignerCopies<T> copies = new AssignerCopies<>(own);
        WatermarkStrategy<T> strategy = copies.copy();
        return strategy instanceof AssignerWithPeriodicWatermarksAdapter.Strategy
                        || strategy instanceof AssignerWithPunctuatedWatermarksAdapter.Strategy
                ? copies
                : strategy;
    }

    static Object sink(Object function) {
        if (!(function instanceof FlinkKafkaProducer)) {
            return function;
        }
        String topic = PrivateFields.read(function, "defaultTopicId");
        KeyedSerializationSchema<Object> keyed = PrivateFields.read(function, "keyedSchema");
        KafkaSerializationSchema<Object> schema = keyed == null
                ? PrivateFields.read(function, "kafkaSchema")
                : (record, time) ->
                        new ProducerRecord<>(topic, keyed.serializeKey(record), keyed.serializeValue(record));
        return KafkaSink.builder()
                .setBootstrapServers(NO_BROKER)
                .setRecordSerializer(new Serializer<>(schema, topic))
                .build();
    }

    private record Deserializer<T>(KafkaDeserializationSchema<T> schema)
            implements KafkaRecordDeserializationSchema<T> {
        @Override
        public void open(DeserializationSchema.InitializationContext context) throws Exception {
            schema.open(context);
        }

        @Override
        public void deserialize(ConsumerRecord<byte[], byte[]> message, Collector<T> out) throws IOException {
            List<T> records = new ArrayList<>();
            KafkaRecordDeserializationSchema.of(schema).deserialize(message, new ListCollector<>(records));
            for (T record : records) {
                if (schema.isEndOfStream(record)) {
                    throw new Refusal("its deserialiser's isEndOfStream ends the job, and a stream cannot end here");
                }
                out.collect(record);
            }
        }

        @Override
        public TypeInformation<T> getProducedType() {
            return schema.getProducedType();
        }
    }

    private record Serializer<T>(KafkaSerializationSchema<T> schema, String topic)
            implements KafkaRecordSerializationSchema<T>, KafkaDatasetFacetProvider {
        @Override
        public void open(SerializationSchema.InitializationContext context, KafkaSinkContext sink) throws Exception {
            if (schema instanceof KafkaContextAware<?> aware) {
                aware.setParallelInstanceId(sink.getParallelInstanceId());
                aware.setNumParallelInstances(sink.getNumberOfParallelInstances());
                aware.setPartitions(sink.getPartitionsForTopic(topic));
            }
            schema.open(context);
        }

        @Override
        public ProducerRecord<byte[], byte[]> serialize(T record, KafkaSinkContext sink, Long time) {
            return schema.serialize(record, time);
        }

        @Override
        public Optional<KafkaDatasetFacet> getKafkaDatasetFacet() {
            return Optional.of(new DefaultKafkaDatasetFacet(DefaultKafkaDatasetIdentifier.ofTopics(List.of(topic))));
        }
    }

    /** An old assigner keeps the watermark in itself, as it reads the times. So the consumer gives each partition a copy. */
    private record AssignerCopies<T>(SerializedValue<WatermarkStrategy<T>> original) implements WatermarkStrategy<T> {
        WatermarkStrategy<T> copy() {
            try {
                return original.deserializeValue(Thread.currentThread().getContextClassLoader());
            } catch (IOException | ClassNotFoundException failure) {
                throw new IllegalStateException(failure);
            }
        }

        @Override
        public TimestampAssigner<T> createTimestampAssigner(TimestampAssignerSupplier.Context context) {
            return copy().createTimestampAssigner(context);
        }

        @Override
        public WatermarkGenerator<T> createWatermarkGenerator(WatermarkGeneratorSupplier.Context context) {
            WatermarkStrategy<T> own = copy();
            TimestampAssigner<T> assigner = own.createTimestampAssigner(context::getMetricGroup);
            WatermarkGenerator<T> generator = own.createWatermarkGenerator(context);
            return new WatermarkGenerator<>() {
                @Override
                public void onEvent(T record, long time, WatermarkOutput output) {
                    assigner.extractTimestamp(record, time);
                    generator.onEvent(record, time, output);
                }

                @Override
                public void onPeriodicEmit(WatermarkOutput output) {
                    generator.onPeriodicEmit(output);
                }
            };
        }
    }
}
