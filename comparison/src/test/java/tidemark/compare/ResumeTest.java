package tidemark.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tidemark.compare.EnginesTest.agreed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.WarmSides;
import tidemark.format.Disk;
import tidemark.format.Fingerprint;
import tidemark.intake.Batching;
import tidemark.job.Percent;
import tidemark.job.Settings;
import tidemark.job.Side;
import tidemark.run.Manifest;
import tidemark.run.Outcome;
import tidemark.schedule.Step;
import tidemark.simulator.FileStream;
import tidemark.simulator.LogStream;
import tidemark.simulator.TripStream;
import tidemark.verdict.Accounts;

class ResumeTest {
    @RegisterExtension
    static final WarmSides SIDES = new WarmSides();

    @TempDir
    Path folder;

    @Test
    void halfTheCourseAndThenTheRestEqualTheModelWithAPauseBetween() throws IOException {
        Outcome resumed = inTwoHalves(Disk.visible(Fixtures.shared("course/logs")), Map.of());

        assertThat(resumed.recording().schedule().steps().stream()
                        .filter(Step::idle)
                        .map(Step::number))
                .containsExactly(5, 11);
        assertThat(resumed.shown().read()).isEqualTo(12_000);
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

        Outcome resumed = inTwoHalves(files, Map.of("job", job, "window", window, "mode", mode, "watermark", "30s"));

        assertThat(resumed.reports().values()).allMatch(report -> report.firstStep() >= 3);
    }

    @Test
    void aLateLineRightAfterARestoreDoesNotReopenAWrittenWindow() throws IOException {
        List<Path> files = List.of(
                Files.write(
                        folder.resolve("1.log"),
                        List.of(Fixtures.logLine("08:00:10", "/", 200), Fixtures.logLine("08:05:00", "/", 200))),
                Files.write(folder.resolve("2.log"), List.of(Fixtures.logLine("08:00:20", "/", 200))));

        assertThat(inTwoHalves(files, Map.of()).accounts(Side.FLINK_DATASTREAM))
                .isEqualTo(new Accounts(3, 1, 1, 1, 1, 1));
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
        refused("the checkpoint is damaged");
    }

    /** A killed run has left no record of its files, so the engine itself must find the damage. */
    @ParameterizedTest
    @CsvSource({"SPARK, .*/state/.*/2\\.delta", "SPARK, .*/(offsets|commits)/\\d", "FLINK_TABLE, .*/_metadata"})
    void aDamagedCheckpointOfAKilledRunIsRefusedWithNothingChanged(Side side, String damaged) throws IOException {
        agreed(SIDES.logs(out(), Fixtures.simulate(folder.resolve("in"), new LogStream(1, 50), 6), Map.of()));
        Manifest.read(out()).withInputFiles(Map.of()).write();
        for (Path file : Fixtures.snapshot(out()).keySet()) {
            if (file.startsWith(side + "/checkpoint") && file.toString().matches(damaged)) {
                Files.delete(out().resolve(file));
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

    private Outcome inTwoHalves(List<Path> files, Map<String, String> settings) throws IOException {
        Path input = Fixtures.copy(files.subList(0, files.size() / 2), folder.resolve("in"));
        Plan again = resuming(settings, input);
        agreed(SIDES.compare(out(), again));
        Fixtures.copy(files.subList(files.size() / 2, files.size()), input);
        return agreed(SIDES.compare(out(), again));
    }

    private static Plan resuming(Map<String, String> settings, Path input) {
        Path zones = "trips".equals(settings.get("job")) ? Fixtures.HOME.resolve("data/zones.csv") : null;
        Batching batching =
                new Batching.ByFiles(Settings.fromMap(settings).job().filesPerBatch());
        return new Plan(
                Settings.fromMap(settings),
                input,
                zones,
                null,
                batching,
                false,
                Percent.parse("10%"),
                null,
                true,
                null,
                null);
    }

    private Path out() {
        return folder.resolve("out");
    }
}
