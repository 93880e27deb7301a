package tidemark.report.page;

import static org.assertj.core.api.Assertions.assertThat;
import static tidemark.Fixtures.logLine;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.collections.Lists;
import tidemark.course.logs.model.LogsSettings;
import tidemark.history.Step;
import tidemark.intake.Batching;
import tidemark.job.Mode;
import tidemark.job.Side;
import tidemark.logs.LogStream;
import tidemark.report.Report;

/** The logs page's figures against the result files, step by step. */
class PageFiguresTest {
    @RegisterExtension
    static final Browser BROWSER = new Browser();

    private static final Map<String, String> NATIVE = Map.of("clock", "native");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "tumbling:1m, append, shared", "tumbling:1m, append, native", "sliding:3m/1m, append, shared",
                "sliding:3m/1m, append, native",
        "session:3s, append, shared", "session:3s, append, native", "tumbling:1m, update, shared",
                "sliding:3m/1m, update, native",
        "tumbling:1m, complete, shared", "sliding:3m/1m, complete, native", "tumbling:1m, append, textbook"
    })
    void eachStepsFiguresAreThoseOfTheResultFiles(String window, String mode, String clock) throws IOException {
        Path input = Fixtures.simulate(folder.resolve("in"), new LogStream(1, 100), 30);

        assertFigures(StoredRun.of(
                out(), input, new Batching.ByFiles(5), Map.of("window", window, "mode", mode, "clock", clock)));
    }

    @Test
    void soAreThoseOfARunWithMoreWindowsThanAreDrawnAndAnyEndpointIsFound() throws IOException {
        Path input = Files.write(
                folder.resolve("many.log"),
                IntStream.range(0, 24_000)
                        .mapToObj(at -> logLine(
                                String.format(Locale.ROOT, "08:%02d:00", at / 1_200),
                                "/user/" + at % 6_000,
                                at % 97 == 0 ? 500 : 200))
                        .toList());

        assertFigures(StoredRun.of(out(), input, new Batching.ByLines(6_000), Map.of()));

        assertThat(BROWSER.text("#accounts")).contains("a sample of 20,000 of the 24,000 windows");
        assertThat(BROWSER.text(".list.alerts")).contains("These are the 100 worst");
        BROWSER.find("#metrics [type=search]").sendKeys("/user/5999", Keys.ENTER);
        assertThat(BROWSER.texts("#metrics .name")).startsWith("/user/5999");
        BROWSER.press(Keys.HOME, Keys.ARROW_RIGHT);
        assertThat(BROWSER.text(".stepper output")).isEqualTo("Batch 1");
        assertThat(BROWSER.find("#timeline [type=search]").getDomProperty("value"))
                .isEqualTo("/user/5999");
    }

    private void assertFigures(Report report) throws IOException {
        BROWSER.show(report);
        LogsSettings job = new LogsSettings(report.outcome().job().settings());
        for (Step step : report.outcome().recording().schedule().steps()) {
            BROWSER.press(step.number() == 0 ? Keys.HOME : Keys.ARROW_RIGHT);
            List<String> shown = BROWSER.texts(".ofStep tr");
            for (Side side : List.of(Side.SPARK, Side.FLINK_TABLE)) {
                int column = IntStream.range(1, 3)
                        .filter(at -> shown.get(0).split("\\|", -1)[at].contains(side.title()))
                        .findFirst()
                        .orElseThrow();
                assertThat(Stream.of(2, 4, 5)
                                .map(row ->
                                        shown.get(row).split("\\|", -1)[column].replace(",", "")))
                        .as(side + " in " + step)
                        .isEqualTo(inFiles(job, side, step.number()));
            }
        }
        long alerts = Stream.concat(
                        cells(Side.SPARK, "alerts.csv").stream(), cells(Side.FLINK_TABLE, "alerts.csv").stream())
                .map(row -> row.subList(0, 3))
                .distinct()
                .count();
        assertThat(BROWSER.text(".list.alerts h2")).isEqualTo("Alerts, worst first (" + alerts + ")");
        assertThat(BROWSER.texts(".list.alerts tbody tr"))
                .map(row -> row.replace(",", "").split("[|%]", -1))
                .map(cells -> Math.round(Long.parseLong(cells[2]) * Double.parseDouble(cells[3]) / 100))
                .isSortedAccordingTo(Comparator.reverseOrder());
    }

    /** The step's watermark, and how many windows it closed and alerts it raised. */
    private List<String> inFiles(LogsSettings job, Side side, int step) throws IOException {
        List<String> watermarks = Lists.join(
                List.of(""),
                cells(side, "steps.csv").stream().map(row -> row.get(3)).toList());
        String watermark = job.mode() == Mode.COMPLETE ? "1970" : watermarks.get(step + 1);
        Function<String, List<List<String>>> changed = change -> cells(side, "history.csv").stream()
                .filter(row -> row.subList(0, 2).equals(List.of("" + step, change)))
                .toList();
        Set<List<String>> wereAlerts = changed.apply("remove").stream()
                .filter(row -> row.get(9).equals("true"))
                .map(row -> row.subList(2, 5))
                .collect(Collectors.toSet());
        long closed = job.mode() == Mode.APPEND
                ? changed.apply("add").size()
                : cells(side, "result.csv").stream()
                        .filter(row -> row.get(1).compareTo(watermark) <= 0
                                && row.get(1).compareTo(watermarks.get(step)) > 0)
                        .count();
        long raised = changed.apply("add").stream()
                .filter(row -> row.get(9).equals("true") && !wereAlerts.contains(row.subList(2, 5)))
                .count();
        return List.of(
                watermark.startsWith("1970") ? "–" : watermark.substring(11).replaceFirst("(\\.000)?Z", ""),
                "" + closed,
                "" + raised);
    }

    private List<List<String>> cells(Side side, String file) {
        try {
            return Files.readAllLines(out().resolve(side + "/" + file)).stream()
                    .skip(1)
                    .map(line -> List.of(line.split(",", -1)))
                    .toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Test
    void realLogsShowAllThatAStepClosesAndAnOutageThatIsStillOpen() throws IOException {
        BROWSER.show(StoredRun.of(
                folder.resolve("heroku"),
                Fixtures.shared("real/heroku_router.log"),
                new Batching.ByLines(1_000),
                Map.of()));
        BROWSER.goToStep(11);
        assertThat(BROWSER.text(".panel")).contains("closes 672 windows");

        BROWSER.show(
                StoredRun.of(out(), Fixtures.shared("real/nginx_incident.log"), new Batching.ByLines(1_000), Map.of()));
        assertThat(BROWSER.text("#verdict"))
                .contains("26 alerts", "Still open, and already above the threshold: 2 windows", "17:20–17:22");
        assertThat(BROWSER.texts(".list.open tbody tr").get(0)).contains("17:21–17:22", "1,702|100.0%");
    }

    @Test
    void theWorstEndpointIsChartedFirstAndNoLineCrossesAGap() throws IOException {
        List<String> lines = new ArrayList<>();
        for (int endpoint = 0; endpoint < 8; endpoint++) {
            for (String minute : List.of("08:00:00", "08:01:00", "08:05:00")) {
                lines.add(logLine(minute, "/e" + endpoint, 500));
                lines.addAll(Collections.nCopies(7 - endpoint, logLine(minute, "/e" + endpoint, 200)));
            }
        }
        BROWSER.show(
                StoredRun.of(out(), Files.write(folder.resolve("eight.log"), lines), new Batching.Whole(), Map.of()));

        assertThat(BROWSER.texts("#metrics .name")).containsExactly("/e7", "/e6", "/e5", "/e4", "/e3");
        assertThat(BROWSER.text("#metrics")).contains("5 of the 8 endpoints");
        assertThat(BROWSER.find("#metrics .series").getDomAttribute("d").replaceAll("[^ML]", ""))
                .isEqualTo("MLM");
    }

    @Test
    void aSlidingWindowNamesOnlyTheLinesThatMakeItsDifference() throws IOException {
        BROWSER.show(StoredRun.of(
                out(),
                Fixtures.shared("course/logs"),
                new Batching.ByFiles(3),
                Map.of("window", "sliding:5m/1m", "clock", "native")));

        BROWSER.press(Keys.END);
        choose("/book", "08:02:00", "08:07:00");

        assertThat(BROWSER.text(".panel")).contains("The lines that make the difference (2)");
        assertThat(BROWSER.texts(".panel .choice")).hasSize(2);
    }

    @Test
    void aChosenWindowHasItsCountsSoFarAndStaysChosenThroughStepsAndAReload() throws IOException {
        BROWSER.show(StoredRun.of(out(), "straggler-back-to-back", Map.of()));
        choose("/", "08:01:00", "08:02:00");
        List<String> counts = new ArrayList<>();
        for (int step = 0; step < 4; step++) {
            BROWSER.press(step == 0 ? Keys.HOME : Keys.ARROW_RIGHT);
            BROWSER.reload();
            counts.add(BROWSER.texts(".about tbody tr").get(0));
        }

        assertThat(counts)
                .containsExactly("Spark|1|0|–|open", "Spark|1|0|–|open", "Spark|2|0|–|open", "Spark|3|0|100|closed");
    }

    @Test
    void aScenarioOpensOnItsTimelineWithBothWatermarksAndItsLinesInOrder() throws IOException {
        BROWSER.show(StoredRun.of(out(), "straggler-back-to-back", Map.of()), "A title");
        assertThat(BROWSER.script("document.querySelectorAll('section')[1].id")).isEqualTo("timeline");

        BROWSER.goToStep(2);
        assertThat(BROWSER.texts(".panel .choice")).containsExactly("• 08:04:15 /", "△ 08:01:50 /");
        BROWSER.press(Keys.ARROW_RIGHT);
        assertThat(BROWSER.texts(".ofStep tr")).contains("late if end ≤|08:01:40", "closes if end ≤|08:02:15");
        assertThat(BROWSER.texts(".panel .choice")).containsExactly("▭ 08:01–08:02", "△ 08:01:20 /");
    }

    @Test
    void twoSessionsAreDrawnApartUntilAnEventBridgesThem() throws IOException {
        BROWSER.show(StoredRun.of(out(), "an-event-bridges-two-sessions", Map.of()));

        BROWSER.goToStep(0);
        assertThat(BROWSER.texts(".plot .window.open")).hasSize(2);
        BROWSER.click(".plot .window.open");
        choose("/", "08:00:00", "08:00:10");
        assertThat(BROWSER.texts(".plot .window.chosen")).hasSize(1);
        assertThat(BROWSER.texts(".about tbody tr")).hasSize(3).startsWith("Spark 08:00:00–08:00:10|1|0|–|open");
        assertThat(BROWSER.text(".panel")).contains("must reach 08:00:10").doesNotContain("08:00:28");

        BROWSER.goToStep(2);
        assertThat(BROWSER.texts(".about tbody tr")).hasSize(3).startsWith("Spark 08:00:00–08:00:28|3|0|–|open");
    }

    @Test
    void inUpdateModeAnAlertShowsAtTheBatchThatEmittedIt() throws IOException {
        BROWSER.show(StoredRun.of(
                out(),
                Fixtures.courseLogsOrSimulated(folder.resolve("in")),
                new Batching.ByFiles(3),
                Map.of("mode", "update")));

        BROWSER.script("page.change({endpoint: '/payment'})");
        BROWSER.goToStep(6);
        assertThat(BROWSER.text(".panel")).doesNotContain("08:22–08:23");
        BROWSER.press(Keys.ARROW_RIGHT);

        assertThat(BROWSER.texts(".plot .window.alert")).hasSize(2);
        assertThat(BROWSER.texts(".panel .choice.alert"))
                .containsExactly("▲ alert /payment 08:22–08:23", "▲ alert /payment 08:23–08:24");
    }

    @Test
    void anAlertOnOneEngineIsSaidToBeItsOwn() throws IOException {
        Report report = StoredRun.of(out(), "a-late-error-decides-the-alert", NATIVE);
        BROWSER.show(report);

        assertThat(List.of(BROWSER.text("#verdict"), JobFolders.screen(report)))
                .allMatch(text -> text.contains("On Spark: 1 alert")
                        && text.contains("On Flink DataStream and Flink Table: No alert"));
        assertThat(BROWSER.texts(".list.differing tbody tr"))
                .singleElement()
                .asString()
                .containsOnlyOnce("▲");
        assertThat(BROWSER.text(".panel")).contains("◆");
        BROWSER.press(Keys.END);
        assertThat(BROWSER.texts(".plot .differs")).hasSize(1);
        assertThat(BROWSER.texts(".panel .choice.alert")).containsExactly("▲ alert /payment 08:00–08:01 (Spark)");
        BROWSER.goToStep(0);
        assertThat(BROWSER.texts(".plot .differs")).isEmpty();
    }

    @Test
    void theTimelineDrawsEachPartitionsWatermark() throws IOException {
        BROWSER.show(StoredRun.of(out(), "a-partition-falls-silent-with-idleness", Map.of()));

        BROWSER.press(Keys.END);
        assertThat(BROWSER.texts(".panel .partitions tbody tr")).containsExactly("a|08:08:00|", "b|08:01:20|idle");
        assertThat(BROWSER.texts(".plot g.partition")).hasSize(2);
        assertThat(BROWSER.texts(".plot .quiet")).hasSize(3);
    }

    private static void choose(String endpoint, String start, String end) {
        BROWSER.script(
                "page.change({endpoint: arguments[0], window: arguments[1]})",
                endpoint,
                Fixtures.at(start) + "-" + Fixtures.at(end));
    }

    private Path out() {
        return folder.resolve("out");
    }
}
