package tidemark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.installation.Installation;
import tidemark.scenario.ScenarioFile;
import tidemark.storedrun.RunFolder;

class ScenarioCommandTest {
    @TempDir
    Path folder;

    @Test
    void aScenarioPassesAndOneWithAWrongNumberShowsItsStep() throws IOException {
        Path builtIn = Installation.current().scenarios();
        String right = Files.readString(builtIn.resolve("straggler-after-a-pause.yaml"));
        Path wrong = Files.writeString(folder.resolve("wrong.yaml"), right.replace("requests: 2", "requests: 3"));

        String trace = Cli.run("scenario", "three-lines-one-group", wrong, "--out", folder.resolve("out"))
                .expect(1)
                .out();

        assertThat(trace)
                .contains("1 passed, 1 failed", "✗ wrong", "Marked ✗: the pause after batch 2.", "says 1, not 3");
        assertThat(trace).containsPattern("✗ +‖ +\\(idle\\).*closes 08:01–08:02 \\(2 requests\\)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"steps: [[08:00:00]", "steps: [[tea time]]", "gone"})
    void aScenarioThatCanNoLongerBeReadLosesItsOldVerdict(String text) throws IOException {
        Path out = folder.resolve("out/mine");
        RunFolder.claim(out).close();
        Files.writeString(out.resolve("summary.json"), "{\"verdict\": \"agree\"}");
        if (!text.equals("gone")) {
            Files.writeString(folder.resolve("mine.yaml"), text);
        }

        Cli.run("scenario", folder.resolve("mine.yaml"), "--out", folder.resolve("out"))
                .expect(2);

        assertThat(Fixtures.summary(out).path("verdict").asText()).isEqualTo("unknown");
    }

    @Tag("slow")
    @Test
    void theNativeClockShowsWhatTheScenariosSayOfFlink() {
        List<String> names = List.of(
                "late-event-touches-open-session",
                "old-event-in-a-fresh-batch",
                "straggler-back-to-back",
                "a-late-error-decides-the-alert",
                "a-session-closes-sooner-on-flink");
        String trace = Cli.run("scenario", names, "--clock", "native", "--out", folder)
                .expect(1)
                .out();

        assertThat(trace)
                .doesNotContain("UNEXPLAINED", "from the model")
                .contains("0 passed, 5 failed", "Flink began a new session", "The alerts are NOT in the same windows");
    }

    @Tag("slow")
    @Test
    void aShortHuntFindsNothingOnTheSharedClock() {
        assertThat(Cli.run("hunt", "--runs", 18, "--out", folder).expect(0).out())
                .contains("No disagreement in 18 schedules");
    }

    @Tag("slow")
    @Test
    void aShortHuntWithPartitionsLeavesNothingUnexplained() {
        assertThat(Cli.run(
                                "hunt",
                                "--clock",
                                "native",
                                "--unexplained",
                                "--partitions",
                                2,
                                "--runs",
                                12,
                                "--out",
                                folder)
                        .expect(0)
                        .out())
                .contains("Nothing unexplained in 12 schedules");
    }

    @Tag("slow")
    @Test
    void aHuntOnTheNativeClockFindsASmallestDifference() throws IOException {
        Cli.run("hunt", "--clock", "native", "--out", folder).expect(1);

        assertThat(new ScenarioFile(Fixtures.LOGS)
                        .read(folder.resolve("native-seed-1.yaml"))
                        .events())
                .hasSize(2);
    }
}
