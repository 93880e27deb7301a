package tidemark.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tidemark.WarmSides.agreed;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.WarmSides;
import tidemark.installation.Installation;
import tidemark.job.Clock;
import tidemark.job.Side;
import tidemark.report.Report;
import tidemark.run.job.ComparedJob;
import tidemark.scenario.hunt.Hunt;
import tidemark.scenario.hunt.Schedules;
import tidemark.sides.JobFailure;
import tidemark.verdict.Difference;
import tidemark.verdict.Status;

/** One job, written in the ways that people write it, and with their mistakes. Sides of one name share their JVMs. */
@Tag("slow")
class ProgramsTest {
    private static final WarmSides SIDES = new WarmSides();

    /** The straggler of 08:00:30 comes too late to count. */
    private static final String FIRST_ROW = "2024-01-15T08:00:00.000Z lyon 1 800";

    private static final String READ =
            "rows = spark.readStream.format('kafka').option('subscribe', 'orders').load().select('value')\n";

    @TempDir
    Path folder;

    @BeforeEach
    void copyThePrograms() throws IOException {
        Fixtures.programs("habits", folder);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            config_file.py;     LegacySink.java
            arguments.py, args: [--source, /data/landing/orders, --target, /data/lake/revenue, --delay-minutes, 1]; KafkaPojos.java
            environment.py, env: {KAFKA_BROKERS: kafka.invalid, ORDERS_TOPIC: orders, WATERMARK: 1 minute}; TableDdl.java
            python_udf.py;      MixedApis.java, args: [--config, conf/revenue.properties, --delay.seconds, 60]
            kafka_sink.py;      KafkaPojos.java
            to_table.py;        TableDdl.java
            jdbc_batches.py;    TableDdl.java
            SparkRevenue.java;  LegacySink.java
            """)
    void eachRunsAsItIs(String spark, String flink) throws IOException {
        if (spark.contains(".py")) {
            Fixtures.pySpark();
        }
        // The function given to foreachBatch drops the window's end, and is not run.
        job(
                "spark: {file: " + spark + "}, flink: {file: " + flink + "}",
                spark.startsWith("jdbc") ? "compare: {ignore: window_end}" : "");

        Report report = agreed(SIDES.folder(folder));

        assertThat(JobFolders.rows(report)).hasSize(11).first().asString().contains("lyon 1 800");
        assertThat(report.outcome().sides())
                .allSatisfy(side -> assertThat(report.outcome().notes(side).behindWatermark())
                        .isEqualTo(1));
    }

    @Test
    void soDoesAScalaJar() throws Exception {
        Fixtures.programs("scala", folder.resolve("src"));
        Cli.finish(Cli.process(
                        Installation.java(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "scala.tools.nsc.Main",
                        "-cp",
                        Installation.current().classPath(Side.SPARK),
                        "-d",
                        folder.resolve("totals.jar"),
                        folder.resolve("src/Totals.scala")))
                .expect(0);
        job("spark: {jar: totals.jar, main: shop.Totals, args: [1 minute]}, flink: {file: TableDdl.java}", "");

        assertThat(JobFolders.rows(agreed(SIDES.folder(folder)))).hasSize(11).startsWith(FIRST_ROW);
    }

    @Test
    void aPortThatTheProgramsNameGetsNoConnection() throws IOException {
        Fixtures.pySpark();
        try (ServerSocketChannel server =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            String address = "127.0.0.1:" + server.socket().getLocalPort();
            for (String file : List.of("kafka_sink.py", "KafkaPojos.java")) {
                JobFolders.edit(folder.resolve(file), "kafka.shop.invalid:9092", address);
            }
            job("spark: {file: kafka_sink.py}, flink: {file: KafkaPojos.java}", "");

            agreed(SIDES.folder(folder));

            server.configureBlocking(false);
            assertThat(server.accept()).isNull();
        }
    }

    @Test
    void outputsPairByNameAndOneThatASideLacksIsADifference() throws IOException {
        Fixtures.pySpark();
        JobFolders.write(folder, "job.py", """
                orders = spark.readStream.schema("store string, cents int").json("orders")
                orders.where("cents > 1500").writeStream.format("memory").queryName("large").start()
                orders.where("cents <= 1500").toDF("store", "amount").writeStream.start("lake/small")
                orders.writeStream.format("console").start()
                """, "Split.java", """
                import org.apache.flink.api.java.tuple.Tuple2;
                import org.apache.flink.streaming.api.functions.ProcessFunction;
                import org.apache.flink.util.*;
                public class Split extends ProcessFunction<String, Tuple2<String, Integer>> {
                    static final OutputTag<String> SMALL = new OutputTag<>("small") {};
                    static final org.apache.flink.streaming.api.environment.StreamExecutionEnvironment ENV =
                        org.apache.flink.streaming.api.environment.StreamExecutionEnvironment.getExecutionEnvironment();
                    public void processElement(String line, Context context, Collector<Tuple2<String, Integer>> out) {
                        String[] words = line.split("[^a-z0-9_]+");
                        if (Integer.parseInt(words[6]) > 1500) out.collect(Tuple2.of(words[4], Integer.valueOf(words[6])));
                        else context.output(SMALL, line);
                    }
                    public static void main(String[] arguments) throws Exception {
                        var large = ENV.socketTextStream("shop.invalid", 9999).process(new Split());
                        large.print("large");
                        large.getSideOutput(SMALL).print().name("small");
                        ENV.execute();
                    }
                }
                """);
        job(
                "spark: {file: job.py}, flink: {file: Split.java}",
                "compare: {rename: {spark: {amount: cents}}, ignore: [order_id, ts]}");

        assertThat(SIDES.outputs(folder)).isEqualTo(Status.DIFFER);

        assertThat(Fixtures.summary(folder.resolve("out")).path("outputs"))
                .hasToString("{\"large\":\"agree\",\"small\":\"agree\",\"console\":\"differ\"}");
        assertThat(SIDES.said())
                .contains(
                        "The output console is missing on flink.",
                        "Rule: spark.amount is renamed to cents. Cells that needed it: 12.");
    }

    @Test
    void whatStoodInAndWhatWasNotReachedAreNamedAndAnEmptyJsonOutputLacksRowsOnly() throws IOException {
        Fixtures.pySpark();
        JobFolders.write(folder, "job.py", READ.replace("orders", "refunds") + """
rows.where("false").writeStream.format("kafka").option("topic", "revenue").trigger(once=True).start().awaitTermination()
# rows.writeStream
rows.writeStream.format("console").start()
""");
        job("spark: {file: job.py}, flink: {file: KafkaPojos.java}", "");

        Report report = SIDES.folder(folder);

        assertThat(JobFolders.screen(report))
                .contains(
                        "its source refunds, for which the only input, orders, stood in",
                        "OneTimeTrigger, not applied",
                        "job.py:4, which it had not started");
        assertThat(report.verdict().differences())
                .extracting(Difference::subject)
                .hasSize(11)
                .containsOnly(Difference.Subject.ROW);
    }

    @Test
    void nothingIsWrittenOrDeletedByAHelperAStatementOrAThreadThatGoesOn() throws IOException {
        Fixtures.pySpark();
        Path kept = JobFolders.write(folder, "kept/part.csv", "mine").resolve("kept");
        JobFolders.write(
                folder,
                "tidy.py",
                "import os, shutil\nshutil.rmtree(os.path.dirname(__file__) + '/kept')",
                "job.py",
                Files.readString(folder.resolve("kafka_sink.py"))
                        .replace("spark.streams.awaitAnyTermination()", """
import threading, time, tidy
spark.sql("-- nightly\\nINSERT OVERWRITE DIRECTORY '%1$s' USING csv SELECT 1")
spark.sql("WITH a AS (SELECT 1) INSERT OVERWRITE DIRECTORY '%1$s' USING csv SELECT * FROM a")
sc.textFile("tidy.py").saveAsTextFile("%1$s/rdd")
sc.setCheckpointDir("%1$s/checkpoints")
assert spark.range(3).checkpoint().count() == 3
threading.Thread(target=lambda: (time.sleep(0.5), spark.range(1).write.mode("overwrite").csv("%1$s"))).start()
spark.streams.awaitAnyTermination()
""".formatted(kept)));
        job("spark: {file: job.py}, flink: {file: KafkaPojos.java}", "");

        assertThat(JobFolders.screen(agreed(SIDES.folder(folder))))
                .contains(
                        "INSERT, which was skipped",
                        "WITH, which was skipped",
                        "RDD.saveAs, which was skipped",
                        "setCheckpointDir, not applied",
                        "the key of its records for revenue");
        assertThat(kept.resolve("part.csv")).hasContent("mine");
        assertThat(kept.resolve("rdd")).doesNotExist();
        assertThat(kept.resolve("checkpoints")).doesNotExist();
    }

    @Test
    void aTimeAndItsTextDifferAndTheScreenSaysWhy() throws IOException {
        JobFolders.edit(folder.resolve("LegacySink.java"), "Instant window_start", "String window_start");
        JobFolders.edit(folder.resolve("LegacySink.java"), "Instant.parse(", "(");
        job("spark: {file: SparkRevenue.java}, flink: {file: LegacySink.java}", "");

        assertThat(JobFolders.screen(SIDES.folder(folder)))
                .startsWith("DIFFER")
                .contains("window_start is of type timestamp on spark and of type string on flink");
    }

    @Test
    void aWatermarkThatIsDeclaredOnADataStreamRunsOnTheClock() throws IOException {
        JobFolders.edit(folder.resolve("MixedApis.java"), "SOURCE_WATERMARK()", "rowtime - INTERVAL '1' MINUTE");
        job(
                "spark: {file: SparkRevenue.java}, flink: {file: MixedApis.java, args: [--config, conf/revenue.properties, --delay.seconds, 0]}",
                "");

        Report report = agreed(SIDES.folder(folder));

        assertThat(JobFolders.rows(report)).hasSize(11).first().asString().contains("lyon 1 800");
        assertThat(JobFolders.screen(report)).contains("rowtime − 1m, with 1 record behind it");
    }

    @Test
    void aTpIsCopiedAsItsVeryProgramsAndAnEditOfTheCopyCounts() throws IOException {
        Path copy = JobFolders.start(folder.resolve("copy"), "logs");
        assertThat(Fixtures.LOGS.job().sources().values())
                .hasSize(3)
                .allSatisfy(program ->
                        assertThat(copy.resolve(program.fileName())).hasSameBinaryContentAs(Path.of(program.file())));
        assertThat(JobFolders.rows(agreed(SIDES.folder(copy)))).hasSize(173);

        JobFolders.edit(copy.resolve("SparkLogs.java"), ">= 500", "> 500");

        assertThat(JobFolders.screen(SIDES.folder(copy))).startsWith("DIFFER  spark ");
    }

    @Test
    void aHuntFindsWhatOnlyAStragglerShows() throws IOException {
        JobFolders.edit(folder.resolve("LegacySink.java"), ".apply(", ".allowedLateness(Duration.ofMinutes(2)).apply(");
        job("spark: {file: SparkRevenue.java}, flink: {file: LegacySink.java}", "");
        ComparedJob job = ComparedJob.of(JobFolders.read(folder));

        assertThat(new Hunt(SIDES.runner(job), folder.resolve("hunt"), false)
                        .run(new Schedules(job, 1, Clock.SHARED, null, Map.of()), 20))
                .isEqualTo(Status.DIFFER);
        assertThat(folder.resolve("hunt/shared-seed-1.yaml")).content().contains("output: ", "@raw");
    }

    static Stream<Arguments> pythonMistakes() {
        return Stream.of(
                Arguments.of(
                        READ
                                + "spark.conf.set('spark.sql.session.timeZone', 'Europe/Paris')\nrows.writeStream.start('x')",
                        "it sets the time zone Europe/Paris, and job.yaml has UTC"),
                Arguments.of(
                        "spark.sql(\"CREATE TEMPORARY VIEW v USING jdbc OPTIONS (url 'jdbc:h2://db.invalid')\")",
                        "job.py:1: what a statement names after USING is never opened"),
                Arguments.of(
                        "sc.textFile('/data/stores.csv')",
                        "job.py:1: it reads an RDD from a path that is not in its own folder"),
                Arguments.of(
                        "from pyspark.streaming import StreamingContext\nssc = StreamingContext(sc, 1)\nssc.socketTextStream('shop.invalid', 1).pprint()\nssc.start()",
                        "job.py:4: it starts a StreamingContext"),
                Arguments.of("a = 1\nb = a / 0", "job.py:2: ZeroDivisionError"),
                Arguments.of(
                        "\nimport no_such_module", "job.py:2: ModuleNotFoundError: No module named 'no_such_module'"),
                Arguments.of("if a\n", "job.py:1: SyntaxError"),
                Arguments.of(READ + "rows.select('valeu')", "job.py:2: AnalysisException: [UNRESOLVED_COLUMN"),
                Arguments.of(READ + "rows.writeStream", "it starts no stream"),
                Arguments.of(
                        READ + "spark.read.jdbc('jdbc:h2://db.invalid', 'stores')",
                        "add under inputs: stores: {path: PATH}"),
                Arguments.of(
                        READ
                                + "from pyspark.sql.functions import udf\nbad = udf(lambda text: str(1 / (b'nice' not in text)))\nrows.select(bad('value')).writeStream.start('x')",
                        "job.py:3: ZeroDivisionError: division by zero. It died on the record at orders/"));
    }

    @ParameterizedTest
    @MethodSource("pythonMistakes")
    void aMistakeInPythonHasItsFileAndLine(String code, String said) throws IOException {
        Fixtures.pySpark();
        JobFolders.write(folder, "job.py", code);
        job("spark: {file: job.py}, flink: {file: TableDdl.java}", "");

        assertThatThrownBy(() -> SIDES.outputs(folder))
                .isInstanceOf(JobFailure.class)
                .hasMessageContaining(said);
        assertThat(Fixtures.summary(folder.resolve("out")).path("verdict").asText())
                .isEqualTo("unknown");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int a = "b";                      | Job.java:4: incompatible types
            int a = 1 / arguments.length;     | Job.java:4: ArithmeticException
            env.fromSequence(1, 2).print();   | it starts no stream
            System.exit(1);                   | Job.java:4: it calls System.exit
            """)
    void soHasOneInJava(String code, String said) throws IOException {
        java(code);

        assertThatThrownBy(() -> SIDES.outputs(folder)).hasMessageContaining(said);
    }

