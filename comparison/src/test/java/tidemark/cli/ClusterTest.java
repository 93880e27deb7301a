package tidemark.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static tidemark.Fixtures.shared;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.format.Disk;
import tidemark.job.Side;

/** Real clusters, as separate processes on loopback. The test that kills part of them comes last. */
@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterTest {
    @TempDir
    static Path cluster;

    private static Map<String, String> environment;
    private static List<String> addresses;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() throws Exception {
        environment = Map.of(
                "TIDEMARK_CLUSTER_DIR",
                cluster.toString(),
                "TIDEMARK_SPARK_PORT",
                freePort(),
                "TIDEMARK_FLINK_PORT",
                freePort());
        addresses = List.of(script("start").expect(0).out().strip().split(" ", -1));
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
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void theCoursesWindowsAtAnyParallelism(int parallelism) {
        Cli.run(
                        "compare",
                        "logs",
                        "--input",
                        shared("course/logs"),
                        addresses,
                        "--parallelism",
                        parallelism,
                        "--out",
                        folder)
                .expect(0);

        assertCourseResults("windows.csv");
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

        assertCourseResults("boroughs.csv");
    }

    @Order(3)
    @ParameterizedTest
    @CsvSource({"spark-submit, spark, spark", "flink run, flink, flink-table"})
    void aJobJarNeedsNoOtherPartOfTidemark(String command, String engine, String side) throws Exception {
        Path jar = Fixtures.HOME.resolve("target/lib/tidemark-" + engine + "-job.jar");

        assertThat(script(
                                List.of(command.split(" ", -1)),
                                jar,
                                "logs",
                                "--side",
                                side,
                                "--input",
                                shared("course/logs"),
                                "--out",
                                folder)
                        .status())
                .isZero();
        assertThat(folder.resolve(side + "/windows.csv")).hasSameBinaryContentAs(shared("course/expected/windows.csv"));
    }

    /** A live run holds the jobs in mid-stream. Both engines spread a width of 2 over their two machines. */
    @Order(4)
    @Test
    void aWorkerAndATaskManagerDieMidRun() throws Exception {
        List<Path> files = Disk.visible(shared("course/logs"));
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
        for (Side side : Side.values()) {
            assertThat(folder.resolve("out/" + side + "/windows.csv"))
                    .hasSameBinaryContentAs(shared("course/expected/windows.csv"));
        }
    }

    private void assertCourseResults(String file) {
        for (Side side : Side.values()) {
            assertThat(folder.resolve(side + "/" + file)).hasSameBinaryContentAs(shared("course/expected/" + file));
        }
    }

    private static Cli.Ended script(Object... arguments) throws Exception {
        ProcessBuilder script = Cli.process(Fixtures.HOME.resolve("scripts/cluster"), arguments);
        script.environment().putAll(environment);
        return Cli.finish(script);
    }

    private static String freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return Integer.toString(socket.getLocalPort());
        }
    }
}
