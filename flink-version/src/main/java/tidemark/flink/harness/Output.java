package tidemark.flink.harness;

import java.util.List;
import java.util.Locale;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.types.DataType;
import tidemark.flink.tables.StandInSink;
import tidemark.history.Ledger;
import tidemark.history.Schema;
import tidemark.job.Job;
import tidemark.job.Mode;

/**
 * What a job emits, and how to read it as our rows.
 *
 * @param key by which a row replaces an earlier one, where rows do
 * @param hasSink whether the job says where its rows go, and so whether they may be taken back
 */
public record Output<T>(DataStream<T> stream, Schema schema, Ledger.Emits emits, List<String> key, boolean hasSink) {
    public static Output<org.apache.flink.types.Row> of(StreamTableEnvironment tables, Table table) {
        return new Output<>(
                tables.toChangelogStream(table),
                columns(table.getResolvedSchema().toSourceRowDataType()),
                Ledger.Emits.CHANGES,
                List.of(),
                false);
    }

    /** The table that the sink would hold. */
    public static Output<org.apache.flink.types.Row> of(StandInSink.Written sink) {
        return new Output<>(
                sink.rows(),
                columns(sink.type()),
                sink.key().isEmpty() ? Ledger.Emits.CHANGES : Ledger.Emits.UPSERTS,
                sink.key().stream().map(name -> name.toLowerCase(Locale.ROOT)).toList(),
                true);
    }

    /** A stream need not retract, so outside append mode each row replaces the last with its key. */
    static <T> Output<T> of(DataStream<T> stream, Job job) {
        return new Output<>(
                stream,
                OutputTypes.columns(stream.getType()),
                job.mode() == Mode.APPEND ? Ledger.Emits.CHANGES : Ledger.Emits.UPSERTS,
                job.key(),
                false);
    }

    private static Schema columns(DataType row) {
        return new Schema(OutputTypes.of("", row.getLogicalType()).parts());
    }
}
