package tidemark.flink.harness.sql;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DelegatingConfiguration;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.transformations.SourceTransformation;
import org.apache.flink.streaming.connectors.kafka.table.KafkaDynamicSource;
import org.apache.flink.streaming.connectors.kafka.table.KafkaDynamicTableFactory;
import org.apache.flink.streaming.connectors.kafka.table.UpsertKafkaDynamicTableFactory;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.format.DecodingFormat;
import org.apache.flink.table.connector.format.ProjectableDecodingFormat;
import org.apache.flink.table.connector.source.DataStreamScanProvider;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DeserializationFormatFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.utils.DataTypeUtils;
import org.jspecify.annotations.Nullable;
import tidemark.flink.harness.connectors.RawReader;
import tidemark.program.PrivateFields;

/** A declared table's own way of reading a record, which Flink's factories make of its options, and check. */
sealed interface TableFormat {
    /**
     * Reads the columns that a query needs.
     *
     * @param places of those columns in the rows that the deserialiser makes
     */
    @SuppressWarnings("ArrayRecordComponent") // None is ever compared.
    record Decoder(RawReader<RowData> reader, int[] places) implements Serializable {}

    ChangelogMode changes();

    Map<String, DataType> metadata();

    /**
     * Makes the reader for a query.
     *
     * @param columns the places of the physical ones that are read
     * @param keyed whether it is for a topic's records. A file's lines have no key, so there every column is in the value
     */
    Decoder decoder(DynamicTableSource.Context context, int[] columns, List<String> metadata, boolean keyed);

    /** Null for a table whose format is not here, or that has columns which lie outside its records. */
    static @Nullable TableFormat of(DeclaredTable table) {
        boolean shipped = !table.format().isEmpty()
                && DeclaredTable.FORMAT_OPTIONS.stream()
                        .flatMap(option -> Stream.ofNullable(table.options().get(option)))
                        .allMatch(DeclaredTable::isShipped);
        if (shipped && table.isKafka()) {
            return new OfKafka(table.withAddress());
        }
        boolean inRecords = !table.context().getCatalogTable().isPartitioned()
                && table.metadata().isEmpty();
        return shipped && inRecords ? new OfValues(table) : null;
    }

    /** Kafka's connector decodes every column, whichever the query reads. */
    record OfKafka(DeclaredTable table) implements TableFormat {
        @Override
        public ChangelogMode changes() {
            return source(table).getChangelogMode();
        }

        @Override
        public Map<String, DataType> metadata() {
            return source(table).listReadableMetadata();
        }

        @Override
        public Decoder decoder(
                DynamicTableSource.Context context, int[] columns, List<String> metadata, boolean keyed) {
            KafkaDynamicSource source = source(keyed ? table : keyless());
            DataType physical = table.context().getPhysicalRowDataType();
            Map<String, DataType> types = source.listReadableMetadata();
            source.applyReadableMetadata(
                    metadata,
                    DataTypeUtils.appendRowFields(
                            physical,
                            metadata.stream()
                                    .map(key -> DataTypes.FIELD("$" + key, types.get(key)))
                                    .toList()));
            StreamExecutionEnvironment unused = new StreamExecutionEnvironment();
            SourceTransformation<?, ?, ?> stage = (SourceTransformation<?, ?, ?>)
                    ((DataStreamScanProvider) source.getScanRuntimeProvider((ScanTableSource.ScanContext) context))
                            .produceDataStream(name -> Optional.empty(), unused)
                            .getTransformation();
            int width = physical.getChildren().size();
            return new Decoder(
                    new RawReader<>(
                            PrivateFields.read(stage.getSource(), "deserializationSchema"),
                            table.options().getOrDefault("topic", table.name()).replaceFirst(";.*", "")),
                    IntStream.concat(IntStream.of(columns), IntStream.range(width, width + metadata.size()))
                            .toArray());
        }

        private DeclaredTable keyless() {
            return table.withoutKey().with(options -> {
                options.put("connector", "kafka");
                options.keySet().removeIf(name -> name.matches("key\\..*|value\\.fields-include|sink\\..*"));
            });
        }

        private static KafkaDynamicSource source(DeclaredTable table) {
            DynamicTableSourceFactory factory = table.connector().equals("kafka")
                    ? new KafkaDynamicTableFactory()
                    : new UpsertKafkaDynamicTableFactory();
            return (KafkaDynamicSource) factory.createDynamicTableSource(table.context());
        }
    }

    /** Any other connector hands its format one value at a time. That of files decodes only the columns that are read. */
    record OfValues(DeclaredTable table) implements TableFormat {
        @Override
        public ChangelogMode changes() {
            return format().getChangelogMode();
        }

        @Override
        public Map<String, DataType> metadata() {
            return Map.of();
        }

        @Override
        public Decoder decoder(
                DynamicTableSource.Context context, int[] columns, List<String> metadata, boolean keyed) {
            DataType physical = table.context().getPhysicalRowDataType();
            DecodingFormat<DeserializationSchema<RowData>> format = format();
            if (table.connector().equals("filesystem")
                    && format instanceof ProjectableDecodingFormat<DeserializationSchema<RowData>> projectable) {
                int[][] paths =
                        org.apache.flink.table.connector.Projection.of(columns).toNestedIndexes();
                return decoder(
                        projectable.createRuntimeDecoder(context, physical, paths),
                        IntStream.range(0, columns.length).toArray());
            }
            return decoder(format.createRuntimeDecoder(context, physical), columns);
        }

        private Decoder decoder(DeserializationSchema<RowData> values, int[] places) {
            return new Decoder(
                    new RawReader<>(KafkaRecordDeserializationSchema.valueOnly(values), table.name()), places);
        }

        private DecodingFormat<DeserializationSchema<RowData>> format() {
            String prefix = (table.options().containsKey("format") ? "" : "value.") + table.format() + ".";
            return FactoryUtil.discoverFactory(
                            table.context().getClassLoader(), DeserializationFormatFactory.class, table.format())
                    .createDecodingFormat(
                            table.context(),
                            new DelegatingConfiguration(Configuration.fromMap(table.options()), prefix));
        }
    }
}
