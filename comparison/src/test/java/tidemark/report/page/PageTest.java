package tidemark.report.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.WarmSides;
import tidemark.errors.Refusal;
import tidemark.intake.Batching;
import tidemark.logs.LogStream;
import tidemark.recording.Recording;
import tidemark.report.Messages;
import tidemark.report.Report;
import tidemark.run.FailedRun;
import tidemark.runfolder.Layout;
import tidemark.storedrun.RunFolder;
import tidemark.trips.TripStream;

/** Each kind of page, as it is used. */
class PageTest {
    @RegisterExtension
    static final Browser BROWSER = new Browser();

    private static final WarmSides SIDES = new WarmSides();

    private static final String HOSTILE = "</script><img/src='x'/onerror=alert(1)>";

    @TempDir
    Path folder;

    @Test
    void stepThroughARunChooseALateLineAndReadWhy() throws IOException {
        BROWSER.show(logs("out", 30, Map.of("clock", "native")));
        assertThat(BROWSER.text("#verdict")).contains("DIFFER", "4 alerts");

        BROWSER.goToStep(4);
        BROWSER.click(".stepper .previous");
        assertThat(BROWSER.text(".stepper output")).isEqualTo("Batch 3");
        assertThat(BROWSER.texts(".plot .window.alert")).isEmpty();

        BROWSER.click(".panel .choice.disputed");
        assertThat(BROWSER.text(".panel"))
                .containsSubsequence(".log:", "arrived in batch 3", "Spark kept it", "Flink dropped it");
        BROWSER.press(Keys.END);
        BROWSER.click(".plot .dropped");
        assertThat(BROWSER.text(".panel")).contains("Flink dropped it");
        BROWSER.click(".list.alerts button");
        assertThat(BROWSER.text(".panel")).contains("/payment", "The alert appeared");
        assertThat(BROWSER.text("#tradeOff")).contains("the model's prediction", "never");
        assertThat(BROWSER.text("#code"))
                .containsSubsequence(
                        "// watermark",
                        "withWatermark(\"timestamp\"",
                        "forBoundedOutOfOrderness",
                        "columns.watermark",
                        "// alert");
    }

    @Test
    void anEndpointIsShownAsTextAndUpdatesAreListedByBatch() throws IOException {
        Path input = Files.write(
                folder.resolve("hostile.log"),
                List.of(Fixtures.logLine("08:00:00", HOSTILE, 500), Fixtures.logLine("08:05:00", "{{data}}", 200)));
        BROWSER.show(StoredRun.of(folder.resolve("out"), input, new Batching.Whole(), Map.of("mode", "update")));
        BROWSER.click(".stepper .previous");

        assertThat(BROWSER.text("#verdict")).contains(HOSTILE);
        assertThat(BROWSER.text("#emitted")).contains("This step emitted 2 rows", HOSTILE, "{{data}}");
        assertThat(BROWSER.texts("img")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"390, dark", "390, light", "1280, dark"})
    void aLongPathWidensNothingAndAllIsReadable(int width, String colours) throws IOException {
        Path input = Files.write(
                folder.resolve("long.log"),
                List.of(
                        Fixtures.logLine("08:00:00", "/" + "w".repeat(300), 500),
                        Fixtures.logLine("08:05:00", "/", 200)));
        BROWSER.screen(width, colours);
        BROWSER.show(StoredRun.of(folder.resolve("out"), input, new Batching.Whole(), Map.of()));

        assertThat((Long) BROWSER.script("document.documentElement.scrollWidth"))
                .isLessThanOrEqualTo(width);
        assertThat(BROWSER.find(".charts svg").getSize().width).isGreaterThan(300);
        assertThat(Double.parseDouble(
                        BROWSER.find(".code pre").getCssValue("font-size").replace("px", "")))
                .isGreaterThan(width > 800 ? 15 : 13);
        assertThat(
                        BROWSER.script(
                                "['color', 'backgroundColor'].map(key => d3.lab(getComputedStyle(document.documentElement)[key]).l > 50)"))
                .isEqualTo(List.of(colours.equals("dark"), colours.equals("light")));
    }

