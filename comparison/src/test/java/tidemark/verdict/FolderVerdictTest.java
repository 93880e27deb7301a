package tidemark.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.JobFolders;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.history.Results;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.job.Strictness;
import tidemark.rows.Row;
import tidemark.rows.Schema;
import tidemark.storedrun.Outcome;
import tidemark.verdict.expected.ExpectedTable;

/** The verdict on a job that has no model, from made-up histories. */
class FolderVerdictTest {
    private static final Schema DOUBLES = Schema.of("id int, x double, y double");
    private static final Schema DECIMALS = Schema.of("id int, x decimal, y decimal");

    @TempDir
    Path folder;

    private Job job;

    @BeforeEach
    void readJob() throws IOException {
        job = JobFolders.read(JobFolders.start(folder, "orders", "flink2.sql", ""))
                .job();
    }

    @ParameterizedTest
    @CsvSource({
        "1000.5, 1000.5000000009, true",
        "1000.5, 1000.5000000011, false",
        "1000.5, NaN, false",
        "0, 5.6e-17, true",
        "0, 2e-12, false",
        "1e15, 1000000000000001, false",
        "1705305610.9, 1705305610, false"
    })
    void doublesMayDifferInTheirLastDigitsUnlessBothAreWhole(double one, double other, boolean agrees) {
        Verdict verdict = judge(
                        false, List.of(), at(0, DOUBLES, Row.of(1, one, 0.0)), at(0, DOUBLES, Row.of(1, other, 0.0)))
                .verdict();

        assertThat(verdict.agrees()).isEqualTo(agrees);
        assertThat(verdict.closeCells()).isEqualTo(agrees ? 1 : 0);
    }

    @Test
    void decimalsMayDifferOnlyBesideADouble() {
        History exact = at(0, DECIMALS, Row.of(1, BigDecimal.ONE, null));
        History close = at(0, DECIMALS, Row.of(1, new BigDecimal("1.0000000000001"), null));

        assertThat(judge(false, List.of(), exact, close).verdict().agrees()).isFalse();
        assertThat(judge(false, List.of(), at(0, DOUBLES, Row.of(1, 1.0, null)), close)
                        .verdict()
                        .agrees())
                .isTrue();
    }

    @Test
    void aLastDigitDoesNotDecideWhichRowsArePaired() {
        double more = Math.nextUp(1.0);
        History one = at(0, DOUBLES, Row.of(1, 1.0, 5.0), Row.of(1, more, 3.0));

        assertThat(judge(false, List.of(), one, at(0, DOUBLES, Row.of(1, more, 5.0), Row.of(1, 1.0, 3.0)))
                        .verdict()
                        .agrees())
                .isTrue();
        assertThat(judge(false, List.of(), one, at(0, DOUBLES, Row.of(1, more, 5.0), Row.of(1, 1.0, 5.0)))
                        .verdict()
                        .agrees())
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLaterRowIsAlwaysReportedAndDiffersWithExactTiming(boolean exact) {
        Verdict verdict = judge(
                        exact,
                        List.of(),
                        at(0, DOUBLES, Row.of(1, 1.0, 0.0)),
                        at(1, DOUBLES, Row.of(1, Math.nextUp(1.0), 0.0)))
                .verdict();

        assertThat(verdict.agrees()).isNotEqualTo(exact);
        assertThat(verdict.lags())
                .containsExactly(new Lag(job.sides().get(0), job.sides().get(1), 1, List.of()));
    }

    @Test
    void theOddSideIsBlamedUnlessItAloneIsAsExpected() throws IOException {
        History usual = at(0, DOUBLES, Row.of(1, 1.0, null));
        History odd = at(0, DOUBLES, Row.of(1, 2.0, null));

        assertThat(judge(false, List.of(), usual, usual, usual).blamed()).isEmpty();
        assertThat(judge(false, List.of(), odd, usual, usual).blamed())
                .map(Side::name)
                .containsExactly("spark");
        assertThat(judge(false, List.of(), odd, usual).blamed()).hasSize(2);
        assertThat(judge(false, expect("id,x,y\n1,2,\n"), odd, usual, usual).blamed())
                .map(Side::name)
                .containsExactly("flink", "flink2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id,x,y/1,0.5,/                    | true
            \uFEFFY,ID,X/,1.0,0.5000000000001// | true
            id,x,y,//1,0.5,,/                 | true
            id,x,y/1,0.5,0/                   | false
            id,x,y/1,half,/                   | false
            id,x,y/1,0.5,/1,0.5,/             | false
            id,x,y/                           | false
            id,x/1,0.5/                       | false
            id,x,y,z/1,0.5,,/                 | false
            """)
    void anExpectedTablePinsEveryRowAndColumn(String text, boolean agrees) throws IOException {
        assertThat(judge(false, expect(text.replace("/", "\r\n")), at(0, DOUBLES, Row.of(1, 0.5, null)))
                        .verdict()
                        .agrees())
                .isEqualTo(agrees);
    }

    @Test
    void oneSideAloneOrNoRowIsNoAgreement() throws IOException {
        assertThat(judge(false, List.of(), at(0, DOUBLES, Row.of(1, 0.5, null)))
                        .verdict()
                        .agrees())
                .isFalse();
        assertThat(judge(false, expect("id,x,y\n"), at(0, DOUBLES), at(0, DOUBLES))
                        .verdict()
                        .agrees())
                .isFalse();
    }

    @Test
    void whatIsExpectedOfAnotherSideIsNothingToHoldOneAgainst() throws IOException {
        Expected ofFlink = new Expected.OfSide(
                job.sides().get(1), expect("id,x,y\n1,0.5,\n").get(0));

        assertThat(judge(false, List.of(ofFlink), at(0, DOUBLES, Row.of(1, 0.5, null)))
                        .verdict()
                        .agrees())
                .isFalse();
    }

    private List<Expected> expect(String text) throws IOException {
        return List.of(Expected.table(
                "row", ExpectedTable.read(Files.writeString(folder.resolve("expected.csv"), text), job.zone())::as));
    }

    private Outcome judge(boolean exactTiming, List<Expected> expected, History... histories) {
        Map<Side, Results> sides = new LinkedHashMap<>();
        Stream.of(histories).forEach(history -> sides.put(job.sides().get(sides.size()), new Results(history)));
        return new Outcome(
                null,
                null,
                Map.of(),
                sides,
                Verdict.of(job, sides, Map.of(), new Terms(new Strictness(exactTiming, false), expected, false)));
    }

    private static History at(int step, Schema schema, Row... rows) {
        return new History(
                schema,
                List.of(),
                Stream.of(rows).map(row -> new Change(step, true, row)).toList());
    }
}
