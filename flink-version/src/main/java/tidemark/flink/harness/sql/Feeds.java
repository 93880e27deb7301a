package tidemark.flink.harness.sql;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;
import tidemark.flink.harness.clock.EventTime;
import tidemark.flink.harness.clock.StepClock;
import tidemark.job.StreamInput;
import tidemark.rows.Schema;
import tidemark.side.Task;

/** Where a job's inputs come from: the lines of each step with their clock, and the run folder's static tables.
 *
 * @param bounded whether the lines are those of all the steps, for a batch query
 */
public record Feeds(Task task, DataStream<String> lines, StepClock clock, boolean bounded) {
    /** For a program, which builds its job in an environment of its own. */
    public Feeds in(StreamExecutionEnvironment streams) {
        return new Feeds(task, new DataStream<>(streams, lines.getTransformation()), clock, bounded);
    }

    /** The inputs that have columns, by name. */
    public Map<String, Schema> schemas() {
        Map<String, Schema> schemas = new TreeMap<>(task.job().tables());
        task.job().inputs().forEach(stream -> schemas.put(stream.name(), stream.schema()));
        return schemas;
    }

    Optional<StreamInput> stream(String name) {
        return task.job().inputs().stream()
                .filter(stream -> stream.name().equals(name))
                .findFirst();
    }

    StaticTable table(String name, Projection projection) {
        return new StaticTable(task.layout().table(name).toUri(), projection);
    }

    /** The columns of an input that the job does not declare. */
    DataType rowType(String name) {
        return FlinkRows.type(
                requireNonNull(schemas().get(name)),
                stream(name).map(StreamInput::time).orElse(null));
    }

    /** Each input for a DataStream job, as rows whose fields have names. */
    public Map<String, DataStream<org.apache.flink.types.Row>> dataStreams() {
        Map<String, DataStream<org.apache.flink.types.Row>> all = new TreeMap<>();
        schemas().forEach((name, schema) -> {
            DataType type = rowType(name);
            Projection whole = new Projection(
                    schema,
                    schema.names(),
                    (RowType) type.getLogicalType(),
                    task.job().zone());
            DataStream<RowData> rows = stream(name)
                    .<DataStream<RowData>>map(input -> clock.source(
                            lines, name, whole.reader(), InternalTypeInfo.of(whole.wanted()), eventTime(input)))
                    .orElseGet(() -> table(name, whole).stream(lines));
            all.put(name, FlinkRows.external(rows, type));
        });
        return all;
    }

    private static @Nullable EventTime<RowData> eventTime(StreamInput input) {
        return input.delay() == null
                ? null
                : EventTime.of(WatermarkStrategy.forBoundedOutOfOrderness(input.delay()), requireNonNull(input.time()));
    }
}
