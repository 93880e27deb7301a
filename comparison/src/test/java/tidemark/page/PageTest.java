package tidemark.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.WarmSides;
import tidemark.files.Json;
import tidemark.logs.LogStream;
import tidemark.logs.scenario.LogsDialect;
import tidemark.report.Messages;
import tidemark.report.Report;
import tidemark.scenario.ScenarioFile;
import tidemark.sides.Installation;
import tidemark.trips.TripStream;

/** The page of real runs, in headless Chromium. No test may leave a console error or make a request. */
class PageTest {
    @RegisterExtension
    static final WarmSides SIDES = new WarmSides();

    private static final String HOSTILE = "</script><img/src='x'/onerror=alert(1)>";

    private ChromeDriver browser;

    @TempDir
    Path folder;

    @BeforeEach
    void startBrowser() {
        File chromium = onPath("chromium");
        ChromeDriverService driver = new ChromeDriverService.Builder()
                .usingDriverExecutable(onPath("chromedriver"))
                .build();
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium)
                .addArguments(
                        "--headless", "--window-size=1280,800", "--disable-gpu", "--disable-quic", "--no-first-run")
                .addArguments("--disable-background-networking", "--disable-component-update", "--disable-sync");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL", LogType.PERFORMANCE, "ALL"));
        browser = new ChromeDriver(driver, options);
    }

    @AfterEach
    void nothingWentWrongOrOut() throws IOException {
        if (browser == null) {
            return;
        }
        try {
            assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
            List<String> requests = new ArrayList<>();
            for (LogEntry entry : browser.manage().logs().get(LogType.PERFORMANCE)) {
                requests.add(Json.MAPPER
                        .readTree(entry.getMessage())
                        .at("/message/params/request/url")
                        .asText());
            }
            assertThat(requests)
                    .anyMatch(url -> url.endsWith("report.html"))
                    .noneMatch(url -> url.matches("(https?|wss?):.*"));
        } finally {
            browser.quit();
        }
    }

    @Test
    void stepThroughARunChooseALateLineAndReadWhy() throws IOException {
        SIDES.logs(folder, null, Map.of("clock", "native"));
        open();
        assertThat(text("#verdict")).contains("DIFFER", "4 alerts");

        new Actions(browser)
                .sendKeys(Keys.HOME, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT)
                .perform();
        click(".stepper .previous");
        assertThat(text(".stepper output")).isEqualTo("Batch 3");
        assertThat(browser.findElements(By.cssSelector(".plot .window.alert"))).isEmpty();

        click(".panel .choice.disputed");
        assertThat(text(".panel"))
                .containsSubsequence(".log:", "arrived in batch 3", "Spark kept it", "Flink dropped it");

        new Actions(browser).sendKeys(Keys.END).perform();
        new Actions(browser)
                .click(browser.findElement(By.cssSelector(".plot .dropped")))
                .perform();
        assertThat(text(".panel")).contains("Flink dropped it");
        new Actions(browser).sendKeys(Keys.ESCAPE).perform();
        click(".panel .choice.alert");
        assertThat(text(".panel")).contains("/payment", "The alert appeared");
        assertThat(text("#tradeOff")).contains("the model's prediction", "never");
        assertThat(text("#code"))
                .containsSubsequence(
                        "// watermark", "withWatermark(\"time\"", "clock().withWatermark", "ROWTIME", "// alert");
    }

    @Test
    void anEndpointIsShownAsTextAndUpdatesAreListedByBatch() throws IOException {
        Path input = Files.write(
                folder.resolve("hostile.log"),
                List.of(Fixtures.logLine("08:00:00", HOSTILE, 500), Fixtures.logLine("08:05:00", "{{data}}", 200)));
        SIDES.logs(folder.resolve("out"), input, Map.of("mode", "update"));
        browser.get(folder.resolve("out").resolve("report.html").toUri().toString());
        click(".stepper .previous");

        assertThat(text("#verdict")).contains(HOSTILE);
        assertThat(text("#emitted")).contains("This step emitted 2 rows", HOSTILE, "{{data}}");
        assertThat(browser.findElements(By.tagName("img"))).isEmpty();
    }

    @Test
    void theTimelineDrawsEachPartitionsWatermark() throws IOException {
        Path file = Installation.current().scenarios().resolve("a-partition-falls-silent-with-idleness.yaml");
        SIDES.runner(new LogsDialect()).show(new ScenarioFile(new LogsDialect()).read(file), file, folder);
        open();

        assertThat(text(".panel .partitions")).contains("a 08:08:00", "b 08:01:20 idle");
        assertThat(browser.findElements(By.cssSelector(".plot g.partition"))).hasSize(2);
        assertThat(browser.findElements(By.cssSelector(".plot .quiet"))).hasSize(3);
    }

    @Test
    void theBoroughTablePlaysInFrench() throws IOException {
        Report outcome =
                SIDES.trips(folder, Fixtures.simulate(folder.resolve("in"), new TripStream(1, 200, 4), 4), null);
        Page.write(Report.of(outcome.outcome(), outcome.study(), new Messages(Messages.Language.FR)));
        open();
        String last = text("#boroughs table");

        click(".stepper .play");
        assertThat(text(".stepper output")).isEqualTo("Batch 0");
        assertThat(text("#boroughs table"))
                .contains("arrondissement", "Manhattan")
                .isNotEqualTo(last);
        waitFor("//output[.='Batch 1']");
        assertThat(text("#boroughs tbody tr"))
                .contains(" "
                        + WarmSides.table(outcome).stream()
                                .mapToLong(row -> (Long) row.get(1))
                                .max()
                                .orElseThrow() + " ");
    }

    @Test
    void aLivePageFollowsTheRunAndKeepsTheViewersPlace() throws IOException {
        Report sooner = SIDES.logs(
                folder.resolve("a"), Fixtures.simulate(folder.resolve("few"), new LogStream(1, 400), 12), Map.of());
        Report later = SIDES.logs(folder.resolve("b"), null, Map.of());
        Page.writeLive(sooner);
        Page.writeLive(later);
        browser.get(folder.resolve("a").resolve("report.html").toUri() + "#timeline");
        click(".stepper .previous");
        click(".panel .choice.behind");
        String panel = text(".panel");
        long top = topOfTimeline();

        Files.move(
                folder.resolve("b").resolve("report-live.js"),
                folder.resolve("a").resolve("report-live.js"),
                StandardCopyOption.ATOMIC_MOVE);
        waitFor("//p[starts-with(., '4 alerts')]");

        assertThat(text(".panel")).isEqualTo(panel);
        assertThat(text(".stepper output")).isEqualTo("Batch 3");
        // A browser scrolls by whole pixels.
        assertThat(topOfTimeline()).isBetween(top - 1, top + 1);
    }

    @Test
    void aJobFoldersPageShowsTheDifferenceEachStepsRowsAndTheCode() throws IOException {
        Path job = JobFolders.start(folder.resolve("job"), "orders", "orders.jsonl", """
                {"customer": "%s", "amount": 1, "ts": "2024-01-15T08:00:10Z"}
                {"customer": "c2", "amount": 2, "ts": "2024-01-15T08:05:00Z"}
                """.formatted(HOSTILE));
        JobFolders.edit(job.resolve("flink.sql"), "sum(amount)", "2 * sum(amount) /* " + HOSTILE + " */");
        SIDES.folder(job);
        browser.get(job.resolve("out/report.html").toUri().toString());

        assertThat(text("#verdict"))
                .contains("DIFFER", "customer=" + HOSTILE + ", on revenue", "revenue=1.00", "revenue=2.00");
        assertThat(text("#steps")).contains("+ 2024-01-15T08:00:00.000Z " + HOSTILE + " 1 1.00", "Drain", "c2 1 4.00");
        assertThat(text("#code")).contains("spark.sql", "flink.sql", "2 * sum(amount) /* " + HOSTILE);
        click(".stepper .previous");
        assertThat(text("#steps"))
                .contains("Step 1", "orders.jsonl:2", "No row")
                .doesNotContain("Drain");
    }

    private long topOfTimeline() {
        return (Long) browser.executeScript("return Math.round(timeline.getBoundingClientRect().top)");
    }

    private void open() {
        browser.get(folder.resolve("report.html").toUri() + "#timeline");
    }

    private void waitFor(String path) {
        browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(30));
        browser.findElement(By.xpath(path));
        browser.manage().timeouts().implicitlyWait(Duration.ZERO);
    }

    private void click(String selector) {
        browser.findElement(By.cssSelector(selector)).click();
    }

    private String text(String selector) {
        return browser.findElement(By.cssSelector(selector)).getText();
    }

    private static File onPath(String program) {
        Optional<File> found = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(each -> new File(each, program))
                .filter(File::canExecute)
                .findFirst();
        Fixtures.requireOrSkip(found.isPresent(), "it needs " + program + " on the PATH");
        return found.orElseThrow();
    }
}
