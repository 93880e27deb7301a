package tidemark.spark.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.CollectMetrics;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import scala.Option;
import tidemark.history.Description;
import tidemark.history.NotTried;
import tidemark.io.Fingerprint;
import tidemark.job.Job;
import tidemark.job.OutputSettings;
import tidemark.program.WorkingFolder;
import tidemark.side.Task;

/**
 * A job that is built, on lines that are no run's yet. To build a program may take seconds, so each of its outputs, and each
 * trial of a shrink or a hunt, binds the same one to its own steps.
 *
 * @param identity all that the job was built from
 */
record Definition(
        List<Object> identity,
        SparkSession session,
        List<SparkJob.Output> outputs,
        List<NotTried> notTried,
        List<Description.Source> sources,
        List<AutoCloseable> resources) {
    /** The place of that field in a {@link CTERelationRef}. */
    private static final int IS_STREAMING = 3;

    static List<Object> identity(Task task) throws IOException {
        Map<String, String> settings = new HashMap<>(task.job().settings());
        settings.keySet().removeAll(List.of(OutputSettings.SETTING, "key", "mode"));
        Job job = task.job();
        List<Object> all = new ArrayList<>(List.of(
                task.side(),
                settings,
                job.surroundings(),
                task.source().fingerprint(),
                task.source().file()));
        all.add(task.side().isProgram() ? WorkingFolder.lastChanges(job.surroundings(), job.streams()) : "");
        for (String table : task.job().tables().keySet()) {
            all.add(Fingerprint.of(task.layout().table(table)));
        }
        return all;
    }

    static Definition of(SparkSession spark, Task task, List<Object> identity) throws Exception {
        // An earlier job may have cached a file that has changed since.
        spark.catalog().clearCache();
        SparkSession session = SparkSessions.of(spark, task);
        Map<String, Dataset<Row>> tables = new HashMap<>();
        task.layout().readTables(task.job()).forEach((name, rows) -> tables.put(name, SparkRows.table(session, rows)));
        Dataset<Row> lines = session.readStream().text(PlainFileSystem.location(Files.createTempDirectory("lines")));
        SparkJob.Inputs inputs = new SparkJob.Inputs(
                task, lines, tables, new CopyOnWriteArrayList<>(), new CopyOnWriteArrayList<>(), new ArrayList<>());
        Definition job = new Definition(
                identity, session, new ArrayList<>(), inputs.notTried(), inputs.sources(), inputs.resources());
        try {
            job.outputs.addAll(task.runner(SparkJob.class).outputs(inputs, task.job()));
            SparkSessions.settle(session, job.notTried);
            return job;
        } catch (Exception failure) {
            job.sources.forEach(task.notes()::add);
            job.close();
            throw failure;
        }
    }

    /** An output on other lines, a stream or not. Each place that reads them keeps its own column. */
    Dataset<Row> bound(SparkJob.Output output, Dataset<Row> lines) {
        LogicalPlan other = lines.queryExecution().analyzed();
        long scans = Plans.nodes(output.rows().queryExecution().analyzed()).stream()
                .filter(node -> node.isStreaming() && node.children().isEmpty())
                .count();
        return Plans.replace(output.rows(), node -> {
            if (other.isStreaming()
                    && scans == 1
                    && node instanceof CollectMetrics count
                    && count.name().equals(StepReports.READ)) {
                // Spark's own count is right, and costs nothing.
                return count.child();
            }
            if (!node.isStreaming() || node.children().nonEmpty()) {
                return node;
            }
            if (node instanceof CTERelationRef) {
                // It only points at its WITH clause, which holds the source.
                return node.makeCopy(IntStream.range(0, node.productArity())
                        .mapToObj(at -> at == IS_STREAMING ? (Object) other.isStreaming() : node.productElement(at))
                        .toArray());
            }
            if (other.isStreaming()) {
                Object source = other.productElement(0);
                return node.makeCopy(IntStream.range(0, node.productArity())
                        .mapToObj(at -> at == 0 ? source : node.productElement(at))
                        .toArray());
            }
            Attribute column = node.output().head();
            NamedExpression value = new Alias(
                    other.output().head(),
                    column.name(),
                    column.exprId(),
                    column.qualifier(),
                    Option.empty(),
                    column.qualifier());
            return new Project(Plans.seq(List.of(value)), other);
        });
    }

    void close() throws Exception {
        for (AutoCloseable resource : resources) {
            resource.close();
        }
    }
}
