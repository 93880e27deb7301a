package tidemark.flink.harness.program;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.functions.util.PrintSinkOutputWriter;
import org.apache.flink.api.common.serialization.RuntimeContextInitializationContextAdapters;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.connector.kafka.lineage.KafkaDatasetFacetProvider;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.transformations.LegacySinkTransformation;
import org.apache.flink.streaming.api.transformations.SinkTransformation;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.utils.TypeConversions;
import org.apache.kafka.clients.producer.ProducerRecord;
import tidemark.flink.harness.Output;
import tidemark.flink.harness.sql.FlinkRows;
import tidemark.history.NotTried;
import tidemark.program.PrivateFields;
import tidemark.program.SourceNames;
import tidemark.rows.Values;
import tidemark.side.Notes;
import tidemark.side.Task;

/** Finds the sinks in a program's job, and keeps what would reach each. */
final class Sinks {
    private Sinks() {}

    static List<Output<?>> in(StreamExecutionEnvironment streams, Task task) {
        List<Output<?>> outputs = new ArrayList<>();
        for (Transformation<?> stage : List.copyOf(streams.getTransformations())) {
            Object sink = stage instanceof SinkTransformation<?, ?> modern
                    ? modern.getSink()
                    : stage instanceof LegacySinkTransformation<?> legacy
                            ? legacy.getOperator().getUserFunction()
                            : null;
            if (sink != null) {
                outputs.add(output(new DataStream<>(streams, stage.getInputs().get(0)), sink, stage.getName(), task));
            }
        }
        return outputs;
    }

    private static <T> Output<?> output(DataStream<T> records, Object own, String label, Task task) {
        Object sink = LegacyKafka.sink(own);
        String kind = own.getClass().getSimpleName().replaceFirst("^$", "SinkFunction");
        List<String> names = Stream.concat(
                        target(sink), Stream.of(label).filter(name -> !name.matches("Sink|Unnamed|Print to Std.*")))
                .distinct()
                .toList();
        names = names.isEmpty() ? List.of(kind.startsWith("Print") ? "print" : kind) : names;
        DataStream<?> rows = records;
        if (sink instanceof KafkaSink) {
            rows = records.map(
                    new KafkaValues<T>(PrivateFields.read(sink, "recordSerializer"), names.get(0), task.notes()),
                    Types.STRING);
        } else if (records.getType() instanceof InternalTypeInfo<?> ofTable) {
            @SuppressWarnings("unchecked")
            DataStream<RowData> internal = (DataStream<RowData>) records;
            rows = FlinkRows.external(internal, TypeConversions.fromLogicalToDataType(ofTable.toLogicalType()));
        }
        return Output.of(rows, task.job(), names, new NotTried(NotTried.Kind.SINK, names.get(0), kind));
    }

    /** Its topic, the last part of its path, or what it prints before each record. */
    private static Stream<String> target(Object sink) {
        if (sink instanceof KafkaSink) {
            return Stream.of(PrivateFields.<Object>read(sink, "recordSerializer"))
                    .filter(KafkaDatasetFacetProvider.class::isInstance)
                    .flatMap(serializer -> ((KafkaDatasetFacetProvider) serializer).getKafkaDatasetFacet().stream())
                    .flatMap(facet ->
                            Stream.ofNullable(facet.getTopicIdentifier().getTopics()))
                    .flatMap(List::stream);
        }
        if (sink instanceof FileSink || sink.getClass().getSimpleName().equals("StreamingFileSink")) {
            return Stream.of(
                    SourceNames.ofPath(PrivateFields.read(PrivateFields.read(sink, "bucketsBuilder"), "basePath")
                            .toString()));
        }
        return sink.getClass().getSimpleName().startsWith("Print")
                ? PrivateFields.find(
                        PrivateFields.find(sink, PrintSinkOutputWriter.class)
                                .<Object>map(writer -> writer)
                                .orElse(sink),
                        String.class)
                        .filter(name -> !name.isEmpty())
                        .stream()
                : Stream.empty();
    }

    /** The program's own serialiser makes each value. */
    private static final class KafkaValues<T> extends RichMapFunction<T, String>
            implements KafkaRecordSerializationSchema.KafkaSinkContext {
        private final KafkaRecordSerializationSchema<T> serializer;

        private final String output;
        private final Notes notes;

        private final Set<String> noted = new HashSet<>();

        KafkaValues(KafkaRecordSerializationSchema<T> serializer, String output, Notes notes) {
            this.output = output;
            this.notes = notes;
            this.serializer = serializer;
        }

        @Override
        public void open(OpenContext context) throws Exception {
            serializer.open(
                    RuntimeContextInitializationContextAdapters.serializationAdapter(getRuntimeContext()), this);
        }

        @Override
        public String map(T record) {
            ProducerRecord<byte[], byte[]> written = requireNonNull(serializer.serialize(record, this, null));

            note("key", written.key() != null);
            note("topic", !written.topic().equals(output));
            note("headers", written.headers().iterator().hasNext());
            byte[] value = written.value();
            return value == null ? "" : Values.ofBytes(value);
        }

        private void note(String part, boolean isThere) {
            if (isThere && noted.add(part)) {
                notes.add(new NotTried(NotTried.Kind.BESIDE_VALUE, output, part));
            }
        }

        @Override
        public int getParallelInstanceId() {
            return 0;
        }

        @Override
        public int getNumberOfParallelInstances() {
            return 1;
        }

        @Override
        public int[] getPartitionsForTopic(String topic) {
            return new int[] {0};
        }
    }
}
