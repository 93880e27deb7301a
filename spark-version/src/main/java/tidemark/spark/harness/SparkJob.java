package tidemark.spark.harness;

import static java.util.Objects.requireNonNull;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import tidemark.history.Description;
import tidemark.history.NotTried;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.side.Task;

/** Builds a side's job from its source file. */
public interface SparkJob {
    List<Output> outputs(Inputs inputs, Job job) throws Exception;

    /** A job with one output, whose mode is that of its settings. */
    interface Query extends SparkJob {
        Dataset<Row> define(Inputs inputs, Job job) throws IOException;

        @Override
        default List<Output> outputs(Inputs inputs, Job job) throws IOException {
            return List.of(new Output(List.of(), define(inputs, job), null, List.of()));
        }
    }

    /**
     * What a job would write to one sink.
     *
     * @param mode null if the job does not say
     */
    record Output(
            List<String> names, Dataset<Row> rows, @Nullable Mode mode, List<NotTried> notTried) {
        /** With nothing aggregated or kept for each key, a row in update mode replaces none. */
        @Nullable
        Mode effectiveMode() {
            return mode == Mode.UPDATE
                            && groupingKey().isEmpty()
                            && Plans.nodes(rows.queryExecution().analyzed()).stream()
                                    .noneMatch(node -> node.nodeName().contains("WithState"))
                    ? Mode.APPEND
                    : mode;
        }

        Optional<List<String>> groupingKey() {
            return GroupingKey.of(rows.queryExecution().analyzed());
        }
    }

    /**
     * The stream has one column, {@code value}, with a line of text in each row.
     *
     * @param notTried gains each part of the job that is left out, whichever output is compared
     * @param sources gains each that the job asks for
     * @param resources gains what must stay until the job is no longer needed
     */
    record Inputs(
            Task task,
            Dataset<Row> lines,
            Map<String, Dataset<Row>> tables,
            List<NotTried> notTried,
            List<Description.Source> sources,
            List<AutoCloseable> resources) {
        public Dataset<Row> table(String name) {
            return requireNonNull(tables.get(name), name);
        }

        /** A query may scan the lines more than once, which Spark's own count would take for more lines. */
        public Dataset<Row> countedLines() {
            return lines.observe(StepReports.READ, count(lit(1)));
        }
    }
}
