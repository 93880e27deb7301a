package tidemark.sides;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.job.Side;
import tidemark.runfolder.Layout;

/** However the command is stopped, short of a kill, its sides have gone when it has. */
@Tag("slow")
class EngineShutdownTest {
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

    /** With a new cache, the shrink is the second run, and so saves the engines' classes. */
    @Test
    void aSecondCtrlCLeavesAShrinkAndTheSavingOfClasses(@TempDir Path folder) throws Exception {
        Path job = JobFolders.shared("paid", folder.resolve("paid"));
        Path cache = folder.resolve("cache");
        Cli.finish(Cli.withCache(cache, "compare", job, "--sides", "spark,flink-word-for-word", "--out", out))
                .expect(1);
        try (Cli.Running shrink = Cli.start(Cli.withCache(cache, "shrink", out))) {
            shrink.awaitOutput("Shrinking");
            // The first trial has begun, and waits for its engines to start.
            shrink.await(
                    () -> Files.exists(new Layout(out).draft().of(Side.SPARK).log()));
            shrink.signal("INT");
            shrink.awaitOutput("Ctrl-C again");
            List<ProcessHandle> saving = shrink.process().children().toList();
            shrink.signal("INT");

            assertThat(shrink.end().expect(2).err()).doesNotContain("failed");
            assertThat(saving).isNotEmpty().noneMatch(ProcessHandle::isAlive);
            assertThat(cache).as("an empty archive would rule out a later one").isDirectoryNotContaining("glob:**.jsa");
            assertThat(out.resolve("smallest.yaml")).doesNotExist();
        }
    }
}
