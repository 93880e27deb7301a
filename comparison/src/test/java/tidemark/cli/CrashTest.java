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
import org.junit.jupiter.params.provider.EnumSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.format.Disk;
import tidemark.intake.Table;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.sides.Installation;
import tidemark.simulator.LogStream;

/** Kills, full disks and exhausted memory, through the launcher. */
@Tag("slow")
class CrashTest {
    /** For each job. The docs' figure is from {@code -Dtidemark.kills=10}. */
    private static final int KILLS = Integer.getInteger("tidemark.kills", 2);

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Job.class)
    void runsKilledAtRandomMomentsEndWithTheUninterruptedResults(Job job) throws Exception {
        long start = System.nanoTime();
        Cli.run("compare", job, "--out", folder.resolve("whole")).expect(0);
        long millis = (System.nanoTime() - start) / 1_000_000;
        Random random = new Random(job == Job.LOGS ? 11 : 12);

        for (int run = 0; run < KILLS; run++) {
            Path out = folder.resolve("killed-" + run);
            List<Object> command = List.of("compare", job, "--out", out, "--parallelism", 1 + run % 2);
            killAfter((long) (millis * (0.1 + 0.8 * random.nextDouble())), command);
            if (run % 2 == 1) {
                killAfter((long) (millis * (0.3 + 0.6 * random.nextDouble())), List.of(command, "--resume"));
            }
            Cli.run(command, "--resume").expect(0);

            System.out.println(job + " run " + run + " resumed at steps "
                    + Fixtures.summary(out).findValues("firstStep"));
            assertThat(Fixtures.results(out)).isEqualTo(Fixtures.results(folder.resolve("whole")));
            if (job == Job.LOGS) {
                assertEveryParquetFileTogetherHoldsEachRowOnce(out);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(Job.class)
    void crashAtKillsEverySideInThatBatch(Job job) throws IOException {
        String screen = Cli.run("compare", job, "--crash-at", 4, "--out", folder)
                .expect(0)
                .out();

        for (Side side : Side.values()) {
            assertThat(screen).contains(side.title() + " resumed from its checkpoint at batch 4.");
        }
    }

    /** Flink reads the course's stream between two checkpoints. A larger one is needed to kill it inside a file. */
    @ParameterizedTest
    @CsvSource({"flink-datastream, 1", "flink-datastream, 2", "flink-table, 1", "flink-table, 2"})
    void flinkResumesFromTheMiddleOfAStep(String side, int parallelism) throws Exception {
        Path input = Fixtures.simulate(folder.resolve("in"), new LogStream(parallelism, 39_000), 30);
        Path out = folder.resolve("out");
        List<Object> command = List.of(
                "compare", "logs", "--input", input, "--sides", side, "--parallelism", parallelism, "--out", out);
        Path stepsDone = out.resolve(side + "/work/progress/steps");
        try (Cli.Running running = Cli.launch(command)) {
            running.await(() ->
                    Files.exists(stepsDone) && Files.readAllLines(stepsDone).size() > 3);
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
    private static void killAfter(long millis, List<Object> command) throws Exception {
        try (Cli.Running running = Cli.launch(command)) {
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
        for (Side side : Side.values()) {
            List<List<String>> rows = new ArrayList<>();
            for (Path file : Disk.visible(out.resolve(side + "/parquet"))) {
                try (Table table = Table.open(file, List.of())) {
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
