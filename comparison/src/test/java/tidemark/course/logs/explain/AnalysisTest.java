package tidemark.course.logs.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static tidemark.Fixtures.logLine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.Fixtures;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.model.WindowKey;
import tidemark.course.logs.model.WindowModel;
import tidemark.course.logs.model.Windows;
import tidemark.course.logs.report.Reasons;
import tidemark.course.logs.report.TimeText;
import tidemark.history.History;
import tidemark.history.Results;
import tidemark.history.Step;
import tidemark.intake.Batching;
import tidemark.job.Clock;
import tidemark.job.Side;
import tidemark.logs.LogStream;
import tidemark.recording.Recording;
import tidemark.report.Messages;
import tidemark.runfolder.Layout;
import tidemark.scenario.Scenario;
import tidemark.verdict.Difference;
import tidemark.verdict.Terms;
import tidemark.verdict.Timing;
import tidemark.verdict.Verdict;

class AnalysisTest {
    @TempDir
    Path folder;

    /** Three batches. Flink's clock drops the third file's first line, and Spark's keeps it. */
    private Recording straggler() throws IOException {
        return record(List.of(
                List.of(logLine("08:01:10", "/payment", 200)),
                List.of(logLine("08:04:15", "/payment", 200)),
                List.of(logLine("08:01:20", "/payment", 500), logLine("08:04:20", "/payment", 200))));
    }

    @Test
    void aDifferenceIsTracedToItsLineAndToTheOneThatMovedTheWatermark() throws IOException {
        Trace trace = traces(straggler(), "tumbling:1m", "2m", UnaryOperator.identity())
                .get(0);

        assertThat(trace.unexplained()).isFalse();
        assertThat(new Reasons(
                                onNativeClock("tumbling:1m", "2m"),
                                IntStream.range(0, 9)
                                        .mapToObj(at -> new Step(at, at))
                                        .toList(),
                                new Messages(Messages.Language.EN),
                                new TimeText("2024-01-15"))
                        .trace(trace, 9))
                .containsExactly(
                        "Spark and Flink differ on /payment 08:01–08:02: 2 requests against 1.",
                        "  2.log:1 (08:01:20) arrived in batch 2.",
                        "    Spark kept it: the window ends at 08:02:00, after the watermark for late rows, 07:59:10.",
                        "    Flink dropped it: 1.log:1 (08:04:15) had moved its watermark to 08:02:15.");
    }

    @Test
    void whatTheLinesDoNotAddUpToIsUnexplained() throws IOException {
        UnaryOperator<History> losesAWindow = right ->
                new History(right.schema(), right.steps(), right.changes().subList(1, 2));

        assertThat(traces(straggler(), "tumbling:1m", "2m", losesAWindow))
                .singleElement()
                .matches(trace -> trace.unexplained() && trace.rest() == 1);
    }

    @ParameterizedTest
    @CsvSource({"tumbling:10s, 0s", "sliding:30s/10s, 5s", "session:10s, 0s", "session:5s, 5s"})
    void everyDifferenceBetweenTheTwoClocksIsExplained(String window, String delay) throws IOException {
        List<Trace> all = new ArrayList<>();
        for (int run = 0; run < 60; run++) {
            List<List<String>> files = Fixtures.randomScenario(3, run, Clock.NATIVE).steps().stream()
                    .map(step ->
                            step.events().stream().map(Scenario.Event::record).toList())
                    .toList();
            all.addAll(traces(record(files), window, delay, UnaryOperator.identity()));
        }
        assertThat(all).hasSizeGreaterThan(20).noneMatch(Trace::unexplained);
    }

