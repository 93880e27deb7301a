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
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.Fixtures;
import tidemark.history.Step;
import tidemark.intake.files.TextFile;
import tidemark.intake.formats.Entry;
import tidemark.logs.LogStream;
import tidemark.notation.Percent;
import tidemark.recording.Recorder;
import tidemark.recording.Recording;
import tidemark.recording.Schedule;
import tidemark.runfolder.Layout;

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

        assertThat(intake().standard(Fixtures.spec(file), List.of(file))).hasToString(batching);
    }

    @Test
    void aLinePastTheLimitIsRefused() throws IOException {
        Path file =
                Files.writeString(folder.resolve("one.log"), LINE + "\n" + "x".repeat(TextFile.LONGEST_LINE) + "\n");
        assertThat(Fixtures.entries(Fixtures.LOG_FILES, file)).hasSize(2);

        Files.writeString(file, "x".repeat(TextFile.LONGEST_LINE + 1), StandardOpenOption.APPEND);
        assertThatThrownBy(() -> Fixtures.entries(Fixtures.LOG_FILES, file))
                .hasMessageContaining("longer than the limit of 1,048,576");
    }

    @Test
    void aBrokenArchiveIsNamed() throws IOException {
        Path file = Files.writeString(folder.resolve("old.log.gz"), LINE);

        assertThatThrownBy(() -> Fixtures.record(folder.resolve("run"), file, new Batching.ByFiles(1)))
                .hasMessageContainingAll("old.log.gz", "not in the .gz format");
    }

    @ParameterizedTest
    @CsvSource({"gz, gz", "bz2, bzip2", "xz, xz", "zst, zstd"})
    void aCompressedFileIsReadThroughAllItsMembers(String ending, String compressor) throws IOException {
        Path file = folder.resolve("app.log." + ending);
        for (int member = 0; member < 2; member++) {
            compress(file, compressor, LINE + "\n");
        }

        assertThat(Fixtures.entries(Fixtures.LOG_FILES, file)).hasSize(2).hasOnlyElementsOfType(Entry.Accepted.class);
    }

    @Test
    void junkIsRefusedBeforeItFillsTheDisk() throws IOException {
        Path file = folder.resolve("junk.log.gz");
        compress(file, "gz", "junk\n".repeat(2_000_000));

        assertThatThrownBy(() -> intake().take(List.of(Delivery.whole(Fixtures.spec(file), List.of(file)))))
                .isInstanceOf(TooManyRejected.class)
                .hasMessageContainingAll("junk.log.gz", "10,000");
    }

    @Test
    void filesThatOverlapAreMergedAndTheirScheduleGivesTheSameStepsAgain() throws IOException {
        Path input = Files.createDirectories(folder.resolve("in"));
        for (String server : List.of("a", "b", "c", "d")) {
            Files.write(
                    input.resolve(server),
                    Stream.of(10, 12, 11, 13, 14, 15, 16, 17, 18, 19, 20, 21)
                            .map(minute -> logLine("08:" + minute + ":00", "/a", 200))
                            .toList());
        }

        Recording merged = Fixtures.record(folder.resolve("first"), input, new Batching.ByFiles(3), true);
        Recording again = Fixtures.record(
                folder.resolve("again"),
                input,
                new Batching.AsScheduled(Schedule.read(folder.resolve("first/schedule.json"))));

        assertThat(origins(merged))
                .hasSize(48)
                .startsWith("0 a:1", "0 b:1", "0 c:1", "0 d:1")
                .containsSubsequence("0 a:2", "0 a:3", "0 d:6", "1 a:7");
        assertThat(origins(again)).isEqualTo(origins(merged));
        assertThat(again.partitions()).isEqualTo(merged.partitions());
        assertThat(merged.partitions().names("logs")).containsExactly("a", "b", "c", "d");
    }

    @ParameterizedTest
    @CsvSource({
        "web1-a=0 web1-b=10 web2-a=0 web2-b=10, web1-a=web1-a web1-b=web1-a web2-a=web2-a web2-b=web2-a",
        "0800-x=0 0800-y=0 0810-x=10 0810-y=10 z=5, 0800-x=0800-x 0800-y=0800-y 0810-x=0800-x 0810-y=0800-y z=z",
        "apr=30 feb=10 jan=0 mar=20, apr= feb= jan= mar="
    })
    void filesThatCoverTheSameTimeAreInOtherPartitionsAndOnesThatFollowInTheSame(String starts, String partitions)
            throws IOException {
        Path input = Files.createDirectories(folder.resolve("in"));
        for (String file : starts.split(" ", -1)) {
            int start = Integer.parseInt(file.replaceFirst(".*=", ""));
            Files.write(
                    input.resolve(file.replaceFirst("=.*", "")),
                    IntStream.range(0, 60)
                            .mapToObj(at -> logLine(
                                    String.format(Locale.ROOT, "08:%02d:%d0", start + at / 6, at % 6), "/a", 200))
                            .toList());
        }

        Set<String> found = new TreeSet<>();
        Fixtures.record(folder.resolve("run"), input, new Batching.ByFiles(1), true)
                .replay((origin, step, record) -> found.add(origin.file() + "=" + origin.partition()), step -> {});

        assertThat(String.join(" ", found)).isEqualTo(partitions);
    }

    @Test
    void theCoursesStragglersAreNoOverlap() throws IOException {
        Path input = Fixtures.courseLogsOrSimulated(folder.resolve("in"));

        assertThat(Fixtures.record(folder.resolve("may"), input, new Batching.ByFiles(3), true)
                        .schedule())
                .isEqualTo(Fixtures.record(folder.resolve("may not"), input, new Batching.ByFiles(3))
                        .schedule());
    }

    private Intake intake() throws IOException {
        Recorder recorder = new Recorder(Recording.open(new Layout(folder.resolve("run")), Fixtures.LOGS.job()));
        return new Intake(recorder, Percent.parse("10%"), false);
    }

    private static void compress(Path file, String compressor, String text) throws IOException {
        try (OutputStream out = new CompressorStreamFactory()
                .createCompressorOutputStream(
                        compressor,
                        Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND))) {
            out.write(text.getBytes(UTF_8));
        }
    }

    private static List<String> origins(Recording recording) throws IOException {
        List<String> origins = new ArrayList<>();
        recording.replay((origin, step, record) -> origins.add(step.number() + " " + origin), step -> {});
        return origins;
    }
}
