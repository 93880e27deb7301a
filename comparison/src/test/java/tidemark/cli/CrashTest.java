package tidemark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.installation.Installation;
import tidemark.intake.files.Reading;
import tidemark.intake.formats.Table;
import tidemark.io.Disk;
import tidemark.job.Side;
import tidemark.logs.LogStream;

/** Kills, full disks and exhausted memory, through the launcher. */
@Tag("slow")
class CrashTest {
    /** For each job. The docs' figure is from {@code -Dtidemark.kills=10}. */
    private static final int KILLS = Integer.getInteger("tidemark.kills", 2);

    @TempDir
    Path folder;

    /** Each kill falls a random time after a random step of Spark's, the slowest side, so there is always a state. */
    @ParameterizedTest
    @ValueSource(strings = {"logs", "trips"})
    void runsKilledAtRandomMomentsEndWithTheUninterruptedResults(String job) throws Exception {
        Cli.run("compare", job, "--out", folder.resolve("whole")).expect(0);
        Random random = new Random(job.length());
        for (int run = 0; run < KILLS; run++) {
            Path out = folder.resolve("killed-" + run);
            List<Object> command = List.of("compare", job, "--out", out, "--parallelism", 1 + run % 2);
            int step = random.nextInt(4);
            killAfter(out, step, random.nextInt(300), command);
            if (run % 2 == 1) {
                step += 2 + random.nextInt(2);
                killAfter(out, step, random.nextInt(300), List.of(command, "--resume"));
            }

            assertThat(Cli.run(command, "--resume").expect(0).out()).contains("Spark resumed from its checkpoint at");

            assertThat(Fixtures.summary(out).at("/sides/spark/firstStep").asInt())
                    .isGreaterThan(step);
            assertThat(Fixtures.results(out)).isEqualTo(Fixtures.results(folder.resolve("whole")));
            if (job.equals("logs")) {
                assertEveryParquetFileTogetherHoldsEachRowOnce(out);
            }
        }
    }

    /** The log is the one whose entry Spark was about to write. Batch 9 is the one that compacts the logs. */
    @ParameterizedTest
    @CsvSource({
        "0, 4,",
        "offsets, 4, sources/0/4",
        "_spark_metadata, 4,",
        "commits, 4, _spark_metadata/4",
        "offsets, 9, sources/0/9.compact"
    })
    void sparkKilledAtEachGapBetweenItsLogsResumes(String log, int batch, String repaired) throws Exception {
        List<Object> command = List.of("compare", "logs", "--sides", "spark", "--out", folder);
        ProcessBuilder crashing = Cli.process(Installation.current().launcher(), command, "--crash-at", batch);
        crashing.environment().put("TIDEMARK_ENGINE_OPTS", "-Dtidemark.crashBefore=" + log);
        try (Cli.Running running = Cli.start(crashing)) {
            running.awaitOutput("Every side was killed");
        }

        String screen = Cli.run(command, "--resume").expect(0).out();

        assertThat(screen).contains("Spark resumed from its checkpoint at batch " + batch);
        assertThat(screen.lines().filter(line -> line.contains("Tidemark removed")))
                .hasSize(repaired == null ? 0 : 1)
                .allMatch(line -> line.endsWith(repaired));
    }

    @ParameterizedTest
    @ValueSource(strings = {"logs", "trips"})
    void crashAtKillsEverySideInThatBatch(String job) throws IOException {
        String screen = Cli.run("compare", job, "--crash-at", 4, "--out", folder)
                .expect(0)
                .out();

        for (Side side : Side.ALL) {
            assertThat(screen).contains(side.title() + " resumed from its checkpoint at batch 4.");
        }
    }