    @Test
    void withPartitionsEitherEngineMayDropALineOrEndASessionAndAllIsExplained() throws IOException {
        List<Trace> all = new ArrayList<>();
        for (int run = 0; run < 400; run++) {
            Scenario scenario = Fixtures.randomScenario(3, run, Clock.NATIVE).split(2, new Random(run));
            all.addAll(traces(
                    scenario.record(new Layout(folder.resolve("" + run))).commit(),
                    new LogsSettings(scenario.job().settings()),
                    UnaryOperator.identity()));
        }

        assertThat(all).noneMatch(Trace::unexplained);
        assertThat(all.stream().flatMap(trace -> trace.disputed().stream()).map(Trace::keptBySpark))
                .contains(true, false);
        assertThat(all.stream().flatMap(trace -> trace.splits().stream()).map(Trace::splitBySpark))
                .contains(true, false);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tumbling:1m", "sliding:3m/1m", "session:2s"})
    void theTradeOffEqualsTheModelRunLineByLine(String window) throws IOException {
        Recording recording = Fixtures.record(
                folder.resolve("run"),
                Fixtures.simulate(folder.resolve("in"), new LogStream(5, 100), 30),
                new Batching.ByFiles(2));
        LogsSettings settings = new LogsSettings(Map.of("window", window));
        TradeOff tradeOff = new TradeOff(settings);
        Analysis.of(recording, settings, tradeOff);

        assertThat(tradeOff.rows().get(0).lost()).isPositive();
        for (TradeOff.Row row : tradeOff.rows()) {
            WindowModel model = Analysis.of(recording, settings.withWatermarkDelay(row.delay()))
                    .model(Timing.BATCH);
            assertThat(List.of(row.lost(), row.partlyLost())).containsExactly(model.lost(), model.partlyLost());
            assertThat(row.alerts())
                    .isEqualTo(model.history()
                            .current()
                            .where("alert", true)
                            .list()
                            .size());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "12, 1, shared, 2042-01-15T08:04:00.000, 600",
        "30, 3, shared, 2024-01-15T08:34:00.000, 2100",
        "90, 3, shared, 2024-01-15T08:34:00.000, 2300",
        "90, 3, native, 2024-01-15T08:34:00.000, 2700",
        "90, 1, shared, 2024-01-15T08:12:00.000, 400"
    })
    void aLineFromTheFutureIsNamedHoweverLongTheStreamAndStragglersAreNot(
            int files, int perBatch, String clock, String time, long dropped) throws IOException {
        Path input = Fixtures.simulate(folder.resolve("in"), new LogStream(1, 100), files);
        LogsSettings job = new LogsSettings(Map.of("clock", clock));
        assertThat(Analysis.of(Fixtures.record(folder.resolve("a"), input, new Batching.ByFiles(perBatch)), job)
                        .futureLines())
                .isEmpty();

        Files.writeString(
                input.resolve("app-00004.log"), time + " INFO endpoint=/book status=200\n", StandardOpenOption.APPEND);
        List<FutureLine.Finding> findings = Analysis.of(
                        Fixtures.record(folder.resolve("b"), input, new Batching.ByFiles(perBatch)), job)
                .futureLines();

        assertThat(findings).singleElement().satisfies(finding -> {
            assertThat(finding.line().origin()).hasToString("app-00004.log:101");
            assertThat(finding.dropped()).isBetween(dropped, dropped + 30);
        });
    }

    private static LogsSettings onNativeClock(String window, String delay) {
        return new LogsSettings(Map.of("window", window, "watermark", delay, "clock", "native"));
    }

    /** The model's two answers stand in for the sides' here, since it is the tracing that is tested. */
    private static List<Trace> traces(
            Recording recording, String window, String delay, UnaryOperator<History> flinkFault) throws IOException {
        return traces(recording, onNativeClock(window, delay), flinkFault);
    }

    private static List<Trace> traces(Recording recording, LogsSettings settings, UnaryOperator<History> flinkFault)
            throws IOException {
        Analysis analysis = Analysis.of(recording, settings);
        History spark = analysis.model(Timing.BATCH).history();
        History flink = flinkFault.apply(analysis.model(Timing.EVENT).history());
        Map<Side, Results> sides = Map.of(Side.SPARK, new Results(spark), Side.FLINK_TABLE, new Results(flink));
        Set<WindowKey> apart = Verdict.of(
                        Fixtures.logs(settings.asOptions()),
                        sides,
                        Map.of(),
                        Terms.of(Fixtures.logs(settings.asOptions()), List.of()))
                .about(Difference.Subject.ROW)
                .stream()
                .map(difference -> WindowKey.of(difference.key()).orElseThrow())
                .collect(Collectors.toSet());
        return Trace.between(Windows.of(settings, spark), Windows.of(settings, flink), apart, analysis);
    }

    private Recording record(List<List<String>> files) throws IOException {
        Path input = Files.createTempDirectory(folder, "in");
        for (int file = 0; file < files.size(); file++) {
            Files.write(input.resolve(file + ".log"), files.get(file));
        }
        return Fixtures.record(Files.createTempDirectory(folder, "run"), input, new Batching.ByFiles(1));
    }
}
