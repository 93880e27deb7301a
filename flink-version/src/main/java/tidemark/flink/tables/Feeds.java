package tidemark.flink.tables;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.conversion.DataStructureConverter;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.runtime.typeutils.ExternalTypeInfo;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;
import tidemark.flink.steps.StepClock;
import tidemark.folder.FolderJob;
import tidemark.history.Schema;
import tidemark.side.Task;

/** Where a job's inputs come from: the lines of each step with their clock, and the run folder's static tables. */
public record Feeds(Task task, DataStream<String> lines, StepClock clock) {
    /** The inputs that have columns, by name. */
    public Map<String, Schema> schemas() {
        Map<String, Schema> schemas = new TreeMap<>(task.job().tables());
        streams().forEach(stream -> schemas.put(stream.name(), stream.schema()));
        return schemas;
    }

    Optional<FolderJob.Timed> stream(String name) {
        return streams().stream().filter(stream -> stream.name().equals(name)).findFirst();
    }

    private List<FolderJob.Timed> streams() {
        return task.job() instanceof FolderJob folder ? folder.inputs() : List.of();
    }

    StaticTable table(String name, Projection projection) {
        return new StaticTable(task.layout().table(name).toUri(), projection);
    }

    /** With no strategy of a script's, the native clock takes DataStream's usual one. */
    DataStream<RowData> rows(
            String name, Projection projection, @Nullable WatermarkStrategy<RowData> strategy, ZoneId zone) {
        FolderJob.Timed stream = stream(name).orElse(null);
        if (stream == null) {
            return table(name, projection).stream(lines);
        }
        return clock.ofInput(
                lines,
                streams(),
                streams().indexOf(stream),
                zone,
                projection.parser(),
                InternalTypeInfo.of(projection.wanted()),
                strategy != null ? strategy : WatermarkStrategy.forBoundedOutOfOrderness(stream.delay()));
    }

    /** Each input for a DataStream job, as rows whose fields have names. */
    public Map<String, DataStream<org.apache.flink.types.Row>> dataStreams() {
        Map<String, DataStream<org.apache.flink.types.Row>> all = new TreeMap<>();
        schemas().forEach((name, schema) -> {
            DataType type = FlinkRows.type(schema);
            Projection whole = new Projection(
                    schema,
                    schema.names(),
                    (RowType) type.getLogicalType(),
                    task.job().zone());
            all.put(
                    name,
                    rows(name, whole, null, ZoneOffset.UTC)
                            .map(new External(type), ExternalTypeInfo.of(type))
                            .forceNonParallel());
        });
        return all;
    }

    private static final class External extends RichMapFunction<RowData, org.apache.flink.types.Row> {
        private final DataStructureConverter<Object, Object> converter;

        External(DataType type) {
            converter = DataStructureConverters.getConverter(type);
        }

        @Override
        public void open(OpenContext context) {
            converter.open(getRuntimeContext().getUserCodeClassLoader());
        }

        @Override
        public org.apache.flink.types.Row map(RowData row) {
            return (org.apache.flink.types.Row) converter.toExternal(row);
        }
    }
}