    @Test
    void theBoroughTableOpensOnTheLastBatchWithEverySideAndPlaysInFrench() throws IOException {
        Report outcome =
                SIDES.trips(folder, Fixtures.simulate(folder.resolve("in"), new TripStream(1, 200, 4), 4), null);
        BROWSER.show(Report.of(outcome.outcome(), outcome.inputAnalysis(), new Messages(Messages.Language.FR)));
        String trips = "|"
                + WarmSides.table(outcome).stream()
                        .mapToLong(row -> (Long) row.get(1))
                        .max()
                        .orElseThrow() + " · ";
        String last = BROWSER.texts("#boroughs .rows tbody tr").get(0);

        assertThat(BROWSER.text(".stepper output")).isEqualTo("Batch 1");
        assertThat(List.of(last, BROWSER.texts(".batchQuery tbody tr").get(0)))
                .allMatch(row -> row.startsWith("Manhattan") && row.split(Pattern.quote(trips), -1).length == 4);

        BROWSER.click(".stepper .play");
        assertThat(BROWSER.text(".stepper output")).isEqualTo("Batch 0");
        assertThat(BROWSER.text("#boroughs table")).contains("arrondissement");
        assertThat(BROWSER.texts("#boroughs .rows tbody tr").get(0)).isNotEqualTo(last);
        BROWSER.waitFor("//output[.='Batch 1']");
    }

    @Test
    void aLivePageWaitsFollowsKeepsTheViewersPlaceAndTellsOfAFailureAndOfTheNextRun() throws IOException {
        BROWSER.mayMissFiles();
        Layout layout = new Layout(folder.resolve("live"));
        try (RunFolder run = RunFolder.claim(layout.root())) {
            try (Page page = new Page(layout)) {
                page.writeLive(StoredRun.of(Recording.open(layout, Fixtures.LOGS.job())));
                BROWSER.open(layout.page());
                assertThat(BROWSER.text("#verdict")).contains("WAITING").doesNotContain("DIFFER");

                page.writeLive(logs("sooner", 12, Map.of()));
                BROWSER.waitFor("//h1[contains(., 'AGREE')]");
                BROWSER.click(".stepper .previous");
                BROWSER.click(".panel .choice.behind");
                String panel = BROWSER.text(".panel");
                long top = topOfTimeline();

                page.writeLive(logs("later", 30, Map.of()));
                BROWSER.waitFor("//p[starts-with(., '4 alerts')]");
                assertThat(BROWSER.text(".panel")).isEqualTo(panel);
                assertThat(BROWSER.text(".stepper output")).isEqualTo("Batch 3");
                // A browser scrolls by whole pixels.
                assertThat(topOfTimeline()).isBetween(top - 1, top + 1);
            }
            new FailedRun("logs", new Refusal("Spark failed: " + HOSTILE), Fixtures.ENGLISH).write(run);
            BROWSER.waitFor("//h1[contains(., 'FAILED')]");
            assertThat(BROWSER.text("main"))
                    .contains("Spark failed: " + HOSTILE)
                    .doesNotContain("AGREE");

            run.clearVerdict();
            new Page(layout).write(logs("next", 12, Map.of("clock", "native")));
            BROWSER.waitFor("//span[contains(., \"Flink's watermark\")]");
            assertThat(BROWSER.text("nav .live")).isEmpty();
        }
    }

    @Tag("slow")
    @Test
    void aLivePageSaysWhenItsRunWasKilled() throws IOException {
        Layout layout = new Layout(folder.resolve("live"));
        try (Page page = new Page(layout)) {
            page.writeLive(logs("out", 3, Map.of()));
        }
        BROWSER.open(layout.page());

        BROWSER.waitFor("//h1[contains(., 'STOPPED')]");
        assertThat(BROWSER.text("nav .live")).isEmpty();
    }

    @Test
    void aJobFoldersPageShowsTheDifferenceEachStepsRowsAndTheCode() throws IOException {
        Path job = JobFolders.start(folder.resolve("job"), "orders", "orders.jsonl", """
                {"customer": "%s", "amount": 1, "ts": "2024-01-15T08:00:10Z"}
                {"customer": "c2", "amount": 2, "ts": "2024-01-15T08:05:00Z"}
                """.formatted(HOSTILE));
        JobFolders.edit(job.resolve("flink.sql"), "sum(amount)", "2 * sum(amount) /* " + HOSTILE + " */");
        SIDES.folder(job);
        BROWSER.open(job.resolve("out/report.html"));

        assertThat(BROWSER.text("main"))
                .contains("DIFFER", "customer=" + HOSTILE + ", on revenue", "revenue=1.00", "revenue=2.00");
        BROWSER.press(Keys.END);
        assertThat(BROWSER.text("#steps"))
                .contains("+ 2024-01-15T08:00:00.000Z " + HOSTILE + " 1 1.00", "Drain", "c2 1 4.00");
        assertThat(BROWSER.text("#code")).contains("spark.sql", "flink.sql", "2 * sum(amount) /* " + HOSTILE);
        BROWSER.click(".stepper .previous");
        assertThat(BROWSER.text("#steps"))
                .contains("Batch 1", "orders.jsonl:2", "No row")
                .doesNotContain("Drain");
    }

