package tidemark.spark.harness;

import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import tidemark.history.Change;
import tidemark.rows.Schema;
import tidemark.side.Journal;

/** Stands between a job and its sink, and notes in the journal each row that passes. */
record Tap(Journal journal, Schema schema, ZoneId zone, boolean streaming) implements MapPartitionsFunction<Row, Row> {
    /** A stream reports under each batch's id, and a batch query under the drain's step. */
    static Dataset<Row> on(Dataset<Row> output, Journal journal) {
        ZoneId zone = ZoneId.of(output.sparkSession().conf().get(SparkSessions.ZONE));
        return output.mapPartitions(
                new Tap(journal, SparkRows.schema(output.schema()), zone, output.isStreaming()),
                Encoders.row(output.schema()));
    }

    /** The id of the batch that this task is part of. */
    static int batch() {
        return Integer.parseInt(TaskContext.get().getLocalProperty("streaming.sql.batchId"));
    }

    @Override
    public Iterator<Row> call(Iterator<Row> partition) throws IOException {
        TaskContext task = TaskContext.get();
        int step = streaming ? batch() : Change.DRAIN;
        List<Row> rows = new ArrayList<>();
        partition.forEachRemaining(rows::add);
        journal.write(
                step,
                task.partitionId(),
                schema,
                rows.stream()
                        .map(row -> new Change(step, true, SparkRows.row(schema, row, zone)))
                        .toList());
        return rows.iterator();
    }
}
