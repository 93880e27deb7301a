package tidemark.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static tidemark.Fixtures.logLine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.Fixtures;
import tidemark.format.LogFormat;
import tidemark.hunt.RandomScenarios;
import tidemark.intake.Batching;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Settings;
import tidemark.job.Side;
import tidemark.model.Timing;
import tidemark.model.WindowModel;
import tidemark.recording.Recording;
import tidemark.report.Messages;
import tidemark.report.Reasons;
import tidemark.report.TimeText;
import tidemark.result.Results;
import tidemark.simulator.LogStream;
import tidemark.verdict.Expectation;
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
        UnaryOperator<Results> losesAWindow = right ->
                new Results(right.steps(), List.of(), right.open(), List.of(), List.of(), List.of(), List.of());

        assertThat(traces(straggler(), "tumbling:1m", "2m", losesAWindow))
                .singleElement()
                .matches(trace -> trace.unexplained() && trace.rest() == 1);
    }

    @ParameterizedTest
    @CsvSource({"tumbling:10s, 0s", "sliding:30s/10s, 5s", "session:10s, 0s", "session:5s, 5s"})
    void everyDifferenceBetweenTheTwoClocksIsExplained(String window, String delay) throws IOException {
        List<Trace> all = new ArrayList<>();
        for (int run = 0; run < 60; run++) {
            List<List<String>> files = RandomScenarios.make(3, run, Clock.NATIVE).steps().stream()
                    .map(step -> step.events().stream()
                            .map(event -> LogFormat.write(event.request()))
                            .toList())
                    .toList();
            all.addAll(traces(record(files), window, delay, UnaryOperator.identity()));
        }
        assertThat(all).hasSizeGreaterThan(20).noneMatch(Trace::unexplained);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tumbling:1m", "sliding:3m/1m", "session:2s"})
    void theTradeOffEqualsTheModelRunLineByLine(String window) throws IOException {
        Recording recording = Fixtures.record(
                folder.resolve("run"),
                Job.LOGS,
                Fixtures.simulate(folder.resolve("in"), new LogStream(5, 100), 30),
                new Batching.ByFiles(2));
        Settings settings = Settings.fromMap(Map.of("window", window));
        TradeOff tradeOff = new TradeOff(settings);
        Analysis.of(recording, settings, tradeOff);

        assertThat(tradeOff.rows().get(0).lost()).isPositive();
        for (TradeOff.Row row : tradeOff.rows()) {
            WindowModel model = Analysis.of(recording, settings.withWatermarkDelay(row.delay()))
                    .model(Timing.BATCH);
            assertThat(row.lost()).isEqualTo(model.late());
            assertThat(row.alerts()).isEqualTo(model.results().alerts().size());
        }
    }

    @Test
    void aLineFromTheFutureIsNamedAndOrdinaryStragglersAreNot() throws IOException {
        Path input = Fixtures.simulate(folder.resolve("in"), new LogStream(1, 100), 12);
        Settings settings = Settings.course(Job.LOGS);
        assertThat(Analysis.of(Fixtures.record(folder.resolve("a"), Job.LOGS, input, new Batching.ByFiles(1)), settings)
                        .futureLine())
                .isEmpty();

        Files.writeString(
                input.resolve("app-00004.log"),
                logLine("08:04:00", "/book", 200).replace("2024", "2042") + "\n",
                StandardOpenOption.APPEND);
        FutureLine.Finding finding = Analysis.of(
                        Fixtures.record(folder.resolve("b"), Job.LOGS, input, new Batching.ByFiles(1)), settings)
                .futureLine()
                .orElseThrow();

        assertThat(finding.line().origin()).hasToString("app-00004.log:101");
        assertThat(finding.dropped()).isEqualTo(600);
    }

    private static Settings onNativeClock(String window, String delay) {
        return Settings.fromMap(Map.of("window", window, "watermark", delay, "clock", "native"));
    }

    /** The model's two answers stand in for the sides' here, since it is the tracing that is tested. */
    private static List<Trace> traces(
            Recording recording, String window, String delay, UnaryOperator<Results> flinkFault) throws IOException {
        Settings settings = onNativeClock(window, delay);
        Analysis analysis = Analysis.of(recording, settings);
        Map<Side, Results> sides = Map.of(
                Side.SPARK,
                analysis.model(Timing.BATCH).results(),
                Side.FLINK_TABLE,
                flinkFault.apply(analysis.model(Timing.EVENT).results()));
        return Trace.between(
                settings, sides, analysis, Verdict.of(settings, sides, analysis.predictions(), Expectation.NONE));
    }

    private Recording record(List<List<String>> files) throws IOException {
        Path input = Files.createTempDirectory(folder, "in");
        for (int file = 0; file < files.size(); file++) {
            Files.write(input.resolve(file + ".log"), files.get(file));
        }
        return Fixtures.record(Files.createTempDirectory(folder, "run"), Job.LOGS, input, new Batching.ByFiles(1));
    }
}
