package tidemark.spark.harness.query;

import java.io.IOException;
import java.util.TreeMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import tidemark.job.Job;
import tidemark.job.Source;
import tidemark.spark.harness.SparkJob;

/** A user's Spark job in Java. */
public final class JavaSide implements SparkJob.Query {
    @Override
    public Dataset<Row> define(Inputs inputs, Job job) throws IOException {
        Source source = job.source(inputs.task().side());
        Tables tables = Tables.of(inputs, job);
        Dataset<?> output = inputs.task().compiled().define(source, new TreeMap<>(tables.byName()), Dataset.class);
        return tables.checked(output.toDF(), source);
    }
}
