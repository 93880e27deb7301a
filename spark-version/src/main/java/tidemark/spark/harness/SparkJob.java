package tidemark.spark.harness;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import tidemark.job.Job;

/** A job's code for Spark. The harness brings the source and the sink, and with the sink the output mode. */
public interface SparkJob<J extends Job> {
    Dataset<Row> define(Inputs inputs, J job);

    /** The stream has one column, {@code value}, with a line of text in each row. */
    record Inputs(Dataset<Row> lines, Map<String, Dataset<Row>> tables) {
        public Dataset<Row> table(String name) {
            return requireNonNull(tables.get(name), name);
        }
    }
}
