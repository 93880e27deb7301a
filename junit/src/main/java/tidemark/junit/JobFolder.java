package tidemark.junit;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.opentest4j.AssertionFailedError;

/** A job folder under test. Its runs go under {@code target/tidemark}. */
public final class JobFolder {
    private final Path folder;
    private final List<String> options;

    JobFolder(Path folder, List<String> options) {
        this.folder = folder.toAbsolutePath().normalize();
        this.options = options;
    }

    /** The same job with more of the command's options, such as {@code "--clock", "native"}. */
    public JobFolder options(String... more) {
        return new JobFolder(
                folder, Stream.concat(options.stream(), Stream.of(more)).toList());
    }

    /** Fails with the difference, its cause and the page's path. A run that cannot tell is an error. */
    public void assertAgrees() throws IOException {
        Launcher.Ended ended = run("compare", out("runs"));
        if (ended.status() == Launcher.DIFFER) {
            throw new AssertionFailedError(ended.out());
        }
        ended.requireVerdict();
    }

    /** For a {@code @TestFactory}: a test for each file in the folder's {@code scenarios}. All run at once, on engines that start once. */
    public List<DynamicTest> scenarios() throws IOException {
        Path out = out("scenarios");
        Folders.delete(out);
        Launcher.Ended ended = run("scenario", out);
        List<ScenarioRun> runs = ScenarioRun.in(out);
        if (runs.stream().allMatch(ScenarioRun::passed)) {
            ended.requireVerdict();
        }
        return runs.stream()
                .map(run -> DynamicTest.dynamicTest(run.name(), run::assertPassed))
                .toList();
    }

    /** Each folder with each set of options has its own, so that a later test leaves an earlier one's page. */
    private Path out(String kind) {
        return Launcher.WORK
                .resolve(kind)
                .resolve(folder.getFileName() + "-" + Integer.toHexString((folder + " " + options).hashCode()));
    }

    private Launcher.Ended run(String command, Path out) throws IOException {
        return Launcher.run(
                Stream.concat(Stream.of(command, folder.toString(), "--out", out.toString()), options.stream())
                        .toList());
    }
}
