package tidemark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static tidemark.Fixtures.shared;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.io.Disk;
import tidemark.job.Side;
import tidemark.programs.PastedProgramsTest;
import tidemark.simulator.FileStream;
import tidemark.simulator.Simulator;
import tidemark.trips.TripStream;

/** Real clusters, as separate processes on loopback. The test that kills part of them comes last. */
@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterTest {
    @TempDir
    static Path cluster;

    private static Map<String, String> environment;
    private static List<String> addresses;
    private static Path logs;

    /** The course's own or, in a bare clone, those of a local run on the simulator's logs. */
    private static Path windows;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() throws Exception {
        environment = Map.of(
                "TIDEMARK_CLUSTER_DIR",
                cluster.toString(),
                "TIDEMARK_SPARK_PORT",
                Fixtures.freePort(),
                "TIDEMARK_FLINK_PORT",
                Fixtures.freePort());
        addresses = List.of(script("start").expect(0).out().strip().split(" ", -1));
        logs = Fixtures.courseLogsOrSimulated(cluster.resolve("logs"));
        windows = logs.resolveSibling("expected/windows.csv");
        if (!Files.exists(windows)) {
            Cli.run("compare", "logs", "--sides", "flink-table", "--out", cluster.resolve("local"))
                    .expect(0);
            windows = cluster.resolve("local/flink-table/windows.csv");
        }
    }

    @AfterAll
    static void stop() throws Exception {
        script("stop").expect(0);
        assertThat(ProcessHandle.allProcesses()
                        .filter(process ->
                                process.info().commandLine().orElse("").contains(cluster.toString())))
                .isEmpty();
    }

    @Order(1)
    @Test
    void theCoursesWindowsAtAParallelismOfOne() {
        theCoursesWindowsAt(1);
    }

    /** The test that kills a worker has a parallelism of 2. */
    private void theCoursesWindowsAt(int parallelism) {
        Cli.run("compare", "logs", "--input", logs, addresses, "--parallelism", parallelism, "--out", folder)
                .expect(0);

        assertOnEverySide(folder, "windows.csv", windows);
    }

    @Order(1)
    @Test
    void theCoursesWindowsAtAParallelismOfFourWithAShareOfEachStepForEachOfFlinksReaders() throws IOException {
        theCoursesWindowsAt(4);

        for (String side : List.of("flink-datastream", "flink-table")) {
            for (int reader = 0; reader < 4; reader++) {
                assertThat(Integer.parseInt(Files.readString(folder.resolve(side + "/work/journal/5/read-" + reader))))
                        .isBetween(290, 310);
            }
        }
    }

    @Order(2)
    @ParameterizedTest
    @CsvSource({"once, 'SparkOnce,FlinkOnce'", "paid, 'spark,flink'"})
    void aJobFolderInJavaOrSql(String name, String sides) {
        Path job = shared("jobs/" + name);

        Cli.run(
                        "compare",
                        job,
                        "--sides",
                        sides,
                        "--expect",
                        job.resolve("expected.csv"),
                        addresses,
                        "--parallelism",
                        2,
                        "--out",
                        folder)
                .expect(0);
    }

    @Order(2)
    @Test
    void aWholeProgramOnEachEngine() throws IOException {
        Path job = Fixtures.programs("kafka", folder.resolve("job"));
        JobFolders.write(job, "orders.jsonl", "{\"cents\":5}\n", "job.yaml", """
inputs: {orders: {path: orders.jsonl, stream: true}}
sides: {SparkOrders: {args: [broker.invalid:9092]}, FlinkOrders: {args: [broker.invalid:9092]}}
""", "scenarios/keyed.yaml", """
steps:
  - [{"@raw": {key: a, value: '{"cents":5}', timestamp: 1705305600000}}]
  - [{"@raw": {key: a, value: '{"cents":7}', timestamp: 1705305601000}}]
expect: {rows: [{store: a, cents: 12}]}
""");

        Cli.run("scenario", job, addresses, "--parallelism", 2, "--out", folder.resolve("out"))
                .expect(0);
    }

    @Order(2)
    @Test
    void theCoursesBoroughs() {
        Cli.run(
                        "compare",
                        "trips",
                        "--input",
                        shared("course/courses"),
                        "--zones",
                        shared("course/taxi_zone_lookup.csv"),
                        addresses,
                        "--parallelism",
                        2,
                        "--out",
                        folder)
                .expect(0);

        assertOnEverySide(folder, "boroughs.csv", shared("course/expected/boroughs.csv"));
    }

    @Order(2)
    @Test
    void simulatedTripsGoOnFromACheckpointAtAnotherParallelism() throws IOException {
        FileStream trips = new TripStream(1, 50, 4);
        Path input = Fixtures.simulate(folder.resolve("in"), trips, 2);
        List<Object> command = List.of(
                "compare",
                "trips",
                "--input",
                input,
                "--sides",
                "flink-datastream,flink-table",
                addresses,
                "--out",
                folder.resolve("out"));
        Cli.run(command, "--parallelism", 3).expect(0);
        new Simulator(input).write(trips, 2, 4, Duration.ZERO, name -> {});
        assertThat(Cli.run(command, "--parallelism", 2, "--resume").expect(0).out())
                .contains("Flink Table resumed");
    }

    /** A job on a cluster would outlive its command. */
    @Order(3)
    @Test
    void aFlinkJobWhoseCommandIsInterruptedIsCancelled() throws Exception {
        Path out = folder.resolve("out");
        try (Cli.Running running =
                Cli.launch("compare", "logs", "--live", "--sides", "flink-datastream", addresses, "--out", out)) {
            running.await(() -> Files.exists(out.resolve("flink-datastream/work/.progress/sink-0")));
            running.signal("TERM");
            running.end();
        }
        assertThat(script("flink", "list", "--all").out())
                .contains("No running jobs", out.resolve("flink-datastream") + " (CANCELED)");
    }

    @Order(3)
    @ParameterizedTest
    @CsvSource({"spark-submit --class, spark, SparkLogs", "flink run --class, flink, TableLogs"})
    void aProgramOfAJobJarIsDeployedWithNoOtherPartOfTidemark(String command, String engine, String program)
            throws Exception {
        Path out = folder.resolve("out");
        ProcessBuilder submit = process(
                List.of(command.split(" ", -1)),
                "tidemark." + engine + ".logs." + program,
                Fixtures.HOME.resolve("target/lib/tidemark-" + engine + "-job.jar"),
                "--input",
                PastedProgramsTest.logs(folder),
                "--out",
                out);
        try (Cli.Running running = Cli.start(submit)) {
            running.await(() -> PastedProgramsTest.written(out).contains("/payment"));
        } finally {
            for (String job : Pattern.compile("\\b\\p{XDigit}{32}\\b")
                    .matcher(engine.equals("flink") ? script("flink", "list").out() : "")
                    .results()
                    .map(MatchResult::group)
                    .toList()) {
                assertThat(script("flink", "cancel", job).status()).isZero();
            }
        }
    }

    /** A live run holds the jobs in mid-stream. Both engines spread a width of 2 over their two machines. */
    @Order(4)
    @Test
    void aWorkerAndATaskManagerDieMidRun() throws Exception {
        List<Path> files = Disk.visible(logs);
        Path stream = Fixtures.copy(files.subList(0, 15), folder.resolve("stream"));
        try (Cli.Running live = Cli.launch(
                "compare",
                "logs",
                "--live",
                "--trigger",
                "100ms",
                "--for",
                "8m",
                "--input",
                stream,
                addresses,
                "--parallelism",
                2,
                "--out",
                folder.resolve("out"))) {
            live.awaitOutput("app-00005.log");
            Fixtures.copy(files.subList(15, 30), stream);
            for (String name : List.of("spark-worker-1", "flink-taskmanager-1")) {
                ProcessHandle process = ProcessHandle.of(Long.parseLong(
                                Files.readString(cluster.resolve(name + ".pid")).strip()))
                        .orElseThrow();
                List<ProcessHandle> executors = process.descendants().toList();
                process.destroyForcibly();
                executors.forEach(ProcessHandle::destroyForcibly);
            }
            live.awaitOutput("app-00029.log");
            live.signal("TERM");
            live.end().expect(0);
        }

        assertThat(cluster.resolve("flink-jobmanager.log"))
                .content()
                .contains("switched from state RUNNING to RESTARTING");
        assertThat(folder.resolve("out/spark/engine.log")).content().contains("Lost executor");
        assertOnEverySide(folder.resolve("out"), "windows.csv", windows);
    }

    private static void assertOnEverySide(Path out, String file, Path expected) {
        for (Side side : Side.ALL) {
            assertThat(out.resolve(side + "/" + file)).hasSameBinaryContentAs(expected);
        }
    }

    private static Cli.Ended script(Object... arguments) throws Exception {
        return Cli.finish(process(arguments));
    }

    private static ProcessBuilder process(Object... arguments) {
        ProcessBuilder script = Cli.process(Fixtures.HOME.resolve("scripts/cluster"), arguments);
        script.environment().putAll(environment);
        return script;
    }
}
