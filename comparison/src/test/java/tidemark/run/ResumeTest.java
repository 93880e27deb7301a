package tidemark.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tidemark.WarmSides.agreed;
import static tidemark.WarmSides.jobReport;
import static tidemark.WarmSides.table;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.WarmSides;
import tidemark.course.logs.LogsExercise;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.model.Windows;
import tidemark.course.trips.TripsExercise;
import tidemark.history.Step;
import tidemark.intake.Batching;
import tidemark.intake.files.Reading;
import tidemark.io.Disk;
import tidemark.io.Fingerprint;
import tidemark.io.Json;
import tidemark.job.Side;
import tidemark.logs.LogStream;
import tidemark.report.Report;
import tidemark.run.job.Exercise;
import tidemark.runfolder.Layout;
import tidemark.runfolder.SideFolder;
import tidemark.side.CheckpointIdentity;
import tidemark.simulator.FileStream;
import tidemark.simulator.Simulator;
import tidemark.storedrun.Outcome;
import tidemark.trips.TripStream;

class ResumeTest {
    private static final WarmSides SIDES = new WarmSides();

    @TempDir
    Path folder;

    @Test
    void halfTheCourseAndThenTheRestEqualTheModelWithAPauseBetween() throws IOException {
        Report resumed = inTwoHalves(Disk.visible(Fixtures.courseLogsOrSimulated(folder.resolve("all"))), Map.of());

        assertThat(resumed.outcome().recording().schedule().steps().stream()
                        .filter(Step::idle)
                        .map(Step::number))
                .containsExactly(5, 11);
        assertThat(jobReport(resumed).shown().read()).isEqualTo(12_000);
    }

    @ParameterizedTest
    @CsvSource({
        "logs, tumbling:1m, append",
        "logs, sliding:3m/1m, append",
        "logs, session:5s, append",
        "logs, tumbling:1m, update",
        "trips, tumbling:1m, append"
    })
    void everyJobGoesOnFromItsCheckpoint(String job, String window, String mode) throws IOException {
        FileStream stream = job.equals("logs") ? new LogStream(2, 300) : new TripStream(2, 100, 12);
        List<Path> files = Disk.visible(Fixtures.simulate(folder.resolve("all"), stream, 12));

        Report resumed = inTwoHalves(files, Map.of("job", job, "window", window, "mode", mode, "watermark", "30s"));

        assertThat(resumed.outcome().reports().values())
                .allMatch(report -> report.answer().firstStep() >= 3);
        assertThat(SIDES.said()).isEmpty();
    }

    @Test
    void aLateLineRightAfterARestoreDoesNotReopenAWrittenWindow() throws IOException {
        List<Path> files = List.of(
                Files.write(
                        folder.resolve("1.log"),
                        List.of(Fixtures.logLine("08:00:10", "/", 200), Fixtures.logLine("08:05:00", "/", 200))),
                Files.write(folder.resolve("2.log"), List.of(Fixtures.logLine("08:00:20", "/", 200))));

        assertThat(jobReport(inTwoHalves(files, Map.of()))
                        .windows(Side.FLINK_DATASTREAM)
                        .accounts())
                .isEqualTo(new Windows.Accounts(1L, 1, 1, 1, 1));
    }

    /** The folders were made by the release at commit 6f0ae10. Their checkpoints name a path that is gone. */
    @ParameterizedTest
    @CsvSource({"logs, logs, append, shared", "updates, logs, update, native", "trips, trips, append, shared"})
    void aFormatOneFolderIsExplainedAndResumedWithMoreFiles(String run, String job, String mode, String clock)
            throws IOException {
        Fixtures.unzip("format-1.zip", folder);
        Path out = folder.resolve(run);
        Path input = folder.resolve("in").resolve(job);
        Map<String, String> before = Fixtures.results(out);
        if (job.equals("logs")) {
            assertThat(Cli.run("explain", out, "--window", "08:22", "--endpoint", "/payment")
                            .expect(0)
                            .out())
                    .contains("Flink Table", "It closed after")
                    .doesNotContain("differs from the model");
            assertThat(Cli.run("explain", out, "--line", "app-00001.log:31")
                            .expect(0)
                            .out())
                    .contains("was set aside");
        }
        Plan resuming = resuming(Map.of("job", job, "mode", mode, "clock", clock), input);

        SIDES.compare(out, resuming);
        assertThat(SIDES.said().lines()).hasSize(3).allMatch(line -> line.contains("is from an earlier Tidemark"));
        assertThat(Fixtures.results(out)).containsAllEntriesOf(before);

        FileStream more =
                Fixtures.JOBS.parse(job).simulation().orElseThrow().streams().of(1, 30, 30);
        new Simulator(input).write(more, 27, 30, Duration.ZERO, name -> {});
        Outcome resumed = SIDES.compare(out, resuming).outcome();
        assertThat(SIDES.said()).isEmpty();
        assertThat(Side.ALL)
                .allMatch(resumed::equalsModel)
                .allMatch(side -> resumed.report(side).answer().firstStep() >= 3);
        assertThat(resumed.history(Side.SPARK).read()).isGreaterThan(job.equals("logs") ? 899 : 125);
        assertThat(Fixtures.summary(out).path("format").asInt()).isEqualTo(3);
    }

