package tidemark.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static tidemark.Fixtures.at;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Settings;
import tidemark.job.Side;
import tidemark.model.Prediction;
import tidemark.model.Timing;
import tidemark.result.Alert;
import tidemark.result.BoroughRow;
import tidemark.result.InBatch;
import tidemark.result.Results;
import tidemark.result.StepRow;
import tidemark.result.WindowKey;
import tidemark.result.WindowRow;
import tidemark.schedule.Step;

/** The checker is fed wrong results, and must fail on each. */
class VerdictTest {
    private static final Settings LOGS = Settings.course(Job.LOGS);
    private static final WindowRow FIRST = row("08:00:00", 4, 0, 90);
    private static final WindowRow SECOND = row("08:01:00", 5, 1, 120);
    private static final WindowRow OPEN = row("08:04:00", 1, 0, null);
    private static final Alert ALERT = new Alert(SECOND.key(), new BigDecimal("0.2"));
    private static final Results RIGHT = logs(List.of(FIRST, SECOND), List.of(OPEN), List.of(ALERT), 11, "08:02:00");

    @Test
    void equalResultsAgree() {
        assertThat(withTable(RIGHT).differences()).isEmpty();
    }

    static Stream<Object[]> faults() {
        List<WindowRow> open = List.of(OPEN);
        List<Alert> alerts = List.of(ALERT);
        return Stream.of(
                new Object[] {"a missing row", Fact.Subject.WINDOW, logs(List.of(SECOND), open, alerts, 11, "08:02:00")
                },
                new Object[] {
                    "an extra row",
                    Fact.Subject.WINDOW,
                    logs(List.of(row("07:59:00", 1, 0, 1), FIRST, SECOND), open, alerts, 11, "08:02:00")
                },
                new Object[] {
                    "a doubled row",
                    Fact.Subject.WINDOW,
                    logs(List.of(FIRST, FIRST, SECOND), open, alerts, 11, "08:02:00")
                },
                new Object[] {
                    "an altered p95",
                    Fact.Subject.WINDOW,
                    logs(List.of(row("08:00:00", 4, 0, 91), SECOND), open, alerts, 11, "08:02:00")
                },
                new Object[] {
                    "altered errors",
                    Fact.Subject.WINDOW,
                    logs(List.of(FIRST, SECOND), List.of(row("08:04:00", 1, 1, null)), alerts, 11, "08:02:00")
                },
                new Object[] {
                    "a flushed window",
                    Fact.Subject.WINDOW,
                    logs(List.of(FIRST, SECOND, OPEN), List.of(), alerts, 11, "08:02:00")
                },
                new Object[] {
                    "a missing alert", Fact.Subject.ALERT, logs(List.of(FIRST, SECOND), open, List.of(), 11, "08:02:00")
                },
                new Object[] {
                    "a line read twice", Fact.Subject.LATE, logs(List.of(FIRST, SECOND), open, alerts, 12, "08:02:00")
                },
                new Object[] {
                    "another watermark",
                    Fact.Subject.WATERMARK,
                    logs(List.of(FIRST, SECOND), open, alerts, 11, "08:02:00.001")
                },
                new Object[] {"no rows", Fact.Subject.WINDOW, logs(List.of(), List.of(), List.of(), 11, "08:02:00")});
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void aFaultIsBlamedOnItsSide(String name, Fact.Subject subject, Results wrong) {
        Verdict verdict = withTable(wrong);

        assertThat(verdict.status()).isEqualTo(Status.DIFFER);
        assertThat(verdict.about(subject))
                .isNotEmpty()
                .allMatch(difference -> difference.blames(Side.FLINK_TABLE, Clock.SHARED)
                        && !difference.blames(Side.SPARK, Clock.SHARED));
    }

    @Test
    void sidesThatAreWrongTogetherAreCaughtByTheModel() {
        Results wrong = logs(List.of(row("08:00:00", 4, 1, 90), SECOND), List.of(OPEN), List.of(ALERT), 11, "08:02:00");

        assertThat(judge(LOGS, wrong, wrong, new Prediction(RIGHT, 1), Expectation.NONE)
                        .about(Fact.Subject.WINDOW))
                .hasSize(1);
    }

    @Test
    void emptyResultsAreNotAgreement() {
        Results empty = logs(List.of(), List.of(), List.of(), 0, "08:02:00");

        assertThat(judge(LOGS, empty, empty, new Prediction(empty, 0), Expectation.NONE)
                        .about(Fact.Subject.ROWS))
                .hasSize(1);
    }

    @Test
    void expectedAlertsAreTheCompleteList() {
        List<String> met = List.of("2024-01-15T08:01:00.000Z", "/payment");
        List<String> other = List.of("2024-01-15T08:00:00.000Z", "/payment");
        Function<List<List<String>>, Boolean> agrees =
                rows -> judge(LOGS, RIGHT, RIGHT, new Prediction(RIGHT, 1), new ExpectedAlerts(List.of(0, 2), rows))
                        .agrees();

        assertThat(agrees.apply(List.of(met))).isTrue();
        assertThat(agrees.apply(List.of())).isFalse();
        assertThat(agrees.apply(List.of(other))).isFalse();
        assertThat(agrees.apply(List.of(met, other))).isFalse();
    }

    @Test
    void aCentInAnEarlierTableOrInTheBatchQueryCounts() {
        Settings settings = Settings.course(Job.TRIPS);
        Results right = trips("10.00", "25.50");
        Prediction model = new Prediction(right, 0);

        assertThat(judge(settings, right, right, model, Expectation.NONE).agrees())
                .isTrue();
        assertThat(judge(settings, right, trips("10.01", "25.50"), model, Expectation.NONE)
                        .about(Fact.Subject.BOROUGH))
                .hasSize(1);
        assertThat(judge(settings, right, trips("10.00", "25.49"), model, Expectation.NONE)
                        .about(Fact.Subject.BATCH_QUERY))
                .hasSize(1);
    }

    private static Verdict withTable(Results table) {
        return judge(LOGS, RIGHT, table, new Prediction(RIGHT, 1), Expectation.NONE);
    }

    private static Verdict judge(
            Settings settings, Results spark, Results table, Prediction model, Expectation expectation) {
        return Verdict.of(
                settings, Map.of(Side.SPARK, spark, Side.FLINK_TABLE, table), Map.of(Timing.BATCH, model), expectation);
    }

    private static WindowRow row(String start, long requests, long errors, Integer p95) {
        return new WindowRow(new WindowKey(at(start), at(start) + 60_000, "/payment"), requests, errors, p95);
    }

    private static Results logs(
            List<WindowRow> closed, List<WindowRow> open, List<Alert> alerts, long read, String watermark) {
        return new Results(
                List.of(new StepRow(new Step(0, 0), read, at(watermark), null, null)),
                closed,
                open,
                List.of(),
                alerts,
                List.of(),
                List.of());
    }

    private static Results trips(String afterFirstBatch, String inBatchQuery) {
        return Results.ofTrips(
                List.of(
                        new StepRow(new Step(0, 0), 1, null, null, null),
                        new StepRow(new Step(1, 1), 1, null, null, null)),
                List.of(
                        new InBatch<>(0, new BoroughRow("Queens", 1, new BigDecimal(afterFirstBatch))),
                        new InBatch<>(1, new BoroughRow("Queens", 2, new BigDecimal("25.50")))),
                List.of(new BoroughRow("Queens", 2, new BigDecimal(inBatchQuery))));
    }
}
