package tidemark.report.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.Fixtures;
import tidemark.intake.Batching;
import tidemark.logs.LogStream;
import tidemark.report.Report;

/** At each step, a window is drawn as open until the watermark in {@code steps.csv} has reached its end. */
class TimelineBandsTest {
    @RegisterExtension
    static final Browser BROWSER = new Browser();

    private record Span(long start, long end) {}

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "tumbling:1m, append, shared",
        "tumbling:1m, append, native",
        "sliding:3m/1m, append, shared",
        "tumbling:1m, update, shared"
    })
    void aWindowIsClosedFromTheStepThatClosedIt(String window, String mode, String clock) throws IOException {
        Path input = Fixtures.simulate(folder.resolve("in"), new LogStream(1, 100), 15);
        Map<String, String> settings = Map.of("window", window, "mode", mode, "clock", clock);

        assertBands(StoredRun.of(out(), input, new Batching.ByFiles(3), settings), Span::equals);
    }

    @Test
    void soIsEachSpanThatASessionHad() throws IOException {
        assertBands(
                StoredRun.of(out(), "an-event-bridges-two-sessions", Map.of()),
                (band, session) -> session.start() <= band.start() && band.end() <= session.end());
    }

    private void assertBands(Report report, BiPredicate<Span, Span> belongsTo) throws IOException {
        BROWSER.show(report);
        List<Span> windows = rows(report, "result.csv").stream()
                .map(row -> new Span(millis(row[0]), millis(row[1])))
                .toList();
        List<Boolean> seen = new ArrayList<>();
        for (String[] step : rows(report, "steps.csv")) {
            BROWSER.goToStep(Integer.parseInt(step[0]));
            long watermark = step[3].isEmpty() ? 0 : millis(step[3]);
            for (boolean open : List.of(true, false)) {
                for (Span band : bands(open ? ".open" : ":not(.open, .alert, .foreign)")) {
                    assertThat(windows)
                            .as("%s, drawn as %s at step %s", band, open ? "open" : "closed", step[0])
                            .filteredOn(window -> belongsTo.test(band, window))
                            .isNotEmpty()
                            .allMatch(window -> (window.end() > watermark) == open);
                    seen.add(open);
                }
            }
        }
        assertThat(seen).contains(true, false);
    }

    private static List<Span> bands(String kind) {
        return ((List<?>) BROWSER.script(
                        "d3.selectAll(arguments[0]).data().map(band => band.span)", ".plot .window" + kind))
                .stream()
                        .map(span -> span.toString().split("-", -1))
                        .map(bounds -> new Span(Long.parseLong(bounds[0]), Long.parseLong(bounds[1])))
                        .toList();
    }

    private List<String[]> rows(Report report, String file) throws IOException {
        return Files.readAllLines(
                        out().resolve(report.outcome().shownSide().name()).resolve(file))
                .stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .toList();
    }

    private static long millis(String time) {
        return Instant.parse(time).toEpochMilli();
    }

    private Path out() {
        return folder.resolve("out");
    }
}
