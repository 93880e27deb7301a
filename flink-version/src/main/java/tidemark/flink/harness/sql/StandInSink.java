package tidemark.flink.harness.sql;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSink;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.UniqueConstraint;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.ProviderContext;
import org.apache.flink.table.connector.sink.DataStreamSinkProvider;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.abilities.SupportsPartitioning;
import org.apache.flink.table.connector.sink.abilities.SupportsWritingMetadata;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;
import tidemark.history.NotTried;

/**
 * Takes a sink's place with its contract, so that Flink's planner and enforcers do as they do in production. Flink's own
 * connectors are asked which changes they accept. Any other is taken to keep the last row of each key, or with no key to append.
 */
public final class StandInSink implements DynamicTableSink, SupportsWritingMetadata, SupportsPartitioning {
    /**
     * What would be written.
     *
     * @param key by which a row replaces an earlier one; none if the sink holds each
     */
    public record Written(
            List<String> names,
            DataStream<org.apache.flink.types.Row> rows,
            DataType type,
            List<String> key,
            NotTried note) {
        /** Two statements may write to one table. */
        @SuppressWarnings("unchecked")
        Written plus(Written more) {
            return new Written(names, rows.union(more.rows), type, key, note);
        }
    }

    /** A row that deletes is whole. */
    private static final ChangelogMode UPSERTS = ChangelogMode.newBuilder()
            .addContainedKind(RowKind.INSERT)
            .addContainedKind(RowKind.UPDATE_AFTER)
            .addContainedKind(RowKind.DELETE)
            .build();

    private final DeclaredTable table;
    private final @Nullable DynamicTableSink real;
    private final Feeds feeds;
    private final Consumer<Written> outputs;

    StandInSink(DeclaredTable table, Feeds feeds, Consumer<Written> outputs) {
        this.table = table;
        this.feeds = feeds;
        this.outputs = outputs;
        real = table.connector().matches("(upsert-)?kafka|filesystem|print|blackhole")
                ? FactoryUtil.discoverFactory(
                                table.context().getClassLoader(), DynamicTableSinkFactory.class, table.connector())
                        .createDynamicTableSink(
                                withShippedFormats(table.withAddress()).context())
                : null;
    }

    /** Of a format, the contract needs only whether it writes a change log. */
    private static DeclaredTable withShippedFormats(DeclaredTable table) {
        return table.with(options -> {
            if (table.format().isEmpty() && table.connector().matches("kafka|filesystem")) {
                options.put("format", "json");
            }
            for (String option : DeclaredTable.FORMAT_OPTIONS) {
                String format = options.get(option);
                if (format != null && !DeclaredTable.isShipped(format)) {
                    options.keySet().removeIf(name -> name.startsWith(option.replace("format", format + ".")));
                    options.put(option, DeclaredTable.isChangeLog(format) ? "debezium-json" : "json");
                }
            }
        });
    }

    @Override
    public ChangelogMode getChangelogMode(ChangelogMode requested) {
        if (real != null) {
            return real.getChangelogMode(requested);
        }
        return primaryKey().isEmpty() ? ChangelogMode.insertOnly() : UPSERTS;
    }

    private List<String> primaryKey() {
        return table.schema().getPrimaryKey().map(UniqueConstraint::getColumns).orElse(List.of());
    }

    @Override
    public SinkRuntimeProvider getSinkRuntimeProvider(Context context) {
        NotTried note = new NotTried(
                real == null ? NotTried.Kind.SINK_CONTRACT : NotTried.Kind.SINK, table.name(), table.connector());
        boolean keepsKeys = getChangelogMode(ChangelogMode.all()).contains(RowKind.UPDATE_AFTER);
        // A row that deletes may hold its key alone.
        DataType type = DataTypes.ROW(table.schema().getColumns().stream()
                .filter(Column::isPersisted)
                .sorted(Comparator.comparing(column -> !column.isPhysical()))
                .map(field ->
                        DataTypes.FIELD(field.getName(), field.getDataType().nullable()))
                .toList());
        return new DataStreamSinkProvider() {
            @Override
            public DataStreamSink<?> consumeDataStream(ProviderContext provider, DataStream<RowData> rows) {
                // The planner works in an environment of its own, and runs nothing that is added to that.
                DataStream<RowData> ofJob =
                        new DataStream<>(feeds.lines().getExecutionEnvironment(), rows.getTransformation());
                outputs.accept(new Written(
                        table.names(),
                        FlinkRows.external(ofJob, type),
                        type,
                        keepsKeys ? primaryKey() : List.of(),
                        note));
                return rows.sinkTo(new DiscardingSink<>());
            }
        };
    }

    @Override
    public Map<String, DataType> listWritableMetadata() {
        return table.metadata();
    }

    @Override
    public void applyWritableMetadata(List<String> keys, DataType consumed) {}

    @Override
    public void applyStaticPartition(Map<String, String> partition) {}

    @Override
    public DynamicTableSink copy() {
        return this;
    }

    @Override
    public String asSummaryString() {
        return table.name();
    }
}