    @Test
    void anotherEngineVersionAMovedFolderAndAReplayThatWasKilledAreReplayed() throws IOException {
        Path input = Fixtures.simulate(folder.resolve("in"), new LogStream(1, 50), 6);
        agreed(SIDES.logs(folder.resolve("first"), input, Map.of()));
        Files.move(folder.resolve("first"), out());
        Map<String, String> before = Fixtures.results(out());
        Path identity = out().resolve("spark/stamp.json");
        Files.writeString(identity, Files.readString(identity).replaceFirst("\"version\" : \"", "$00."));
        SideFolder table = new Layout(out()).of(Side.FLINK_TABLE);
        Disk.move(table.identity(), table.previous().identity());
        Disk.move(table.parquet(), table.previous().parquet());

        agreed(SIDES.compare(out(), resuming(Map.of(), input)));

        assertThat(SIDES.said())
                .contains(
                        "The engine version of Spark has changed",
                        "Flink DataStream was made in another folder",
                        "Flink Table was made in another folder");
        assertThat(Fixtures.results(out())).isEqualTo(before);
        assertThat(table.previous().root()).doesNotExist();
    }

    @Test
    void theCheckpointTrapsAreRefusedWithNothingChanged() throws IOException {
        Path input = Fixtures.simulate(folder.resolve("in"), new LogStream(1, 50), 6);
        agreed(SIDES.logs(out(), input, Map.of()));

        refused("the run had --watermark 2m, and this one has 10m", "--watermark", "10m");
        refused(
                "the input was reset or edited: app-00000.log has changed",
                "--input",
                Fixtures.simulate(folder.resolve("reset"), new LogStream(2, 50), 6));
        refused(
                "app-00003.log is gone",
                "--input",
                Fixtures.simulate(folder.resolve("short"), new LogStream(1, 50), 3));
        Files.writeString(out().resolve("spark/checkpoint/offsets/2"), "v1\n");
        refused("its checkpoint is damaged");
    }

    /** A killed run has left no record of its files, so the engine itself must find the damage. */
    @ParameterizedTest
    @CsvSource({"spark, .*/state/.*/2\\.delta", "spark, .*/(offsets|commits)/\\d", "flink-table, .*/_metadata"})
    void aDamagedCheckpointOfAKilledRunIsRefusedWithNothingChanged(String name, String damaged) throws IOException {
        Side side = Side.parse(name);
        agreed(SIDES.logs(out(), Fixtures.simulate(folder.resolve("in"), new LogStream(1, 50), 6), Map.of()));
        Path file = new Layout(out()).of(side).identity();
        CheckpointIdentity sealed = Json.read(file, CheckpointIdentity.class);
        Json.write(file, new CheckpointIdentity(sealed.version(), sealed.code(), sealed.folder(), Map.of()));
        for (Path stored : Fixtures.snapshot(out()).keySet()) {
            if (stored.startsWith(side + "/checkpoint") && stored.toString().matches(damaged)) {
                Files.delete(out().resolve(stored));
            }
        }
        Map<Path, Fingerprint> before = Fixtures.snapshot(out());

        assertThatThrownBy(() -> SIDES.compare(out(), resuming(Map.of(), null)))
                .hasMessageContaining(side.title() + " failed: it cannot resume, as its checkpoint is damaged");
        assertThat(Fixtures.snapshot(out())).isEqualTo(before);
    }

    private void refused(String cause, Object... options) throws IOException {
        Map<Path, Fingerprint> before = Fixtures.snapshot(out());

        assertThat(Cli.run("compare", "logs", "--resume", "--out", out(), List.of(options))
                        .expect(2)
                        .err())
                .contains(cause);
        assertThat(Fixtures.snapshot(out())).isEqualTo(before);
    }

    private Report inTwoHalves(List<Path> files, Map<String, String> settings) throws IOException {
        Path input = Fixtures.copy(files.subList(0, files.size() / 2), folder.resolve("in"));
        Plan again = resuming(settings, input);
        agreed(SIDES.compare(out(), again));
        Fixtures.copy(files.subList(files.size() / 2, files.size()), input);
        return agreed(SIDES.compare(out(), again));
    }

    private static Plan resuming(Map<String, String> settings, Path input) {
        Exercise exercise = "trips".equals(settings.get("job"))
                ? new TripsExercise(Fixtures.HOME.resolve("data/zones.csv"), Reading.USUAL)
                : new LogsExercise(new LogsSettings(settings));
        return WarmSides.plan(
                exercise,
                input,
                new Batching.ByFiles(Fixtures.tp(exercise).job().stepFormat().filesPerBatch()),
                true);
    }

    private Path out() {
        return folder.resolve("out");
    }
}
