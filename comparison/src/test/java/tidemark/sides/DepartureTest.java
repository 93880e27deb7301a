package tidemark.sides;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.job.Side;

/** However the command is stopped, short of a kill, its sides have gone when it has. */
@Tag("slow")
class DepartureTest {
    private static final Side SIDE = Side.FLINK_DATASTREAM;

    @TempDir
    Path out;

    @Test
    void aTerminationSignalIsNoFailureOfASide() throws Exception {
        try (Cli.Running run = Cli.launch("compare", "logs", "--lines-per-batch", 10, "--sides", SIDE, "--out", out)) {
            run.await(() -> Files.exists(out.resolve(SIDE + "/checkpoint")));
            run.signal("TERM");

            assertThat(run.end().expect(143).err()).doesNotContain("failed");
            assertThat(Fixtures.isRunning(out, SIDE)).isFalse();
        }
    }

    @Test
    void aSecondCtrlCLeavesALiveRunWithNoVerdict() throws Exception {
        try (Cli.Running live = Cli.launch("compare", "logs", "--live", "--sides", SIDE, "--out", out)) {
            live.awaitOutput("Starting");
            live.signal("INT");
            live.awaitOutput("Ctrl-C again");
            live.signal("INT");

            assertThat(live.end().expect(2).err())
                    .contains("Stopped with no verdict")
                    .doesNotContain("failed");
            assertThat(Fixtures.isRunning(out, SIDE)).isFalse();
        }
    }

    @Test
    void ctrlCEndsAWatchInTheMiddleOfARun(@TempDir Path folder) throws Exception {
        Path job = folder.resolve("shop");
        Cli.run("new", job).expect(0);
        try (Cli.Running watch = Cli.launch("compare", job, "--watch", "--sides", "spark", "--out", out)) {
            watch.await(() -> Files.exists(out.resolve("spark/checkpoint")));
            watch.signal("INT");

            assertThat(watch.end().expect(2).err()).doesNotContain("failed");
            assertThat(Fixtures.isRunning(out, Side.SPARK)).isFalse();
        }
    }
}
