package tidemark.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static tidemark.Fixtures.at;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tidemark.Fixtures;
import tidemark.course.logs.model.ExpectedList;
import tidemark.course.logs.model.LogViews;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.model.Windows;
import tidemark.course.trips.BoroughModel;
import tidemark.course.trips.TripsExercise;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.history.Results;
import tidemark.history.SideNotes;
import tidemark.history.Step;
import tidemark.history.StepRow;
import tidemark.intake.files.Reading;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.rows.Row;
import tidemark.rows.Schema;
import tidemark.verdict.Difference.Subject;

/** The checker is fed wrong histories, and must fail on each. */
class VerdictTest {
    private static final Schema COLUMNS = LogViews.KEY.plus(
            Schema.of("requests bigint, errors bigint, error_rate double, p95_ms int, alert boolean"));
    private static final Row FIRST = row("08:00:00", 4, 0);
    private static final Row SECOND = row("08:01:00", 5, 1);
    private static final Row OPEN = row("08:04:00", 1, 0);
    private static final History RIGHT =
            history(11, "08:02:00", add(0, FIRST), add(1, SECOND), add(Change.DRAIN, OPEN));

    @Test
    void equalHistoriesAgreeWhateverTheClassOfTheirNumbers() {
        History decimals = changed(row ->
                Row.of(8, at -> row.get(at) instanceof Number n ? new BigDecimal(n + "").setScale(4) : row.get(at)));
        assertThat(withTable(new Results(decimals)).differences()).isEmpty();
    }

