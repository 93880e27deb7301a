package tidemark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.history.Step;
import tidemark.installation.Installation;
import tidemark.io.Disk;
import tidemark.job.Side;
import tidemark.logs.LogStream;
import tidemark.recording.Schedule;

@Tag("slow")
class LiveTest {
    @TempDir
    Path folder;

    @Test
    void filesFasterThanTheTriggerAgreeAndReplayToTheSameResults() throws Exception {
        Path stream = folder.resolve("stream");
        try (Cli.Running live =
                Cli.launch("compare", "trips", "--live", "--trigger", "2s", "--input", stream, "--out", out())) {
            live.awaitOutput("Watching");
            Cli.run("simulate", "trips", "--interval", "100ms", "--files", 8, "--out", stream)
                    .expect(0);
            live.awaitOutput("trips-00007.json");
            live.signal("TERM");
            assertThat(live.end().expect(0).out())
                    .containsPattern("Files waiting: [1-9]")
                    .contains("Manhattan");
        }

        assertReplaysToTheSameResults("trips", stream);
    }

    @Test
    void onTheirOwnClocksAWindowIsClosedOnOneEngineAndStillOpenOnTheOther() throws Exception {
        Path stream = Files.createDirectories(folder.resolve("stream"));
        Files.write(
                stream.resolve("1.log"),
                List.of(Fixtures.logLine("08:00:10", "/a", 200), Fixtures.logLine("08:05:00", "/a", 200)));
        try (Cli.Running live = Cli.launch(
                "compare",
                "logs",
                "--live",
                "--clock",
                "native",
                "--trigger",
                "1m",
                "--input",
                stream,
                "--out",
                out())) {
            live.awaitOutput("Closed on Flink DataStream and still open on Spark: 1 row, from /a 08:00–08:01.");
            live.signal("TERM");
            assertThat(live.end().expect(0).out()).doesNotContain("UNEXPLAINED", "DIFFER");
        }
    }

    @Test
    void filesSlowerThanTheTriggerAgreeAndTheAlertShowsWhileTheyStillCome() throws Exception {
        List<Path> files =
                Disk.visible(Fixtures.simulate(folder.resolve("all"), LogStream.SIMULATION.courseStream(), 30));
        Path stream = Files.createDirectories(folder.resolve("stream"));
        try (Cli.Running live =
                Cli.launch("compare", "logs", "--live", "--trigger", "200ms", "--input", stream, "--out", out())) {
            for (int file = 22; file < 27; file++) {
                Files.move(files.get(file), stream.resolve(Disk.name(files.get(file))));
                int pauses = file - 21;
                live.await(() -> Files.readString(live.out())
                                .lines()
                                .filter(line -> line.contains("Pause"))
                                .count()
                        == pauses);
            }
            live.awaitOutput("ALERT /payment 08:22–08:23");
            live.signal("TERM");
            live.end().expect(0);
        }

        assertThat(Schedule.read(out().resolve("schedule.json")).steps().stream()
                        .filter(Step::idle))
                .hasSize(5);
        assertReplaysToTheSameResults("logs", stream);
    }

    @Test
    void aPageThatCannotBeWrittenEndsTheRunBeforeItsNextStep() throws Exception {
        Path stream = Files.createDirectories(folder.resolve("stream"));
        try (Cli.Running live = Cli.launch(
                "compare",
                "logs",
                "--live",
                "--sides",
                "flink-datastream",
                "--trigger",
                "10s",
                "--input",
                stream,
                "--out",
                out())) {
            live.awaitOutput("Watching");
            Disk.delete(out().resolve("report-update.js"));
            Files.createDirectories(out().resolve("report-update.js/in-the-way"));
            Fixtures.simulate(stream, new LogStream(1, 50), 1);

            assertThat(live.end().expect(2).err()).contains("report-update.js");
            assertThat(Schedule.read(out().resolve("schedule.json")).steps()).hasSize(1);
        }
    }

    private void assertReplaysToTheSameResults(String job, Path stream) throws IOException {
        Path replay = folder.resolve("replay");
        Cli.run("compare", job, "--input", stream, "--schedule", out().resolve("schedule.json"), "--out", replay)
                .expect(0);
        assertThat(Fixtures.results(replay)).isEqualTo(Fixtures.results(out()));
    }

    /** The job is the benchmark's plain Spark one, started anew whenever files have come. */
    @Test
    void aRightSparkJobWithUnevenBatchesPassesWithItsCheckpoint() throws Exception {
        List<Path> files = Disk.visible(Fixtures.simulate(folder.resolve("all"), new LogStream(1, 1_000), 16));
        Path stream = Files.createDirectories(folder.resolve("stream"));
        for (List<Path> arrivals : List.of(files.subList(0, 7), files.subList(7, 16))) {
            for (Path file : arrivals) {
                Files.setLastModifiedTime(
                        Files.copy(file, stream.resolve(Disk.name(file))),
                        FileTime.fromMillis(files.indexOf(file) * 1_000L + 1_000));
            }
            Cli.finish(Cli.process(
                            Installation.java(),
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            Installation.current().classPath(Side.SPARK),
                            "tidemark.spark.baseline.CourseSpark",
                            stream,
                            out()))
                    .expect(0);
        }
        List<Object> check = List.of("check", "logs", "--results", out().resolve("parquet"), "--input", stream);

        Cli.run(check).expect(2);
        assertThat(Cli.run(check, "--checkpoint", out().resolve("checkpoint"))
                        .expect(0)
                        .out())
                .contains("those of your checkpoint");
    }

    private Path out() {
        return folder.resolve("out");
    }
}
