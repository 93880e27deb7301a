package tidemark.report.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.history.StepRow;
import tidemark.installation.Installation;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.runfolder.Layout;
import tidemark.scenario.Syllabus;
import tidemark.storedrun.Manifest;

/** Every lesson on the real engines, in French, and its page in a real browser. */
@Tag("slow")
class LessonPagesTest {
    @RegisterExtension
    static final Browser BROWSER = new Browser();

    /** For each staircase, its sides and the time at which it ends. */
    private static final String WATERMARKS = """
            d3.selectAll('.plot :is(.closing, .event)').nodes().filter(path => path.getAttribute('d')).flatMap(path =>
              path.__data__.titles.map(title => [title, +d3.select('.plot svg').datum().y.invert(parseFloat(path.getAttribute('d').split(',').at(-1)))]))""";

    private static final String COUNTS = """
            d3.selectAll('.lane').nodes().flatMap(lane => lane.__data__.titles.flatMap(title =>
              [...lane.querySelectorAll('.count')].map(cell => title + '|' + cell.__data__ + '|' + cell.querySelector('title').textContent)))""";

    @TempDir
    static Path folder;

    private static String screen;

    @BeforeAll
    static void runThemAll() {
        screen = Cli.run("scenario", "--lang", "fr", "--out", folder).expect(0).out();
    }

    static List<String> lessons() throws IOException {
        return Syllabus.of(Installation.current(), Locale.FRENCH).files().stream()
                .map(Syllabus::nameOf)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("lessons")
    void thePictureEqualsTheHistoriesAtEveryStep(String lesson) throws IOException {
        Layout run = new Layout(folder.resolve(lesson));
        Job job = Fixtures.JOBS.ofRun(Manifest.read(run)).job();
        for (int width : List.of(1280, 390)) {
            BROWSER.screen(width, "light");
            BROWSER.open(run.page());
            List<StepRow> steps = run.of(job.sides().get(0)).read(job).history().steps();
            for (int step = 0; step < steps.size(); step++) {
                BROWSER.script("page.change({step: arguments[0]})", step);
                assertThat(BROWSER.texts(".plot .record")).hasSize((int)
                        steps.stream().limit(step + 1).mapToLong(StepRow::read).sum());
                for (Side side : job.sides()) {
                    assertDrawn(side, run.of(side).read(job).history(), step);
                }
            }
            assertThat((Long) BROWSER.script("document.documentElement.scrollWidth"))
                    .isLessThanOrEqualTo(width);
            assertThat(
                            BROWSER.script(
                                    "[...document.querySelectorAll('.scrolls')].filter(box => innerWidth < 800 && box.scrollWidth > box.clientWidth).length"))
                    .isEqualTo(0L);
        }
        assertThat(BROWSER.texts("nav, section:not(#code)"))
                .noneMatch(text -> text.matches("(?s).*\\b(the|and|with|rows?|shared|step|drain|late)\\s.*"));
    }

    private static void assertDrawn(Side side, History history, int step) {
        int steps = history.steps().size();
        Map<Integer, List<Long>> expected = new TreeMap<>();
        history.changes().stream()
                .filter(change -> change.step() <= step || step == steps - 1)
                .collect(Collectors.groupingBy(
                        change -> Math.min(change.step(), steps),
                        Collectors.partitioningBy(Change::added, Collectors.counting())))
                .forEach((at, counts) -> expected.put(at, List.of(counts.get(true), counts.get(false))));
        Map<Integer, List<Long>> drawn = new TreeMap<>();
        for (Object cell : (List<?>) BROWSER.script(COUNTS)) {
            String[] parts = cell.toString().split("\\|", -1);
            ToLongFunction<String> count = signs -> Pattern.compile("[" + signs + "](\\d+)")
                    .matcher(parts[2])
                    .results()
                    .mapToLong(found -> Long.parseLong(found.group(1)))
                    .sum();
            if (parts[0].equals(side.title())) {
                drawn.put(Integer.valueOf(parts[1]), List.of(count.applyAsLong("+~"), count.applyAsLong("−~")));
            }
        }
        assertThat(drawn).as("the rows of %s at step %s", side, step).isEqualTo(expected);

        long watermark = Objects.requireNonNullElse(history.steps().get(step).watermark(), 0L);
        List<Long> ends = ((List<?>) BROWSER.script(WATERMARKS))
                .stream()
                        .map(each -> (List<?>) each)
                        .filter(each -> each.get(0).equals(side.title()))
                        .map(each -> ((Number) each.get(1)).longValue())
                        .toList();
        assertThat(ends).as("the watermark of %s at step %s", side, step).hasSize(watermark > 1 ? 1 : 0);
        List<?> scale = (List<?>) BROWSER.script("d3.select('.plot svg').datum().y.domain().map(Number)");
        long from = ((Number) scale.get(0)).longValue();
        long to = ((Number) scale.get(1)).longValue();
        // One that is far off, as after a wrong date, is drawn at the edge.
        ends.forEach(end -> assertThat(end)
                .as("the watermark of %s at step %s", side, step)
                .isCloseTo(Math.max(from, Math.min(to, watermark)), within(10 + (to - from) / 1_000)));
    }

    @Test
    void theHandoutAsksFirstAndEachPageLeadsOn() throws IOException {
        BROWSER.open(folder.resolve("index.html"));
        assertThat(BROWSER.texts("li > a")).hasSameSizeAs(lessons()).allMatch(title -> title.endsWith("?"));
        assertThat(BROWSER.texts("h2")).containsSubsequence("D’autres fenêtres", "Doublons, jointures et timers");
        assertThat(BROWSER.text("main")).doesNotContain("diffèrent, comme prévu", "taxi-in-the-tunnel");

        BROWSER.click("li > a");
        assertThat(BROWSER.text("#verdict")).doesNotContain("compte dans sa propre minute");
        BROWSER.click("nav .to-next");
        assertThat(BROWSER.script("location.pathname").toString())
                .contains("/" + lessons().get(1) + "/");
        BROWSER.click("nav .to-index");
        assertThat(BROWSER.texts("li > a")).hasSameSizeAs(lessons());
        assertThat(screen).doesNotContainPattern("\\s(the|and|with|shared|step)\\s");
    }

    @Test
    void aStragglerThatBothSidesDropIsNoCause() throws IOException {
        assertThat(Fixtures.summary(folder.resolve("a-window-written-twice")).at("/causes/0/lines"))
                .hasToString("[\"a-window-written-twice.yaml:9\"]");
        BROWSER.open(folder.resolve("a-window-written-twice/report.html"));
        assertThat(BROWSER.text(".cause")).contains("a-window-written-twice.yaml:9");
    }

    @Test
    void aPageThatDiffersOpensOnTheDecidingStep() {
        BROWSER.open(folder.resolve("a-late-payment-in-a-join/report.html"));

        assertThat(BROWSER.text(".panel")).contains("spark a ignoré 1 enregistrement en retard");
        BROWSER.click(".panel .choice.disputed");
        assertThat(BROWSER.text(".panel")).contains("08:00:50", "CURRENT_WATERMARK");
    }
}
