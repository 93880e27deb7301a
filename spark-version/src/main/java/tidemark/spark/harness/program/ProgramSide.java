package tidemark.spark.harness.program;

import static tidemark.program.Interception.PROCEED;

import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.PairRDDFunctions;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.classic.DataFrameReader;
import org.apache.spark.sql.classic.DataFrameWriter;
import org.apache.spark.sql.classic.DataFrameWriterV2;
import org.apache.spark.sql.classic.DataStreamReader;
import org.apache.spark.sql.classic.DataStreamWriter;
import org.apache.spark.sql.classic.StreamingQueryManager;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;
import tidemark.collections.Lists;
import tidemark.errors.Refusal;
import tidemark.history.NotTried;
import tidemark.job.Job;
import tidemark.job.Source;
import tidemark.program.Interception;
import tidemark.program.ProgramRun;
import tidemark.program.SourceNames;
import tidemark.program.WorkingFolder;
import tidemark.spark.harness.Plans;
import tidemark.spark.harness.SparkJob;
import tidemark.spark.harness.SparkSessions;
import tidemark.usercode.Statement;

/** A user's whole Spark program. It runs until it waits for its queries, on a session that is already there. */
public final class ProgramSide implements SparkJob {
    /** Queries, and the statements that stay within the session. Any other may change a catalog or its tables. */
    private static final Pattern STAYS_IN_SESSION =
            Pattern.compile("(?is)(?!.*\\b(INSERT\\s+(INTO|OVERWRITE)|MERGE\\s+INTO|DELETE\\s+FROM)\\b)[\\s(]*"
                    + "(SELECT|WITH|VALUES|TABLE|FROM|SET|RESET|SHOW|DESC\\w*|EXPLAIN|DECLARE|(UN)?CACHE|DROP\\s+VIEW"
                    + "|CREATE\\s+(OR\\s+REPLACE\\s+)?(GLOBAL\\s+)?TEMP\\w*\\s+(VIEW|FUNCTION))\\b.*");

    /** A view of a data source, or a function from a jar. */
    private static final Pattern OPENS_SOURCE = Pattern.compile("(?is)\\s*CREATE\\b(?!.*\\bSELECT\\b).*\\bUSING\\b.*");

    private final ProgramRun run = new ProgramRun();
    private @Nullable Python python;
    private final Sinks sinks = new Sinks(run, this::waits);

    @Override
    public List<Output> outputs(Inputs inputs, Job job) throws Exception {
        Source source = job.source(inputs.task().side());
        SparkSession spark = inputs.lines().sparkSession();
        spark.conf().unset(SparkSessions.INSTANTS);
        inputs.tables().forEach((name, table) -> table.createOrReplaceTempView(name));
        WorkingFolder.fill(job, inputs.task().layout());
        source.text()
                .lines()
                .filter(line -> line.strip().startsWith(Source.SKIPPED))
                .map(line -> line.strip().substring(Source.SKIPPED.length()).replaceFirst("\\s.*", ""))
                .forEach(magic -> inputs.notTried().add(new NotTried(NotTried.Kind.MAGIC, magic)));
        ProgramRun.Main main;
        if (source.isPython()) {
            python = new Python(
                    source, WorkingFolder.copyOf(source, job.surroundings(), job.streams()), job.zone(), spark, run);
            inputs.resources().add(python);
            main = python::start;
        } else {
            main = ProgramRun.mainOf(source);
        }
        SparkSession.setDefaultSession(spark);
        try {
            run.run(withoutDStreams(calls(inputs, job)), main);
        } catch (ProgramRun.Stuck stuck) {
            throw python == null ? stuck : python.whereItIs(stuck);
        }
        if (sinks.outputs().isEmpty()) {
            throw new Refusal("it starts no stream. A streaming query ends in writeStream and start()");
        }
        run.cutShortAt().ifPresent(call -> inputs.notTried().add(new NotTried(NotTried.Kind.CUT_SHORT, call)));
        job.requireZone(spark.conf().get(SparkSessions.ZONE));
        source.placeAfter(sinks.outputs().size(), "\\.writeStream\\b")
                .ifPresent(place -> inputs.notTried().add(new NotTried(NotTried.Kind.LATER_JOB, place)));
        return sinks.outputs();
    }

    /** Python would take an error for an exception, and might catch it. So its thread stays where it is. */
    private Error waits() {
        Error unwinding = run.waits();
        if (python != null) {
            python.awaitClose();
        }
        return unwinding;
    }

