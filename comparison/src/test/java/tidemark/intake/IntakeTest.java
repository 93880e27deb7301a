package tidemark.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tidemark.Fixtures.logLine;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.Fixtures;
import tidemark.history.Step;
import tidemark.logs.LogStream;
import tidemark.logs.LogsJob;
import tidemark.recording.Recording;
import tidemark.recording.Schedule;

class IntakeTest {
    private static final String LINE = logLine("08:00:00", "/a", 200);

    @TempDir
    Path folder;

    @Test
    void eachRecordKeepsItsFileAndLine() throws IOException {
        Path input = Files.createDirectories(folder.resolve("logs d'été"));
        Files.writeString(input.resolve("access.log"), "\uFEFF" + LINE + "\r\n\r\n=cmd()\r\n" + LINE);
        try (OutputStream rotated = new GZIPOutputStream(Files.newOutputStream(input.resolve("access.log.1.gz")))) {
            rotated.write((LINE + "\n" + LINE + "\n").getBytes(UTF_8));
        }
        Files.writeString(input.resolve(".DS_Store"), "\0\0");
        Files.writeString(input.resolve("Thumbs.db"), "\0\0");

        Recording recording = Fixtures.record(folder.resolve("run"), input, new Batching.ByLines(3));

        assertThat(origins(recording))
                .containsExactly("0 access.log.1.gz:1", "0 access.log.1.gz:2", "0 access.log:1", "1 access.log:4");
        assertThat(Files.readAllLines(folder.resolve("run/rejected.csv")))
                .hasSize(2)
                .last()
                .asString()
                .startsWith("access.log,3,")
                .endsWith(",'=cmd()");
    }

    @Test
    void aRecordedScheduleGivesTheSameStepsAgain() throws IOException {
        Path input = Fixtures.simulate(folder.resolve("in"), new LogStream(1, 10), 3);
        Recording first = Fixtures.record(folder.resolve("first"), input, new Batching.ByLines(7));

        Recording again = Fixtures.record(
                folder.resolve("again"),
                input,
                new Batching.AsScheduled(Schedule.read(folder.resolve("first/schedule.json"))));

        assertThat(again.schedule()).isEqualTo(first.schedule());
        assertThat(origins(again)).hasSize(30).isEqualTo(origins(first));
    }

    @Test
    void aBatchOfEmptyFilesIsStillABatch() throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("in")).resolve("1.log"), "");
        Files.writeString(folder.resolve("in/2.log"), LINE);

        assertThat(Fixtures.record(folder.resolve("run"), folder.resolve("in"), new Batching.ByFiles(1))
                        .schedule()
                        .steps())
                .containsExactly(new Step(0, 0), new Step(1, 1), new Step(2, null));
    }

    @ParameterizedTest
    @CsvSource({"1000, ByFiles[files=3]", "1001, ByLines[lines=1000]", "30001, ByLines[lines=2000]"})
    void oneLargeFileIsCut(int lines, String batching) throws IOException {
        Path file = Files.write(folder.resolve("one.log"), Collections.nCopies(lines, LINE));

        assertThat(Batching.standard(LogsJob.COURSE, List.of(file), Fixtures.LOG_FILES))
                .hasToString(batching);
    }

    @Test
    void aLinePastTheLimitIsRefused() throws IOException {
        Path file =
                Files.writeString(folder.resolve("one.log"), LINE + "\n" + "x".repeat(TextFile.LONGEST_LINE) + "\n");
        assertThat(Fixtures.LOG_FILES.count(file)).isEqualTo(2);

        Files.writeString(file, "x".repeat(TextFile.LONGEST_LINE + 1), StandardOpenOption.APPEND);
        assertThatThrownBy(() -> Fixtures.LOG_FILES.count(file))
                .hasMessageContaining("longer than the limit of 1,048,576");
    }

    @Test
    void aBrokenArchiveIsNamed() throws IOException {
        Path file = Files.writeString(folder.resolve("old.log.gz"), LINE);

        assertThatThrownBy(() -> Fixtures.record(folder.resolve("run"), file, new Batching.ByFiles(1)))
                .hasMessageContainingAll("old.log.gz", "GZIP");
    }

    private static List<String> origins(Recording recording) throws IOException {
        List<String> origins = new ArrayList<>();
        recording.replay((origin, step, record) -> origins.add(step.number() + " " + origin), step -> {});
        return origins;
    }
}
