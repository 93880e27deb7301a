package tidemark.spark.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import tidemark.history.Description;
import tidemark.io.Disk;
import tidemark.side.Deployment;
import tidemark.side.Engine;
import tidemark.side.Journal;
import tidemark.side.Task;

/** A Spark session set up to run one batch for each step, the same way on every machine. */
public final class SparkEngine implements Engine {
    private static final String LOOPBACK = "127.0.0.1";

    private final SparkSession spark;
    private @Nullable Definition latest;

    private SparkEngine(SparkConf conf) {
        conf.setIfMissing("spark.app.name", "tidemark")
                .setIfMissing("spark.ui.enabled", "false")
                .setIfMissing("spark.sql.ui.explainMode", "simple")

                // With a class loader for each query, every run would compile its generated code afresh.
                .setIfMissing("spark.sql.artifact.isolation.enabled", "false")

                // A program may ask for a session with Hive, and must reach no metastore.
                .set("spark.sql.catalogImplementation", "in-memory")
                // A script reads its inputs, and no path of its own.
                .set("spark.sql.runSQLOnFiles", "false")
                .set("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS")
                // An idle step is an empty file. With Spark's own empty batches off, the batch id is the step.
                .set("spark.sql.streaming.noDataMicroBatches.enabled", "false")
                .set("spark.sql.streaming.pollingDelay", "50ms")
                // These keep the cost of a batch from growing with the number of those before it.
                .set("spark.sql.streaming.minBatchesToRetain", "40")
                .set("spark.sql.streaming.stateStore.maintenanceInterval", "5s")
                .set("spark.sql.streaming.fileSource.log.cleanupDelay", "1s")
                .set("spark.sql.streaming.fileSink.log.cleanupDelay", "1s")
                .set("spark.sql.streaming.checkpointFileManagerClass", checkpointManager())
                .set("spark.hadoop.fs.file.impl", PlainFileSystem.class.getName());
        if (conf.get("spark.master").matches("local.*|spark://(localhost|127\\.0\\.0\\.1):\\d+")) {
            conf.setIfMissing("spark.driver.host", LOOPBACK).setIfMissing("spark.driver.bindAddress", LOOPBACK);
        }
        spark = SparkSession.builder().config(conf).getOrCreate();
    }

    public static SparkEngine deployed(Deployment deployment) throws IOException {
        String width = Integer.toString(deployment.parallelism());
        // As spark-submit does, so that a program finds it set.
        System.setProperty("spark.sql.shuffle.partitions", width);
        SparkConf conf = new SparkConf();
        if (deployment.cluster() == null) {
            SparkEngine engine = new SparkEngine(conf.setMaster("local[" + width + "]"));
            forgetDefaults(engine.spark.sparkContext().hadoopConfiguration());
            return engine;
        }
        return new SparkEngine(conf.setMaster(deployment.cluster())
                .set("spark.jars", Deployment.jobJar().toUri().toString())
                .setIfMissing("spark.cores.max", width));
    }

    /** Spark copies and compresses Hadoop's thousand default settings several times in each batch. Local files need few. */
    private static void forgetDefaults(Configuration hadoop) throws IOException {
        // The first use of a file system loads them all again.
        FileSystem.getLocal(hadoop);
        for (Map.Entry<String, String> setting : hadoop) {
            String name = setting.getKey();
            boolean needed = name.endsWith(".impl") || name.equals("hadoop.tmp.dir");
            if (!needed && Arrays.toString(hadoop.getPropertySources(name)).endsWith("-default.xml]")) {
                hadoop.unset(name);
            }
        }
    }

    /** The default manager goes round {@link PlainFileSystem}, and forks a process for each file. */
    private static String checkpointManager() {
        boolean beforeItMoved =
                org.apache.spark.package$.MODULE$.SPARK_VERSION().matches("(3|4\\.0)\\..*");
        return "org.apache.spark.sql.execution.streaming." + (beforeItMoved ? "" : "checkpointing.")
                + "FileSystemBasedCheckpointFileManager";
    }

    @Override
    public String version() {
        return spark.version();
    }

    @Override
    public Run start(Task task, Consumer<Path> repaired) throws Exception {

        return new SparkRun(wiring(task), repaired);
    }

    private Wiring wiring(Task task) throws Exception {
        List<Object> identity = Definition.identity(task);
        if (latest != null && !latest.identity().equals(identity)) {
            latest.close();
            latest = null;
        }
        if (latest == null) {
            latest = Definition.of(spark, task, identity);
        }
        SparkSession.setActiveSession(latest.session());
        return new Wiring(latest, task);
    }

    @Override
    public List<Description.Output> describe(Task task) throws Exception {
        Definition job = wiring(task).job();
        job.sources().forEach(task.notes()::add);
        return job.outputs().stream().map(SparkEngine::describe).toList();
    }

    private static Description.Output describe(SparkJob.Output output) {
        return new Description.Output(
                output.names(),
                Objects.toString(output.effectiveMode(), ""),
                output.groupingKey().orElse(List.of()),
                SparkRows.schema(output.rows().schema()));
    }

    /** A drain reads all the state, and only from a copy. */
    @Override
    public void checkCheckpoint(Task task) throws Exception {
        SparkCheckpoint checkpoint = new SparkCheckpoint(task);
        checkpoint.check();
        Path scratch = task.scratch();
        try {
            if (checkpoint.stepsCommitted() > 0) {
                Wiring wiring = wiring(task);
                wiring.drain(
                        wiring.stream(), new Journal(scratch.resolve("rows").toUri()), scratch.resolve("state"));
            }
        } finally {
            Disk.delete(scratch);
        }
    }

    @Override
    public void close() {
        spark.stop();
    }
}
