package tidemark.userjob;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.io.Disk;

/** The commands around a job folder, as a user runs them. */
@Tag("slow")
class FolderCommandsTest {
    @TempDir
    Path folder;

    @Test
    void fromNewToAMendedDifferenceAndAPinnedTable() throws Exception {
        Path job = folder.resolve("my job");
        Path out = folder.resolve("out");
        Cli.run("new", job).expect(0);
        try (Cli.Running watch = Cli.launch("compare", job, "--watch", "--out", out)) {
            watch.awaitOutput("AGREE");
            JobFolders.edit(job.resolve("spark.sql"), "AS revenue", "AS revenue, avg(itms) AS basket");
            watch.awaitOutput("spark.sql:1: [UNRESOLVED_COLUMN");
            JobFolders.edit(job.resolve("flink.sql"), "AS revenue", "AS revenue, avg(items) AS basket");
            JobFolders.edit(job.resolve("spark.sql"), "itms", "items");
            watch.awaitOutput("Rows that differ on basket");
            watch.await(() -> Files.readString(watch.err()).endsWith("Ctrl-C ends.\n"));
            assertThat(watch.err()).content().doesNotContain("Nothing has changed for spark");
            JobFolders.edit(job.resolve("flink.sql"), "SELECT", "-- Still wrong.\nSELECT");
            watch.awaitOutput("Nothing has changed for spark");
            watch.await(() -> Files.readString(watch.err()).endsWith("Ctrl-C ends.\n"));
            long read = Fixtures.summary(out).at("/sides/spark/read").asLong();
            Path records = job.resolve("orders.jsonl");
            Files.write(records, Files.readAllLines(records).subList(0, (int) read - 1));
            watch.await(() -> Files.readString(watch.out()).contains(": " + (read - 1) + " records")
                    && Files.readString(watch.err()).endsWith("Ctrl-C ends.\n"));
            assertThat(watch.err()).content().containsOnlyOnce("Nothing has changed for spark");
            watch.signal("INT");
            watch.end().expect(1);
        }

        assertThat(Cli.run("shrink", out).expect(1).out())
                .containsPattern("orders.jsonl:\\d+")
                .contains("Shrunk to 2 records in 1 step");
        Path scenario = Fixtures.copy(List.of(out.resolve("smallest.yaml")), job.resolve("scenarios"))
                .resolve("smallest.yaml");
        Cli.run("scenario", scenario, "--out", folder.resolve("scenarios")).expect(1);

        JobFolders.edit(job.resolve("flink.sql"), "avg(items)", "avg(CAST(items AS DOUBLE))");
        Cli.run("scenario", job, "--out", folder.resolve("scenarios")).expect(0);
        Path expected = Files.copy(out.resolve("spark/result.csv"), folder.resolve("expected.csv"));
        Cli.run("compare", job, "--sides", "flink", "--expect", expected, "--out", out)
                .expect(0);
        assertThat(out.resolve("spark")).doesNotExist();
        assertThat(out.resolve("smallest.yaml")).exists();
    }

    @Test
    void shrinkNamesTheFewLinesOfBothInputsAndCtrlCKeepsTheSmallestSoFar() throws Exception {
        Path job = JobFolders.shared("paid", folder.resolve("paid"));
        Path out = folder.resolve("out");
        Cli.run("compare", job, "--sides", "spark,flink-word-for-word", "--out", out)
                .expect(1);
        try (Cli.Running shrink = Cli.launch("shrink", out)) {
            shrink.awaitOutput("still differs");
            shrink.signal("INT");
            assertThat(shrink.end().expect(1).out()).contains("may not be the fewest");
        }
        assertThat(Fixtures.summary(out).at("/smallest/lines").size()).isBetween(1, 381);

        Cli.run("shrink", out).expect(1);

        assertThat(Fixtures.summary(out).at("/smallest/lines"))
                .hasSizeBetween(1, 5)
                .allMatch(line -> Files.exists(job.resolve(line.asText().replaceFirst(":\\d+$", ""))));
    }