    @Test
    void aJobOfDataStreamV2IsRefused() throws IOException {
        java("""
                var v2 = org.apache.flink.datastream.api.ExecutionEnvironment.getInstance();
                v2.fromSource(org.apache.flink.api.connector.dsv2.DataStreamV2SourceUtils.fromData(java.util.List.of(1)), "ones")
                        .toSink(org.apache.flink.api.connector.dsv2.DataStreamV2SinkUtils.wrapSink(new org.apache.flink.streaming.api.functions.sink.PrintSink<>()));
                v2.execute("ones");""");

        assertThatThrownBy(() -> SIDES.outputs(folder))
                .hasMessageContaining("Job.java:7: it runs a job of another API");
    }

    @Test
    void aProgramThatNeverReturnsIsFoundWhereItIs() throws IOException {
        java("while (arguments.length == 0) Thread.sleep(10);");

        assertThat(Cli.run("compare", folder, "--sides", "flink", "--timeout", "40s", "--out", folder.resolve("out"))
                        .expect(2)
                        .err())
                .contains("Job.java:4: it never returns");
    }

    private void java(String code) throws IOException {
        JobFolders.write(folder, "Job.java", """
                public class Job {
                    public static void main(String[] arguments) throws Exception {
                        var env = org.apache.flink.streaming.api.environment.StreamExecutionEnvironment.getExecutionEnvironment();
                        %s
                    }
                }
                """.formatted(code));
        job("spark: {file: SparkRevenue.java}, flink: {file: Job.java}", "");
    }

    /** The one program that has an engine's name would be a side by that name too. */
    private void job(String sides, String more) throws IOException {
        if (!sides.contains("SparkRevenue")) {
            Files.delete(folder.resolve("SparkRevenue.java"));
        }
        JobFolders.write(
                folder, "job.yaml", "inputs: {orders: {path: orders, stream: true}}\nsides: {" + sides + "}\n" + more);
    }
}