    @Test
    void theIndexLeadsToAPageWhateverItsNameAndReadsBackAsItWasWritten() throws IOException {
        String name = "é #1 100%?";
        new Page(new Layout(folder.resolve(name))).write(logs("out", 3, Map.of()), HOSTILE);
        IndexPage index = new IndexPage(folder, Fixtures.ENGLISH);
        index.write(List.of(
                new IndexPage.Chapter("One", List.of(new IndexPage.Entry(name, HOSTILE, "", "it passed", true)))));
        BROWSER.open(index.file());

        assertThat(BROWSER.text("li a")).isEqualTo(HOSTILE);
        BROWSER.click("li a");
        BROWSER.waitFor("//h1[contains(., 'AGREE')]");

        assertThat(index.read()).containsExactly(new IndexPage.Entry(name, HOSTILE, "", "it passed", true));
    }

    @Test
    void keysStepOnlyInTheTimelineAndBackRestoresWhatWasChosen() throws IOException {
        BROWSER.show(logs("out", 12, Map.of()));
        BROWSER.pressAnywhere(Keys.HOME, Keys.SPACE);
        assertThat(BROWSER.text(".stepper output")).isEqualTo("Pause after batch 3");
        assertThat(BROWSER.text(".stepper .play")).isEqualTo("Play");

        BROWSER.goToStep(2);
        BROWSER.click(".panel .choice.behind");
        String chosen = BROWSER.text(".panel");
        BROWSER.pressAnywhere(Keys.END);
        assertThat(BROWSER.text(".panel")).contains("Pause after batch 3");
        BROWSER.back();
        assertThat(BROWSER.text(".panel")).isEqualTo(chosen);
    }

    @Test
    void theReasonsOfAWindowFollowWhatHasComeAndWhichPartitionHeldIt() throws IOException {
        String window = Fixtures.at("08:01:00") + "-" + Fixtures.at("08:02:00");
        BROWSER.show(StoredRun.of(folder.resolve("pause"), "straggler-after-a-pause", Map.of()));
        BROWSER.script("page.change({step: 4, window: arguments[0]})", window);
        assertThat(BROWSER.text(".panel"))
                .contains("It waits for the next step")
                .doesNotContain("takes a line");

        BROWSER.show(StoredRun.of(folder.resolve("slow"), "a-slow-partition", Map.of()));
        BROWSER.script("page.change({step: 7, window: arguments[0]})", window);
        assertThat(BROWSER.text(".panel")).contains("partition b, which had held the watermark back");
    }

    @Test
    void slidingWindowsLoseLinesAndNotPairsOfLineAndWindow() throws IOException {
        Path input = Files.write(
                folder.resolve("late.log"),
                Stream.of("08:20:00", "08:20:01", "08:00:00", "08:16:30")
                        .map(time -> Fixtures.logLine(time, "/", 200))
                        .toList());
        BROWSER.show(
                StoredRun.of(folder.resolve("out"), input, new Batching.ByLines(1), Map.of("window", "sliding:5m/1m")));

        assertThat(BROWSER.texts("#tradeOff tr.chosen"))
                .singleElement()
                .asString()
                .contains("this run|1|1|");
    }

    @Test
    void anOutageOutranksOneFailedRequestOfOne() throws IOException {
        List<String> lines = new ArrayList<>(
                List.of(Fixtures.logLine("08:00:00", "/lone", 500), Fixtures.logLine("08:09:00", "/", 200)));
        IntStream.range(0, 40).forEach(at -> lines.add(Fixtures.logLine("08:00:00", "/down", at < 20 ? 500 : 200)));
        BROWSER.show(StoredRun.of(
                folder.resolve("out"),
                Files.write(folder.resolve("outage.log"), lines),
                new Batching.Whole(),
                Map.of()));

        assertThat(BROWSER.texts("#metrics .name")).startsWith("/down", "/lone");
        assertThat(BROWSER.texts(".list.alerts tbody tr").get(0)).contains("/down");
    }

    private Report logs(String run, int files, Map<String, String> settings) throws IOException {
        return StoredRun.of(
                folder.resolve(run),
                Fixtures.simulate(folder.resolve(run + "-in"), new LogStream(1, 400), files),
                new Batching.ByFiles(3),
                settings);
    }

    private static long topOfTimeline() {
        return (Long) BROWSER.script("Math.round(timeline.getBoundingClientRect().top)");
    }
}
