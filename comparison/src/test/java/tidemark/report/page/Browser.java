package tidemark.report.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import tidemark.Fixtures;
import tidemark.io.Json;
import tidemark.report.Report;
import tidemark.runfolder.Layout;

/** Headless Chromium, for all the tests of a class. None may leave a console error or make a request. */
final class Browser implements BeforeEachCallback, AfterEachCallback, AfterAllCallback {
    private ChromeDriver driver;
    private boolean mayMissFiles;

    @Override
    public void beforeEach(ExtensionContext context) {
        if (driver == null) {
            ChromeOptions options = new ChromeOptions()
                    .setBinary(onPath("chromium"))
                    .addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run")
                    .addArguments("--disable-background-networking", "--disable-component-update", "--disable-sync");
            if (System.getProperty("user.name").equals("root")) {
                options.addArguments("--no-sandbox");
            }
            options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL", LogType.PERFORMANCE, "ALL"));
            driver = new ChromeDriver(
                    new ChromeDriverService.Builder()
                            .usingDriverExecutable(onPath("chromedriver"))
                            .build(),
                    options);
        }
        mayMissFiles = false;
        screen(1280, "light");
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        if (driver == null) {
            return;
        }
        driver.get("about:blank");
        assertThat(driver.manage().logs().get(LogType.BROWSER).getAll())
                .allMatch(entry -> mayMissFiles && entry.getMessage().contains("ERR_FILE_NOT_FOUND"));
        List<String> requests = new ArrayList<>();
        for (LogEntry entry : driver.manage().logs().get(LogType.PERFORMANCE)) {
            requests.add(Json.MAPPER
                    .readTree(entry.getMessage())
                    .at("/message/params/request/url")
                    .asText());
        }
        assertThat(requests).noneMatch(url -> url.matches("(https?|wss?):.*"));
        // This shows that requests are logged at all. A test that was skipped has opened no page.
        if (context.getExecutionException().isEmpty()) {
            assertThat(requests).anyMatch(url -> url.contains(".html"));
        }
    }

    @Override
    public void afterAll(ExtensionContext context) {
        if (driver != null) {
            driver.quit();
        }
    }

    /** Between two runs, a folder has no beacon. */
    void mayMissFiles() {
        mayMissFiles = true;
    }

    void screen(int width, String colours) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 720, "deviceScaleFactor", 1, "mobile", false));
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colours))));
    }

    void show(Report report, String... introduction) throws IOException {
        Layout layout = report.outcome().recording().layout();
        new Page(layout).write(report, introduction);
        open(layout.page());
    }

    void open(Path page) {
        driver.get(page.toUri().toString());
        awaitPaint();
    }

    void reload() {
        driver.navigate().refresh();
        awaitPaint();
    }

    /** Chromium drops a key that comes before a page's first frame is on the screen. */
    private void awaitPaint() {
        driver.executeAsyncScript("""
                new PerformanceObserver(() => requestAnimationFrame(() => requestAnimationFrame(arguments[0])))
                    .observe({type: 'paint', buffered: true})
                """);
    }

    /** In the timeline, unless a section that steps has the focus. */
    void press(CharSequence... keys) {
        script("(document.activeElement.closest('section[tabindex]') ?? timeline).scrollIntoView()");
        script("document.activeElement.closest('section[tabindex]') ?? timeline.focus()");
        pressAnywhere(keys);
    }

    void back() {
        driver.navigate().back();
    }

    void pressAnywhere(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    void goToStep(int step) {
        press(Keys.HOME + Keys.ARROW_RIGHT.toString().repeat(step));
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    void click(String selector) {
        WebElement element = find(selector);
        driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", element);
        new Actions(driver).click(element).perform();
    }

    String text(String selector) {
        return find(selector).getText();
    }

    /** Of all that match, whether on the screen or not. A table's cells are parted by bars. */
    @SuppressWarnings("unchecked")
    List<String> texts(String selector) {
        return (List<String>) script(
                "[...document.querySelectorAll(arguments[0])].map(e => e.cells ? [...e.cells].map(c => c.textContent).join('|') : e.textContent)",
                selector);
    }

    Object script(String expression, Object... arguments) {
        return driver.executeScript("return " + expression, arguments);
    }

    void waitFor(String xpath) {
        driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(30));
        driver.findElement(By.xpath(xpath));
        driver.manage().timeouts().implicitlyWait(Duration.ZERO);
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
