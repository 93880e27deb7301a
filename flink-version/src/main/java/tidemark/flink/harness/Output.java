package tidemark.flink.harness;

import java.util.List;
import java.util.Locale;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.types.DataType;
import org.jspecify.annotations.Nullable;
import tidemark.flink.harness.sql.StandInSink;
import tidemark.history.HistoryBuilder;
import tidemark.history.NotTried;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.rows.Schema;

/**
 * What a job emits to one sink, and how to read it as our rows.
 *
 * @param key by which a row replaces an earlier one, where rows do
 * @param names by which it may pair with another side's
 * @param sink the note that it was not opened; null if the job does not say where its rows go
 * @param hasContract whether that sink has told the planner which changes it accepts
 */
public record Output<T>(
        DataStream<T> stream,
        Schema schema,
        HistoryBuilder.Emits emits,
        List<String> key,
        List<String> names,
        @Nullable NotTried sink,
        boolean hasContract) {
    public static Output<org.apache.flink.types.Row> of(StreamTableEnvironment tables, Table table) {
        return new Output<>(
                tables.toChangelogStream(table),
                columns(table.getResolvedSchema().toSourceRowDataType()),
                HistoryBuilder.Emits.CHANGES,
                List.of(),
                List.of(),
                null,
                false);
    }

    /** The table that the sink would hold. */
    public static Output<org.apache.flink.types.Row> of(StandInSink.Written sink) {
        return new Output<>(
                sink.rows(),
                columns(sink.type()),
                sink.key().isEmpty() ? HistoryBuilder.Emits.CHANGES : HistoryBuilder.Emits.LATEST,
                sink.key().stream().map(name -> name.toLowerCase(Locale.ROOT)).toList(),
                sink.names(),
                sink.note(),
                true);
    }

    /** A stream need not retract, so outside append mode each row replaces the last with its key. */
    public static <T> Output<T> of(DataStream<T> stream, Job job, List<String> names, @Nullable NotTried sink) {
        return new Output<>(
                stream,
                OutputTypes.columns(stream.getType()),
                job.mode() == Mode.APPEND ? HistoryBuilder.Emits.CHANGES : HistoryBuilder.Emits.LATEST,
                job.key(),
                names,
                sink,
                false);
    }

    Output<T> in(StreamExecutionEnvironment streams) {
        return new Output<>(
                new DataStream<>(streams, stream.getTransformation()), schema, emits, key, names, sink, hasContract);
    }

    private static Schema columns(DataType row) {
        return new Schema(OutputTypes.of("", row.getLogicalType()).parts());
    }
}