    static Stream<Object[]> faults() {
        Change open = add(Change.DRAIN, OPEN);
        return Stream.of(
                new Object[] {"a missing row", Subject.ROW, history(11, "08:02:00", add(1, SECOND), open)},
                new Object[] {
                    "an extra row",
                    Subject.ROW,
                    history(11, "08:02:00", add(0, FIRST), add(0, row("07:59:00", 1, 0)), add(1, SECOND), open)
                },
                new Object[] {
                    "a doubled row",
                    Subject.ROW,
                    history(11, "08:02:00", add(0, FIRST), add(1, FIRST), add(1, SECOND), open)
                },
                new Object[] {
                    "a row at another step", Subject.STEP, history(11, "08:02:00", add(1, FIRST), add(1, SECOND), open)
                },
                new Object[] {
                    "a flushed window",
                    Subject.STEP,
                    history(11, "08:02:00", add(0, FIRST), add(1, SECOND), add(1, OPEN))
                },
                new Object[] {
                    "a line read twice", Subject.COUNT, history(12, "08:02:00", add(0, FIRST), add(1, SECOND), open)
                },
                new Object[] {
                    "a line read twice", Subject.READ, history(12, "08:02:00", add(0, FIRST), add(1, SECOND), open)
                },
                new Object[] {
                    "another watermark",
                    Subject.WATERMARK,
                    history(11, "08:02:00.001", add(0, FIRST), add(1, SECOND), open)
                },
                new Object[] {
                    "a missing column",
                    Subject.COLUMN,
                    new History(new Schema(COLUMNS.columns().subList(0, 7)), RIGHT.steps(), RIGHT.changes())
                },
                new Object[] {"no rows", Subject.ROW, history(11, "08:02:00")});
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void aFaultIsBlamedOnItsSide(String name, Subject subject, History wrong) {
        assertThat(withTable(new Results(wrong)).about(subject))
                .isNotEmpty()
                .allMatch(
                        each -> each.strays(Side.FLINK_TABLE, Clock.SHARED) && !each.strays(Side.SPARK, Clock.SHARED));
    }

    /** Column 8 is one that the model lacks. */
    @Property(seed = "1")
    void anyAlteredCellMakesADifference(
            @ForAll @IntRange(max = 2) int change, @ForAll @IntRange(max = 8) int column, @ForAll boolean toNull) {
        History wide = withExtra(row -> 7);
        List<Change> changes = new ArrayList<>(wide.changes());
        Row row = changes.get(change).row();
        changes.set(
                change,
                add(
                        changes.get(change).step(),
                        Row.of(9, at -> at != column ? row.get(at) : toNull ? null : nudged(row.get(at)))));

        assertThat(judge(Fixtures.LOGS.job(), wide, wide).agrees()).isTrue();
        assertThat(judge(Fixtures.LOGS.job(), wide, new History(wide.schema(), wide.steps(), changes))
                        .about(Subject.ROW))
                .isNotEmpty()
                .allMatch(each -> column < 3
                        || each.columns().equals(List.of(wide.schema().names().get(column))));
    }

    private static Object nudged(Object value) {
        if (value instanceof Number number) {
            return Math.nextUp(number.doubleValue());
        }
        return value instanceof Instant time
                ? time.plusMillis(1)
                : value instanceof Boolean flag ? (Object) !flag : value + " ";
    }

    @Test
    void aColumnBeyondTheModelMustBeOnEverySide() {
        assertThat(judge(Fixtures.LOGS.job(), withExtra(row -> 7), withExtra(row -> 7.0))
                        .uncovered())
                .containsExactly("extra");
        assertThat(judge(Fixtures.LOGS.job(), withExtra(row -> 7), RIGHT).differences())
                .singleElement()
                .matches(each -> each.subject() == Subject.COLUMN && !each.strays(Side.FLINK_TABLE, Clock.SHARED));
    }

    @Test
    void sidesThatAreWrongTogetherAreCaughtByTheModel() {
        History wrong = changed(row -> row.equals(FIRST) ? row("08:00:00", 4, 1) : row);
        assertThat(judge(Fixtures.LOGS.job(), wrong, wrong).about(Subject.ROW)).hasSize(1);
    }

    @Test
    void nothingToCompareIsNotAgreement() {
        Results empty = new Results(history(0, "08:02:00"));
        assertThat(verdict(Fixtures.LOGS.job(), Map.of(Side.SPARK, empty, Side.FLINK_TABLE, empty), Map.of(), List.of())
                        .agrees())
                .isFalse();
        assertThat(verdict(Fixtures.LOGS.job(), Map.of(Side.SPARK, new Results(RIGHT)), Map.of(), List.of())
                        .agrees())
                .isFalse();
    }

    @Test
    void whatIsCommittedAndTheBatchQueryMustEqualTheHistory() {
        assertThat(withTable(new Results(RIGHT, RIGHT.current(), RIGHT.result(), SideNotes.NONE))
                        .agrees())
                .isTrue();
        assertThat(withTable(new Results(RIGHT, RIGHT.result(), RIGHT.current(), SideNotes.NONE))
                        .differences())
                .map(Difference::subject)
                .containsExactly(Subject.PARQUET, Subject.BATCH_QUERY);
    }

    @Test
    void onTheirOwnClocksARowMayBeClosedOnOneSideAndStillOpenOnTheOther() {
        History sooner = history(11, "08:02:00", add(0, FIRST), add(0, SECOND), add(1, OPEN));
        Verdict verdict = verdict(
                Fixtures.logs(Map.of("clock", "native")),
                Map.of(Side.SPARK, new Results(RIGHT), Side.FLINK_TABLE, new Results(sooner)),
                Map.of(Timing.BATCH, model(RIGHT), Timing.EVENT, model(sooner)),
                List.of());

        assertThat(verdict.agrees()).isTrue();
        assertThat(verdict.lags())
                .containsExactly(
                        new Lag(Side.FLINK_TABLE, Side.SPARK, 2, RIGHT.drained().named()));
    }

    @Test
    void onTheTextbookClockASideThatClosesNothingDiffers() {
        Job job = Fixtures.logs(Map.of("clock", "textbook"));
        History allOpen = new History(
                RIGHT.schema(),
                RIGHT.steps(),
                RIGHT.changes().stream()
                        .map(change -> add(Change.DRAIN, change.row()))
                        .toList());
        Function<History, Verdict> against = flink -> verdict(
                job,
                Map.of(
                        Side.SPARK,
                        new Results(RIGHT, null, null, SideNotes.NONE),
                        Side.FLINK_TABLE,
                        new Results(flink, null, null, SideNotes.NONE)),
                Map.of(),
                List.of());

        assertThat(against.apply(RIGHT).agrees()).isTrue();
        assertThat(against.apply(allOpen).about(Subject.ROW)).hasSize(2);
    }

    @Test
    void expectedAlertsAreTheCompleteList() {
        Map<String, Object> met = Map.of("window_start", SECOND.get(0), "error_rate", new BigDecimal("0.200"));
        Map<String, Object> other = Map.of("window_start", FIRST.get(0));
        Function<List<Map<String, Object>>, Boolean> agrees = rows -> verdict(
                        Fixtures.LOGS.job(),
                        Map.of(Side.SPARK, new Results(RIGHT)),
                        Map.of(),
                        List.of(ExpectedList.ALERTS.of(LogsSettings.COURSE, rows)))
                .agrees();

        assertThat(agrees.apply(List.of(met))).isTrue();
        assertThat(agrees.apply(List.of())).isFalse();
        assertThat(agrees.apply(List.of(other))).isFalse();
        assertThat(agrees.apply(List.of(met, other))).isFalse();
    }

    @Test
    void aCentInAnEarlierTableCounts() {
        Function<String, Results> trips = first -> {
            Row before = Row.of("Queens", 1, new BigDecimal(first));
            return new Results(new History(
                    BoroughModel.COLUMNS,
                    List.of(),
                    List.of(
                            add(0, before),
                            new Change(1, false, before),
                            add(1, Row.of("Queens", 2, BigDecimal.TEN)))));
        };
        assertThat(verdict(
                                Fixtures.tp(new TripsExercise(null, Reading.USUAL))
                                        .job(),
                                Map.of(Side.SPARK, trips.apply("4.00"), Side.FLINK_TABLE, trips.apply("4.01")),
                                Map.of(),
                                List.of())
                        .differences())
                .map(Difference::subject)
                .containsExactly(Subject.STEP);
    }

    private static Verdict verdict(
            Job job, Map<Side, Results> sides, Map<Timing, Prediction> model, List<Expected> expected) {
        return Verdict.of(job, sides, model, Terms.of(job, expected));
    }

    private static Verdict withTable(Results table) {
        return verdict(
                Fixtures.LOGS.job(),
                Map.of(Side.SPARK, new Results(RIGHT), Side.FLINK_TABLE, table),
                Map.of(Timing.BATCH, model(RIGHT)),
                List.of());
    }

    private static Verdict judge(Job job, History spark, History table) {
        return verdict(
                job,
                Map.of(Side.SPARK, new Results(spark), Side.FLINK_TABLE, new Results(table)),
                Map.of(Timing.BATCH, model(RIGHT)),
                List.of());
    }

    private static Prediction model(History history) {
        return new Prediction(
                history,
                "late",
                1,
                side -> Windows.of(LogsSettings.COURSE, side).accounts().late());
    }

    private static History withExtra(Function<Row, Object> value) {
        return new History(
                COLUMNS.plus(Schema.of("extra int")),
                RIGHT.steps(),
                changed(row -> row.plus(Row.of(value.apply(row)))).changes());
    }

    private static History changed(UnaryOperator<Row> change) {
        return new History(
                COLUMNS,
                RIGHT.steps(),
                RIGHT.changes().stream()
                        .map(each -> add(each.step(), change.apply(each.row())))
                        .toList());
    }

    private static Row row(String start, long requests, long errors) {
        return Row.of(Instant.ofEpochMilli(at(start)), Instant.ofEpochMilli(at(start) + 60_000), "/payment")
                .plus(Row.of(requests, errors, (double) errors / requests, 90, errors > 0));
    }

    private static Change add(int step, Row row) {
        return new Change(step, true, row);
    }

    private static History history(long read, String watermark, Change... changes) {
        return new History(
                COLUMNS,
                List.of(
                        new StepRow(new Step(0, 0), read, at(watermark), null, null),
                        new StepRow(new Step(1, null), 0, at(watermark), null, null)),
                List.of(changes));
    }
}
