package tidemark.report.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import tidemark.Fixtures;
import tidemark.history.History;
import tidemark.job.Side;
import tidemark.recording.Recording;

/** The logs page when sides are missing, or stray from the model. */
class PageSidesTest {
    @RegisterExtension
    static final Browser BROWSER = new Browser();

    @TempDir
    Path folder;

    @Test
    void oneEngineOnItsOwnClockIsNotHeldAgainstOneThatDidNotRun() throws IOException {
        Recording recording = recording("each-engine-on-its-own-clock");
        BROWSER.show(StoredRun.of(recording, List.of(Side.SPARK), (side, history) -> history));
        assertThat(BROWSER.texts(".plot .disputed, .plot .dropped")).isEmpty();
        BROWSER.show(StoredRun.of(recording, List.of(Side.FLINK_TABLE), (side, history) -> history));
        assertThat(BROWSER.texts(".plot .disputed")).isEmpty();
        assertThat(BROWSER.texts(".plot .dropped")).hasSize(1);
    }

    @Test
    void theModelsDropsAreNotGivenAsThoseOfASideThatStrays() throws IOException {
        BROWSER.show(StoredRun.of(
                recording("straggler-after-a-pause"),
                Side.ALL,
                (side, history) -> side.equals(Side.FLINK_TABLE)
                        ? new History(
                                history.schema(),
                                history.steps(),
                                history.changes().stream().skip(1).toList())
                        : history));
        BROWSER.press(Keys.END);
        assertThat(BROWSER.texts(".ofStep tr")).contains("dropped|0|?");
        BROWSER.script("page.change({window: arguments[0]})", Fixtures.at("08:01:00") + "-" + Fixtures.at("08:02:00"));
        assertThat(BROWSER.text(".panel")).contains("Dropped from it so far (Spark, Flink DataStream)");
    }

    @Test
    void anEndpointWhoseLinesWereAllDroppedIsFound() throws IOException {
        BROWSER.show(StoredRun.of(folder, "taxi-too-long-in-the-tunnel", Map.of()));
        BROWSER.find("#timeline [type=search]").sendKeys("/tunnel", Keys.ENTER);
        assertThat(BROWSER.script("page.view.endpoint")).isEqualTo("/tunnel");
        assertThat(BROWSER.texts(".plot .dropped")).hasSize(1);
    }

    @Test
    void aWindowThatOnlyFlinkHasIsNotDrawnAsSparks() throws IOException {
        BROWSER.show(StoredRun.of(folder, "a-slow-partition", Map.of()));
        BROWSER.goToStep(4);
        assertThat(BROWSER.texts(".plot .window.foreign")).hasSize(1);
        assertThat(BROWSER.text("#timeline .legend")).contains("a window that Spark lacks");
    }

    @Test
    void updateModeOpensOnItsLastBatch() throws IOException {
        BROWSER.show(StoredRun.of(folder, "three-modes-update", Map.of()));
        assertThat(BROWSER.text("#emitted")).contains("on Spark").doesNotContain("emitted 0 rows");
    }

    private Recording recording(String scenario) throws IOException {
        return StoredRun.of(folder, scenario, Map.of()).outcome().recording();
    }
}
