package tidemark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.WarmSides;
import tidemark.installation.Installation;
import tidemark.intake.Address;
import tidemark.intake.Batching;
import tidemark.intake.kafka.Access;
import tidemark.job.Side;
import tidemark.logs.LogStream;
import tidemark.notation.Percent;
import tidemark.report.Report;
import tidemark.run.Plan;

/** A run that outgrows a limit ends soon, and says which. */
@Tag("slow")
class LimitsTest {
    private static final WarmSides SIDES = new WarmSides();

    @TempDir
    Path folder;

    @Test
    void aLiveRunEndsAtItsLastStepWithItsVerdictAndPage() throws IOException {
        Path input = Fixtures.simulate(folder.resolve("in"), new LogStream(1, 50), 8);
        Plan.Live live = new Plan.Live(Duration.ofMillis(100), Duration.ofMinutes(5), 6);

        Report report = SIDES.compare(
                out(),
                new Plan(
                        Fixtures.LOGS,
                        new Address.OnDisk(input),
                        Access.USUAL,
                        new Batching.ByFiles(1),
                        false,
                        Percent.parse("10%"),
                        false,
                        null,
                        live));

        assertThat(WarmSides.agreed(report).outcome().history(Side.SPARK).read())
                .isEqualTo(300);
        assertThat(SIDES.said())
                .contains("its limit of 6 steps", "Files not read when the run ended: 2")
                .doesNotContain("DIFFER");
        assertThat(out().resolve("report.html")).content().contains("\"live\":false");
    }

    @Test
    void aCommandThatRunsOutOfMemorySaysSoAndLeavesNoVerdict() throws Exception {
        ProcessBuilder command = Cli.process(
                Installation.current().launcher(),
                "compare",
                "logs",
                "--input",
                paths(3_000),
                "--window",
                "sliding:6h/1m",
                "--sides",
                "flink-datastream",
                "--out",
                out());
        command.environment().put("JAVA_TOOL_OPTIONS", "-Xmx96m");
        command.environment().put("TIDEMARK_ENGINE_OPTS", "-Xmx2g");

        assertThat(Cli.finish(command).expect(2).err()).contains("tidemark: Out of memory", "JAVA_TOOL_OPTIONS=-Xmx8g");
        assertThat(Fixtures.isRunning(out(), Side.FLINK_DATASTREAM)).isFalse();
        assertThat(Fixtures.summary(out()).path("verdict").asText()).isEqualTo("unknown");
    }

    @Test
    void tooManyWindowsAreRefusedBeforeTheEnginesHaveMadeThem() throws Exception {
        Cli.Ended ended = Cli.finish(Cli.process(
                Installation.current().launcher(),
                "compare",
                "logs",
                "--input",
                paths(14_000),
                "--lines-per-batch",
                14_000,
                "--window",
                "sliding:6h/1m",
                "--sides",
                "spark",
                "--out",
                out()));

        assertThat(ended.expect(2).err()).contains("tidemark: The job gives more than the limit of 5,000,000 rows");
    }

    private Path paths(int count) throws IOException {
        return Files.write(
                folder.resolve("paths.log"),
                IntStream.range(0, count)
                        .mapToObj(at -> Fixtures.logLine("08:00:00", "/page/" + at, 200))
                        .toList());
    }

    private Path out() {
        return folder.resolve("out");
    }
}
