package tidemark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.io.Fingerprint;
import tidemark.logs.LogStream;
import tidemark.recording.Schedule;
import tidemark.storedrun.RunFolder;

/** A live run replaces the earlier one in its folder at its first record, and no sooner. */
class EarlierRunTest {
    private static final List<String> LOGS = List.of("compare", "logs", "--sides", "flink-datastream");

    @TempDir
    Path folder;

    private Map<Path, Fingerprint> before;

    @BeforeEach
    void leaveAnEarlierRun() throws IOException {
        RunFolder.claim(out()).close();
        for (String name : List.of("run.json", "summary.json", "report.html", "steps/0.log", "spark/result.csv")) {
            JobFolders.write(out(), name, "earlier");
        }
        before = Fixtures.snapshot(out());
    }

    @ParameterizedTest
    @CsvSource({
        "mistyped, still does not exist",
        "empty, stays as it was",
        "blank, no readable record",
        "junk, rejected-refused.csv"
    })
    void itStaysIfNoRecordComes(String input, String said) throws IOException {
        Files.createDirectories(folder.resolve("empty"));
        JobFolders.write(folder, "blank", "\n", "junk", "hello\n");

        assertRefused(said, LOGS, "--input", folder.resolve(input));
    }

    @ParameterizedTest
    @CsvSource({"'', mistyped", "', columns: {ts: timestamp}', still does not exist"})
    void itStaysIfOneOfAJobsTwoStreamsIsMistyped(String columns, String said) throws IOException {
        String stream = "{path: a.csv, time: ts, watermark: 1m" + columns + "}";
        Path job = JobFolders.write(
                folder.resolve("job"),
                "job.yaml",
                "inputs: {a: " + stream + ", b: " + stream + "}",
                "a.csv",
                "ts\n2024-01-15T08:00:00Z\n",
                "flink.sql",
                "SELECT ts FROM a");

        assertRefused(said, List.of("compare", job), "--input", "b=" + folder.resolve("mistyped"));
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({"TERM, 2", "KILL, 137"})
    void itStaysIfTheWaitIsCutShort(String signal, int status) throws Exception {
        try (Cli.Running live = Cli.launch(LOGS, live(), "--input", folder.resolve("mistyped"))) {
            live.awaitOutput("does not exist yet");
            live.signal(signal);
            live.end().expect(status);
        }

        assertKept();
    }

    @Tag("slow")
    @Test
    void aFolderThatComesLaterReplacesItAndEachFileIsReadOnce() throws Exception {
        Path stream = folder.resolve("stream");
        try (Cli.Running live = Cli.launch(LOGS, live(), "--input", stream, "--files-per-batch", 1)) {
            live.awaitOutput("does not exist yet");
            Fixtures.simulate(stream, new LogStream(2, 7), 3);
            live.awaitOutput("app-00002.log");
            live.signal("TERM");
            assertThat(live.end().expect(0).out()).contains("Batch 0 (app-00000.log)");
        }

        assertThat(Fixtures.summary(out()).at("/input/records").asInt()).isEqualTo(21);
        assertThat(out().resolve("spark")).doesNotExist();
    }

    @Tag("slow")
    @Test
    void soDoesASimulatedStreamHoweverSoonItIsStopped() throws Exception {
        try (Cli.Running live = Cli.launch(LOGS, live())) {
            live.awaitOutput("Starting");
            live.signal("TERM");
            live.end().expect(0);
        }

        assertThat(Schedule.read(out().resolve("schedule.json")).files()).containsExactly("app-00000.log");
        assertThat(out().resolve("simulated/app-00000.log")).isNotEmptyFile();
    }

    private void assertRefused(String said, Object... command) throws IOException {
        assertThat(Cli.run(List.of(command), live(), "--for", "1s").expect(2).err())
                .contains(said);
        assertKept();
    }

    private void assertKept() throws IOException {
        Map<Path, Fingerprint> kept = Fixtures.snapshot(out());
        assertThat(before).allSatisfy((file, content) -> {
            // The folder's mark gains the names of a new job's sides.
            if (!file.endsWith(".tidemark")) {
                assertThat(kept).containsEntry(file, content);
            }
        });
    }

    private List<Object> live() {
        return List.of("--live", "--trigger", "100ms", "--out", out());
    }

    private Path out() {
        return folder.resolve("out");
    }
}
