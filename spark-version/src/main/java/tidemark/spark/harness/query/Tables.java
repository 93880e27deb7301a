package tidemark.spark.harness.query;

import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.plans.logical.EventTimeWatermark;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Source;
import tidemark.job.StreamInput;
import tidemark.spark.harness.Plans;
import tidemark.spark.harness.SparkJob;
import tidemark.spark.harness.StepLines;
import tidemark.usercode.Mistake;

/** A folder's inputs as Spark's tables, each stream with its watermark. */
record Tables(Job job, Map<String, Dataset<Row>> byName) {
    static Tables of(SparkJob.Inputs inputs, Job job) {
        Map<String, Dataset<Row>> tables = new TreeMap<>(inputs.tables());
        Dataset<Row> lines = inputs.countedLines();
        for (StreamInput input : job.inputs()) {
            Dataset<Row> rows = StepLines.typed(lines, input);
            Dataset<Row> timed = input.time() == null || input.delay() == null
                    ? rows
                    : rows.withWatermark(
                            "`" + input.time().replace("`", "``") + "`",
                            input.delay().toMillis() + " milliseconds");
            // The optimizer pushes no filter through an observation, so every record moves the watermark.
            tables.put(input.name(), job.clock() == Clock.SHARED ? timed.observe(input.name(), count(lit(1))) : timed);
        }
        return new Tables(job, tables);
    }

    /** Refuses a query whose watermarks are not the inputs' own. */
    Dataset<Row> checked(Dataset<Row> output, Source source) {
        Set<Object> others = Collections.newSetFromMap(new IdentityHashMap<>());
        watermarks(output).forEach(others::add);
        if (!output.isStreaming()) {
            throw job.readsNoStream();
        }
        byName.values().stream().flatMap(Tables::watermarks).forEach(others::remove);
        if (!others.isEmpty()) {
            throw Mistake.ownWatermark(source);
        }
        return output;
    }

    private static Stream<Object> watermarks(Dataset<Row> query) {
        return Plans.nodes(query.queryExecution().analyzed()).stream()
                .filter(EventTimeWatermark.class::isInstance)
                .map(node -> Plans.identity((EventTimeWatermark) node));
    }
}