    private Interception calls(Inputs inputs, Job job) {
        SourceNames names = new SourceNames(job, inputs.sources()::add, inputs.notTried()::add);
        StreamSources streams = new StreamSources(inputs.countedLines(), job, names, inputs.notTried());
        StaticSources tables = new StaticSources(inputs, job, names);
        SparkSession spark = inputs.lines().sparkSession();
        Interception.Handler ends = call -> {
            throw waits();
        };
        return new Interception()
                .on(
                        DataStreamReader.class,
                        "load",
                        call -> streams.read(ReaderSettings.of(call.target()).at(call.first(String.class))))
                .on(
                        DataStreamReader.class,
                        "table",
                        call -> streams.read(ReaderSettings.of(call.target()).ofTable(call.argument(0))))
                .on(
                        DataFrameReader.class,
                        "load",
                        call -> call.first(Seq.class).isPresent()
                                ? read(
                                        tables,
                                        ReaderSettings.of(call.target()),
                                        Plans.list(call.<Seq<String>>argument(0)))
                                : PROCEED)
                .on(
                        DataFrameReader.class,
                        "jdbc",
                        call -> read(tables, ReaderSettings.of(call.target()).ofTable(call.argument(1)), List.of()))
                .on(
                        DataFrameReader.class,
                        "table",
                        call -> spark.catalog()
                                        .tableExists(call.<String>argument(0).replaceFirst(".*\\.", "none_"))
                                ? PROCEED
                                : read(tables, ReaderSettings.of(call.target()).ofTable(call.argument(0)), List.of()))
                .on(
                        DataStreamWriter.class,
                        "start",
                        call -> sinks.start(
                                call.target(),
                                call.arguments().isEmpty() ? Map.of() : Map.of("path", call.argument(0))))
                .on(
                        DataStreamWriter.class,
                        "toTable",
                        call -> sinks.start(call.target(), Map.of("table", call.argument(0))))
                .on(DataFrameWriter.class, "save saveAsTable insertInto jdbc", call -> skip(inputs, "DataFrame.write"))
                .on(
                        DataFrameWriterV2.class,
                        "create replace createOrReplace append overwrite overwritePartitions",
                        call -> skip(inputs, "DataFrame.writeTo"))
                .on(
                        org.apache.spark.sql.classic.SparkSession.class,
                        "sql",
                        call -> sql(inputs, new Statement(1, call.argument(0)).words()))
                .on(
                        org.apache.spark.sql.classic.SparkSession.Builder.class,
                        "enableHiveSupport",
                        Interception.Call::target)
                .on(
                        PairRDDFunctions.class,
                        "saveAsHadoopFile saveAsNewAPIHadoopFile saveAsHadoopDataset saveAsNewAPIHadoopDataset",
                        call -> skip(inputs, "RDD.saveAs"))
                .on(
                        SparkContext.class,
                        "hadoopFile newAPIHadoopFile hadoopRDD newAPIHadoopRDD wholeTextFiles binaryFiles",
                        call -> {
                            StaticSources.requireInWorkingFolder(call.first(String.class));
                            return PROCEED;
                        })
                .on(SparkContext.class, "setCheckpointDir", call -> {
                    inputs.notTried().add(new NotTried(NotTried.Kind.SETTING, "setCheckpointDir"));
                    ((SparkContext) call.target())
                            .setCheckpointDir(Files.createTempDirectory("checkpoints")
                                    .toUri()
                                    .toString());
                    return null;
                })
                .on(StreamingQueryManager.class, "awaitAnyTermination", ends)
                .on(SparkContext.class, "stop", ends);
    }

    /** PySpark's jars have them, and a program's own may. */
    private static Interception withoutDStreams(Interception calls) {
        try {
            return calls.on(
                    Thread.currentThread()
                            .getContextClassLoader()
                            .loadClass("org.apache.spark.streaming.StreamingContext"),
                    "start",
                    call -> {
                        throw new Refusal(
                                "it starts a StreamingContext. DStreams cannot run here: use Structured Streaming");
                    });
        } catch (ClassNotFoundException absent) {
            return calls;
        }
    }

    private static Object sql(Inputs inputs, String words) {
        if (!STAYS_IN_SESSION.matcher(words).matches()) {
            skip(inputs, words.strip().replaceFirst("(?s)\\W.*", "").toUpperCase(Locale.ROOT));
            return inputs.lines().sparkSession().emptyDataFrame();
        }
        if (OPENS_SOURCE.matcher(words).matches()) {
            throw new Refusal(
                    "what a statement names after USING is never opened. Read a table with spark.read, and put a jar in lib/");
        }
        return PROCEED;
    }

    private Dataset<Row> read(StaticSources tables, ReaderSettings reader, List<String> given) {
        List<String> paths = given.isEmpty()
                ? Stream.ofNullable(reader.options().get("path")).toList()
                : given;
        if (sinks.writes(
                Lists.join(paths.stream().map(SourceNames::ofPath).toList(), ReaderSettings.names(reader.options())))) {
            throw waits();
        }
        return tables.read(reader, paths);
    }

    private static @Nullable Object skip(Inputs inputs, String what) {
        inputs.notTried().add(new NotTried(NotTried.Kind.WRITE, what));
        return null;
    }
}