    @Test
    void aHuntFindsWhatInputInOrderDoesNotShow() throws IOException {
        Path job = JobFolders.shared("paid", folder.resolve("paid"));
        for (String input : List.of("orders", "payments")) {
            List<String> lines = new ArrayList<>();
            for (Path file : Disk.list(job.resolve(input))) {
                lines.addAll(Files.readAllLines(file));
                Files.delete(file);
            }
            lines.sort(Comparator.comparing(line -> line.substring(line.indexOf("\"ts\""))));
            Files.write(job.resolve(input).resolve("all.jsonl"), lines);
        }
        JobFolders.edit(job.resolve("job.yaml"), "files-per-batch: 1", "");
        List<Object> options = List.of("--sides", "spark,flink-word-for-word", "--out", folder.resolve("out"));

        Cli.run("compare", job, options).expect(0);
        assertThat(Cli.run("hunt", job, "--runs", 50, options).expect(1).out()).contains("DIFFER", "and saved");
    }

    @Test
    void aCrashInAJoinChangesNothing() throws IOException {
        Path job = JobFolders.shared("paid", folder.resolve("paid"));

        Cli.run(
                        "compare",
                        job,
                        "--sides",
                        "spark,flink",
                        "--crash-at",
                        5,
                        "--parallelism",
                        2,
                        "--expect",
                        job.resolve("expected.csv"),
                        "--out",
                        folder.resolve("out"))
                .expect(0);
    }

    @Test
    void aLiveRunFollowsEachInputAndCanBeResumed() throws Exception {
        Path job = JobFolders.shared("paid", folder.resolve("paid"));
        List<Object> command = List.of("compare", job, "--sides", "spark,flink", "--out", folder.resolve("out"));
        try (Cli.Running live = Cli.launch(command, "--live", "--trigger", "100ms")) {
            live.awaitOutput("Batch 1 (orders/part-1.jsonl, payments/part-1.jsonl)");
            live.signal("INT");
            live.end().expect(0);
        }

        Cli.run(command, "--resume").expect(0);

        assertThat(Fixtures.summary(folder.resolve("out")).at("/input/records").asInt())
                .isEqualTo(382);
    }

    @Test
    void newStartsFromAUsersOwnColumns() throws IOException {
        Path file = Files.writeString(
                folder.resolve("my clicks.csv"),
                "\uFEFFuser;Click time;n\r\nu1;15/01/2024 08:00;1\r\nu2;15/01/2024 08:01;2\r\n");

        Cli.run("new", folder.resolve("job"), "--input", file, "--time-format", "dd/MM/yyyy HH:mm")
                .expect(0);

        assertThat(Cli.run("compare", folder.resolve("job"), "--out", folder.resolve("out"))
                        .expect(0)
                        .out())
                .contains("the same 2 rows");
    }

    @Test
    void aScenarioMayExpectADifferenceWithEachSidesRows() throws IOException {
        String scenario = """
                clock: native
                steps:
                  - [{customer: c, ts: 08:05:00}, {customer: c, ts: 08:00:10}]
                expect:
                  verdict: differ
                  sides:
                    spark: {rows: [{window_start: 08:00:00, orders: 1}, {window_start: 08:05:00, revenue: null}]}
                    flink: {rows: [{window_start: 08:05:00}]}
                """;
        JobFolders.start(
                folder,
                "orders",
                "broken/job.yaml",
                "inputs: {t: {path: t, columns: {ts: timestamp}, time: ts, watermark: 0s}}",
                "broken/flink.sql",
                "SELECT nope FROM t",
                "scenarios/a-mistake.yaml",
                "job: ../broken\nsteps: [[{ts: 08:00:00}]]",
                "scenarios/right.yaml",
                scenario,
                "scenarios/other-rows.yaml",
                scenario.replace("orders: 1", "orders: 2"),
                "scenarios/agrees.yaml",
                scenario.replace("native", "shared").replaceFirst("(?s)  sides:.*", ""),
                "scenarios/logs.yaml",
                "job: logs\nclock: native\nsteps: [[08:05:00, 08:00:10]]\nexpect: {verdict: differ, sides: {flink-table: {late: 1}, spark: {late: 0}}}");

        assertThat(Cli.run("scenario", folder, "--out", folder.resolve("out"))
                        .expect(2)
                        .out())
                .contains("2 passed, 3 failed", "✗ a-mistake", "✗ other-rows", "✗ agrees");
        assertThat(folder.resolve("out/right/junit.xml")).content().contains("failures=\"0\"");
    }
}