    /** The steps are long enough for a kill to fall while the source is still reading one. */
    @ParameterizedTest
    @CsvSource({"flink-datastream, 1", "flink-datastream, 2", "flink-table, 1", "flink-table, 2"})
    void flinkResumesFromTheMiddleOfAStep(String side, int parallelism) throws Exception {
        Path input = Fixtures.simulate(folder.resolve("in"), new LogStream(parallelism, 39_000), 30);
        Path out = folder.resolve("out");
        List<Object> command = List.of(
                "compare", "logs", "--input", input, "--sides", side, "--parallelism", parallelism, "--out", out);
        Path position = out.resolve(side + "/work/.progress/position");
        try (Cli.Running running = Cli.launch(command)) {
            running.await(
                    () -> Files.exists(position) && Files.readString(position).matches("[3-8] .* false"));
        }

        Cli.run(command, "--resume").expect(0);

        assertThat(Fixtures.summary(out).at("/sides/" + side + "/firstStep").asInt())
                .isBetween(3, 10);
    }

    @Test
    void aFolderInUseIsRefusedAndADeadSideIsNamed() throws Exception {
        try (Cli.Running first =
                Cli.launch("compare", "logs", "--live", "--sides", "flink-datastream", "--out", folder)) {
            first.awaitOutput("Watching");
            assertThat(Cli.run("compare", "logs", "--out", folder).expect(2).err())
                    .contains("in use by another run");

            first.process().descendants().forEach(ProcessHandle::destroyForcibly);
            assertThat(first.end().expect(2).err())
                    .contains("Flink DataStream failed: its process ended with status 137", "engine.log");
        }
    }

    @Test
    void aSideOutOfMemoryIsNamed() throws Exception {
        ProcessBuilder command = Cli.process(
                Installation.current().launcher(), "compare", "logs", "--sides", "flink-table", "--out", folder);
        command.environment().put("TIDEMARK_ENGINE_OPTS", "-Xms16m -Xmn8m -Xmx24m");

        assertThat(Cli.finish(command).expect(2).err()).contains("Flink Table failed: it ran out of memory");
    }

    /** A limit on file size stands in for the disk: the write fails in the same way, and it needs no mount. */
    @Test
    void aWriteThatFailsEndsWithItsCause() throws Exception {
        String limited = "ulimit -f 100; exec \"$0\" compare logs --sides flink-datastream --out \"$1\"";

        assertThat(Cli.finish(Cli.process(
                                "sh", "-c", limited, Installation.current().launcher(), folder))
                        .expect(2)
                        .err())
                .contains("File too large");
    }

    /** The sleep is the random moment. Only the command is killed: its sides must end by themselves. */
    private static void killAfter(Path out, int step, long millis, List<Object> command) throws Exception {
        try (Cli.Running running = Cli.launch(command)) {
            running.await(() -> Files.exists(out.resolve("spark/checkpoint/commits/" + step)));
            running.process().waitFor(millis, TimeUnit.MILLISECONDS);
            List<ProcessHandle> sides = running.process().descendants().toList();
            running.process().destroyForcibly().waitFor();
            for (ProcessHandle side : sides) {
                assertThat(CompletableFuture.runAsync(() -> awaitEnd(side))).succeedsWithin(Duration.ofSeconds(20));
            }
        }
    }

    /** An orphan that nobody reaps counts as alive, but has no command any more. */
    private static void awaitEnd(ProcessHandle process) {
        while (process.info().command().isPresent()) {
            process.onExit()
                    .completeOnTimeout(process, 50, TimeUnit.MILLISECONDS)
                    .join();
        }
    }

    private static void assertEveryParquetFileTogetherHoldsEachRowOnce(Path out) throws IOException {
        for (Side side : Side.ALL) {
            List<List<String>> rows = new ArrayList<>();
            for (Path file : Disk.visible(out.resolve(side + "/parquet"))) {
                try (Table table = Table.open(file, Reading.USUAL, List.of())) {
                    rows.addAll(table.readAll(Table.Row::cells));
                }
            }
            assertThat(rows)
                    .doesNotHaveDuplicates()
                    .hasSize(Fixtures.summary(out)
                            .at("/sides/" + side + "/closedWindows")
                            .asInt());
        }
    }
}
