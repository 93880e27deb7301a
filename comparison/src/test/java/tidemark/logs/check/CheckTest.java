package tidemark.logs.check;

import static org.assertj.core.api.Assertions.assertThat;
import static tidemark.Fixtures.shared;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.files.Disk;
import tidemark.history.Step;
import tidemark.intake.Batching;
import tidemark.logs.LogsJob;
import tidemark.logs.explain.Analysis;
import tidemark.logs.model.Life;
import tidemark.logs.model.WindowRow;
import tidemark.logs.model.Windows;
import tidemark.recording.Recording;
import tidemark.recording.Schedule;
import tidemark.text.Times;
import tidemark.verdict.Timing;

class CheckTest {
    @TempDir
    Path folder;

    private Path input;

    @BeforeEach
    void simulate() throws IOException {
        input = Fixtures.simulate(
                folder.resolve("in"), LogsJob.COURSE.simulation().courseStream(), 30);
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
                Analysis.of(record(new Batching.ByFiles(3)), LogsJob.COURSE).model(Timing.BATCH).lives().stream()
                        .map(Life::row)
                        .toList();

        assertThat(check(job(new Batching.ByFiles(3), Timing.EVENT).closed())
                        .expect(1)
                        .out())
                .contains("Flink's event clock");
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
        Schedule uneven = new Schedule(IntStream.range(1, cuts.length)
                .mapToObj(step -> new Schedule.Entry(
                        new Step(step - 1, step - 1), names.subList(cuts[step - 1], cuts[step]), null, 0, 0))
                .toList());

        assertThat(check(job(new Batching.AsScheduled(uneven), Timing.BATCH).closed())
                        .expect(2)
                        .out())
                .contains("COULD NOT TELL", "--checkpoint");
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
        LogsJob job = new LogsJob(Map.of("clock", "native"));
        return Windows.of(job, Analysis.of(record(batching), job).model(timing).history());
    }

    /** As a French spreadsheet would save the course's columns. */
    private Cli.Ended check(List<WindowRow> rows) throws IOException {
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
        return Cli.run("check", "logs", "--results", results, "--input", input);
    }
}
