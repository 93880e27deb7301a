package tidemark.flink.table;

import static org.apache.flink.table.api.Expressions.sourceWatermark;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.transformations.PhysicalTransformation;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import tidemark.flink.records.BoroughResult;
import tidemark.flink.records.LogEvent;
import tidemark.flink.records.TripEvent;
import tidemark.flink.records.WindowResult;

/** The way from a stream into a table, and from a table back to the stream that the sinks take. */
public final class Tables {
    private final StreamTableEnvironment environment;

    public Tables(StreamExecutionEnvironment streams) {
        environment = StreamTableEnvironment.create(streams);
        environment.getConfig().setLocalTimeZone(ZoneId.of("UTC"));
    }

    /** Adds the column {@code rowtime}, with the stream's own timestamps and watermark. */
    Table withSourceWatermark(DataStream<LogEvent> requests) {
        return environment.fromDataStream(
                requests,
                Schema.newBuilder()
                        .columnByMetadata("rowtime", DataTypes.TIMESTAMP_LTZ(3))
                        .watermark("rowtime", sourceWatermark())
                        .build());
    }

    /** Adds the column {@code arrival}: a lookup join needs a processing time. */
    Table withArrivalTime(DataStream<TripEvent> trips) {
        return environment.fromDataStream(
                trips,
                Schema.newBuilder().columnByExpression("arrival", "PROCTIME()").build());
    }

    void name(String name, Table table) {
        environment.createTemporaryView(name, table);
    }

    void name(String name, TableDescriptor table) {
        environment.createTemporaryTable(name, table);
    }

    Table query(String sql) {
        return environment.sqlQuery(sql);
    }

    static String interval(Duration time) {
        return String.format(
                Locale.ROOT,
                "INTERVAL '%d %d:%d:%d.%03d' DAY(3) TO SECOND(3)",
                time.toDays(),
                time.toHoursPart(),
                time.toMinutesPart(),
                time.toSecondsPart(),
                time.toMillisPart());
    }

    public DataStream<WindowResult> windows(Table table) {
        boolean hasStep = table.getResolvedSchema().getColumn("step").isPresent();
        return newRows(table)
                .map(row -> new WindowResult(
                        hasStep ? row.<Integer>getFieldAs("step") : 0,
                        row.<LocalDateTime>getFieldAs("window_start")
                                .toInstant(ZoneOffset.UTC)
                                .toEpochMilli(),
                        row.<LocalDateTime>getFieldAs("window_end")
                                .toInstant(ZoneOffset.UTC)
                                .toEpochMilli(),
                        row.getFieldAs("endpoint"),
                        row.<Long>getFieldAs("requests"),
                        row.<Long>getFieldAs("errors"),
                        row.<Double>getFieldAs("error_rate"),
                        row.getFieldAs("p95_ms")));
    }

    public DataStream<BoroughResult> boroughs(Table table) {
        return newRows(table)
                .map(row -> new BoroughResult(
                        row.<Integer>getFieldAs("step"),
                        row.getFieldAs("borough"),
                        row.<Long>getFieldAs("trips"),
                        row.getFieldAs("revenue")));
    }

    /**
     * The planner gives its operators no stable ids, and a restore finds state by id. Its own option for them makes
     * ids that collide, so they are numbered here.
     */
    private DataStream<Row> newRows(Table table) {
        DataStream<Row> changelog = environment.toChangelogStream(table);
        int number = 0;
        for (Transformation<?> step : changelog.getTransformation().getTransitivePredecessors()) {
            if (step instanceof PhysicalTransformation && step.getUid() == null) {
                step.setUid("table-" + number++);
            }
        }
        return changelog.filter(row -> row.getKind() != RowKind.UPDATE_BEFORE);
    }
}
