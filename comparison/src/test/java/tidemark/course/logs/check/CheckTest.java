package tidemark.course.logs.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static tidemark.Fixtures.shared;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.collections.Lists;
import tidemark.course.logs.explain.Analysis;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.model.WindowKey;
import tidemark.course.logs.model.WindowLifecycle;
import tidemark.course.logs.model.WindowRow;
import tidemark.course.logs.model.Windows;
import tidemark.history.Step;
import tidemark.intake.Batching;
import tidemark.io.Disk;
import tidemark.logs.LogStream;
import tidemark.notation.Times;
import tidemark.recording.Recording;
import tidemark.recording.Schedule;
import tidemark.verdict.Timing;

class CheckTest {
    @TempDir
    Path folder;

    private Path input;

    @BeforeEach
    void simulate() throws IOException {
        input = Fixtures.simulate(folder.resolve("in"), LogStream.SIMULATION.courseStream(), 30);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            right-in-new-york      | 0 | UTC-05:00
            watermark-10m-in-paris | 1 | A watermark of 10m, where it should be 2m
            status-above-500       | 1 | The status test is > 500
            """)
    void theCoursesParticipants(String name, int status, String finding) {
        assertThat(Cli.run(
                                "check",
                                "logs",
                                "--results",
                                shared("course/participants/" + name),
                                "--input",
                                shared("course/logs"))
                        .expect(status)
                        .out())
                .contains(finding);
    }

    @Test
    void anotherBatchSizeIsRightAndReported() throws IOException {
        assertThat(check(job(new Batching.ByFiles(5), Timing.BATCH).closed())
                        .expect(0)
                        .out())
                .contains("Files in each batch: 5");
    }

    @Test
    void theUsualMistakesAreNamed() throws IOException {
        Windows right = job(new Batching.ByFiles(3), Timing.BATCH);
        List<WindowRow> closed = right.closed();
        List<WindowRow> early = closed.stream()
                .filter(row -> row.key().start() < Fixtures.at("08:12:00"))
                .toList();
        List<WindowRow> flushed =
                Analysis.of(record(new Batching.ByFiles(3)), LogsSettings.COURSE)
                        .model(Timing.BATCH)
                        .lifecycles()
                        .stream()
                        .map(WindowLifecycle::row)
                        .toList();

        assertThat(check(job(new Batching.ByFiles(3), Timing.EVENT).closed())
                        .expect(1)
                        .out())
                .contains("Flink's native clock");
        assertThat(check(flushed).expect(1).out()).contains("flushed at the end");
        assertThat(check(closed.stream()
                                .filter(row -> 10 * row.errors() > row.requests())
                                .toList())
                        .expect(1)
                        .out())
                .contains("only the alerts");
        assertThat(check(List.of()).expect(1).out()).contains("has no row");
        assertThat(check(early).expect(1).out()).contains("stopped early");
        assertThat(check(Stream.concat(closed.stream(), early.stream()).toList())
                        .expect(1)
                        .out())
                .contains("written twice");
        assertThat(check(altered(closed, row -> new WindowRow(row.key(), row.requests(), row.errors(), row.p95() + 1)))
                        .expect(1)
                        .out())
                .contains("The p95 is not");
    }

    @Test
    void aCountThatNoBatchesCouldGiveIsWrong() throws IOException {
        List<WindowRow> rows = altered(
                job(new Batching.ByFiles(3), Timing.BATCH).closed(),
                row -> new WindowRow(row.key(), row.requests() + 50, row.errors(), row.p95()));

        assertThat(check(rows).expect(1).out()).contains("none of the usual mistakes", "Rows that differ: 1 window");
    }

    @Test
    void unevenBatchesCannotBeToldWithoutTheCheckpoint() throws IOException {
        List<String> names = Disk.visible(input).stream().map(Disk::name).toList();
        int[] cuts = {0, 1, 2, 3, 12, 13, 14, 15, 16, 27, 30};
        Schedule uneven = schedule(IntStream.range(1, cuts.length)
                .mapToObj(step -> names.subList(cuts[step - 1], cuts[step]))
                .toList());

        assertThat(check(job(new Batching.AsScheduled(uneven), Timing.BATCH).closed())
                        .expect(2)
                        .out())
                .contains("COULD NOT TELL", "--checkpoint");
    }

    @Test
    void filesReadByDateAreRightAndInAnUnknownOrderAreNotWrong() throws IOException {
        List<Path> files = new ArrayList<>(Disk.visible(input));
        Collections.shuffle(files, new Random(1));
        List<WindowRow> rows = job(
                        new Batching.AsScheduled(schedule(files.stream()
                                .map(file -> List.of(Disk.name(file)))
                                .toList())),
                        Timing.BATCH)
                .closed();

        assertThat(check(rows).expect(2).out()).contains("--checkpoint", "arbitrary order");
        for (Path file : files) {
            Files.setLastModifiedTime(file, FileTime.fromMillis(1000L * files.indexOf(file)));
        }
        assertThat(check(rows).expect(0).out()).contains("by date");
    }

    /** The checkpoint keeps the offsets from batch 40 on, as Spark's does after 140 batches. */
    @ParameterizedTest
    @ValueSource(strings = {"", "0:"})
    void aCheckpointThatForgotItsFirstOffsetsStillTellsThePauses(String sourceName) throws IOException {
        List<Path> files = Disk.visible(input);
        Path sources = Files.createDirectories(folder.resolve("checkpoint/sources/0"));
        Path offsets = Files.createDirectories(folder.resolve("checkpoint/offsets"));
        for (int batch = 0; batch < 60; batch++) {
            Files.writeString(
                    sources.resolve("" + batch / 2),
                    "v1\n{\"path\":\"%s\",\"batchId\":%d}"
                            .formatted(files.get(batch / 2).toUri(), batch / 2));
            if (batch >= 40) {
                Files.writeString(
                        offsets.resolve("" + batch),
                        "v1\n{\"batchWatermarkMs\":0}\n%s{\"logOffset\":%d}".formatted(sourceName, batch / 2));
            }
        }
        List<List<String>> paused = files.stream()
                .flatMap(file -> Stream.of(List.of(Disk.name(file)), List.<String>of()))
                .toList();

        assertThat(check(
                                job(new Batching.AsScheduled(schedule(paused)), Timing.BATCH)
                                        .closed(),
                                "--checkpoint",
                                offsets.getParent())
                        .expect(0)
                        .out())
                .contains("your checkpoint");
    }

    @Test
    void windowsMovedByNoRealZoneOrFiredTwiceAreWrong() throws IOException {
        List<WindowRow> right = job(new Batching.ByFiles(3), Timing.BATCH).closed();
        List<WindowRow> moved = right.stream()
                .map(row -> new WindowRow(
                        new WindowKey(
                                row.key().start() + 900_000,
                                row.key().end() + 900_000,
                                row.key().endpoint()),
                        row.requests(),
                        row.errors(),
                        row.p95()))
                .toList();
        WindowRow again = new WindowRow(
                right.get(60).key(), right.get(60).requests() + 1, right.get(60).errors(), 1);

        assertThat(check(moved).expect(1).out()).contains("labelled 15m off");
        assertThat(check(Lists.join(right, List.of(again))).expect(1).out()).contains("fired again");
    }

    /** India's and Nepal's offsets are no whole hours, and pandas writes an offset after a space. */
    @ParameterizedTest
    @CsvSource({
        "+05:30, '', UTC+05:30",
        "+05:45, '', UTC+05:45",
        "-03:30, '', UTC-03:30",
        "+01:00, ' +01:00', RIGHT",
        "-05:00, ' -0500', RIGHT"
    })
    void timesInARealZoneAreRight(ZoneOffset zone, String written, String said) throws IOException {
        Stream<String> rows = job(new Batching.ByFiles(3), Timing.BATCH).closed().stream()
                .map(row ->
                        Instant.ofEpochMilli(row.key().start()).atOffset(zone).toLocalDateTime() + written + ","
                                + row.key().endpoint() + "," + row.requests() + "," + row.errors());
        Path results = Files.write(
                folder.resolve("mine.csv"),
                Stream.concat(Stream.of("window_start,endpoint,requests,errors"), rows)
                        .toList());

        String screen = Cli.run("check", "logs", "--results", results, "--input", input)
                .expect(0)
                .out();

        assertThat(screen).contains(said);
        assertThat(screen.contains("Time zone")).isEqualTo(written.isEmpty());
    }

    @ParameterizedTest
    @ValueSource(strings = {"%1$d,%2$s,%4$d,%3$d", "%1$d,%2$s,%3$d,%4$d,161"})
    void columnsThatWereGuessedWronglyAreNoWrongAnswer(String line) throws IOException {
        Path results = Files.write(
                folder.resolve("mine.csv"),
                job(new Batching.ByFiles(3), Timing.BATCH).closed().stream()
                        .map(row -> String.format(
                                Locale.ROOT,
                                line,
                                row.key().start(),
                                row.key().endpoint(),
                                row.requests(),
                                row.errors()))
                        .toList());

        assertThat(Cli.run("check", "logs", "--results", results, "--input", input)
                        .expect(2)
                        .out())
                .contains("COULD NOT TELL", "taken as");
    }

    @Test
    void daysInALocalZoneAreNamed() throws IOException {
        Path log = Files.write(
                folder.resolve("days.log"),
                Stream.of("14T12:00", "14T23:30", "15T12:00", "17T12:00")
                        .map(time -> "2024-01-" + time + ":00.000 INFO  endpoint=/a status=200 latency_ms=1")
                        .toList());
        Path results = Files.writeString(
                folder.resolve("days.csv"),
                "window_start,endpoint,requests,errors\n2024-01-14 00:00:00,/a,1,0\n2024-01-15 00:00:00,/a,2,0");

        assertThat(Cli.run("check", "logs", "--results", results, "--input", log, "--window", "tumbling:1d")
                        .expect(1)
                        .out())
                .contains("a local zone");
    }

    @Test
    void headerlessPartitionsWithEpochBoundsAreReadAndUnknownColumnsNamed() throws IOException {
        for (WindowRow row : job(new Batching.ByFiles(3), Timing.BATCH).closed()) {
            Path partition = Files.createDirectories(
                    folder.resolve("out/endpoint=" + URLEncoder.encode(row.key().endpoint(), UTF_8)));
            Files.writeString(
                    partition.resolve("part-0.csv"),
                    "%d,%d,%d,%d,%d,x\n"
                            .formatted(row.key().start(), row.key().end(), row.requests(), row.errors(), row.p95()),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        }

        assertThat(Cli.run("check", "logs", "--results", folder.resolve("out"), "--input", input)
                        .expect(0)
                        .out())
                .contains(
                        "taken as: endpoint, window_start, window_end, requests, errors, p95_ms",
                        "not checked: column 7");
    }

    @Test
    void whatTheCheckDidNotReadIsNamed() throws IOException {
        List<WindowRow> right = job(new Batching.ByFiles(3), Timing.BATCH).closed();
        Files.writeString(Disk.visible(input).get(0), "garbage\n", StandardOpenOption.APPEND);
        Files.createDirectory(input.resolve("web2"));

        assertThat(check(right).expect(0).out()).contains("web2/", "could not be read: 1");
    }

    private static Schedule schedule(List<List<String>> steps) {
        List<Schedule.Entry> entries = new ArrayList<>();
        int batch = 0;
        for (List<String> files : steps) {
            entries.add(new Schedule.Entry(
                    new Step(entries.size(), files.isEmpty() ? null : batch++),
                    files,
                    Map.of(),
                    Map.of(),
                    Map.of(),
                    0,
                    0));
        }
        return new Schedule(entries);
    }

    private static List<WindowRow> altered(List<WindowRow> rows, UnaryOperator<WindowRow> change) {
        List<WindowRow> copy = new ArrayList<>(rows);
        copy.set(60, change.apply(copy.get(60)));
        return copy;
    }

    private Recording record(Batching batching) throws IOException {
        return Fixtures.record(Files.createTempDirectory(folder, "run"), input, batching);
    }

    private Windows job(Batching batching, Timing timing) throws IOException {
        LogsSettings job = new LogsSettings(Map.of("clock", "native"));
        return Windows.of(job, Analysis.of(record(batching), job).model(timing).history());
    }

    /** As a French spreadsheet would save the course's columns. */
    private Cli.Ended check(List<WindowRow> rows, Object... options) throws IOException {
        Stream<String> lines = rows.stream()
                .map(row -> String.format(
                        Locale.FRENCH,
                        "{%s, %s};%s;%d;%d;%d;%.3f",
                        Times.iso(row.key().start()),
                        Times.iso(row.key().end()),
                        row.key().endpoint(),
                        row.requests(),
                        row.errors(),
                        row.p95(),
                        (double) row.errors() / row.requests()));
        Path results = Files.write(
                folder.resolve("mine.csv"),
                Stream.concat(Stream.of("window;endpoint;requetes;erreurs;latence_p95;taux_erreur"), lines)
                        .toList());
        return Cli.run("check", "logs", "--results", results, "--input", input, List.of(options));
    }
}
