package tidemark.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.JobFolders;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.history.Results;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.rows.Row;
import tidemark.rows.Schema;
import tidemark.rows.Type;

/** The rules under {@code compare}, and nested columns, on made-up tables. */
class RulesTest {
    private static final Schema COLUMNS = Schema.of("id int, users bigint, brands array<string>, at string");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            tolerance: {users: 5%};  100; 95;  true
            tolerance: {users: 5%};  100; 94;  false
            tolerance: {users: 2};   -1;  1;   true
            tolerance: {users: 2};   0;   3;   false
            tolerance: {users: 2};   0;   ;    false
            tolerance: {id: 2};      0;   1;   false
            ignore: USERS;           0;   ;    true
            """)
    void aRuleExcusesItsOwnColumnUpToItsLimit(String rule, Long one, Long other, boolean agrees) throws IOException {
        Verdict verdict = judge(
                rule,
                table(COLUMNS, Row.of(1, one, null, "a"), Row.of(7, 5, null, "a")),
                table(COLUMNS, Row.of(1, other, null, "a"), Row.of(7, 5, null, "a")));

        assertThat(verdict.agrees()).isEqualTo(agrees);
        assertThat(verdict.rules()).extracting(RuleUse::cells).containsExactly(agrees ? 1L : 0L);
    }

    @Test
    void anUnorderedArrayStillCountsItsElementsAndDoesNotDecideWhichRowsArePaired() throws IOException {
        History one = table(COLUMNS, Row.of(1, 1, List.of("a", "z"), "x"), Row.of(1, 1, List.of("m"), "y"));

        assertThat(judge(
                        "unordered: brands, ignore: at",
                        one,
                        table(COLUMNS, Row.of(1, 1, List.of("z", "a"), "y"), Row.of(1, 1, List.of("m"), "y"))))
                .matches(Verdict::agrees)
                .extracting(Verdict::rules)
                .isEqualTo(List.of(new RuleUse("ignore", "at", "", 1), new RuleUse("unordered", "brands", "", 1)));
        assertThat(judge(
                                "unordered: brands, ignore: at",
                                one,
                                table(
                                        COLUMNS,
                                        Row.of(1, 1, List.of("z", "a", "a"), "x"),
                                        Row.of(1, 1, List.of("m"), "y")))
                        .agrees())
                .isFalse();
    }

    @Test
    void anIgnoredColumnMayBeMissingAndARowMayNot() throws IOException {
        History one = table(Schema.of("id int, at string"), Row.of(1, "x"), Row.of(1, "y"));

        assertThat(judge("ignore: at", one, table(Schema.of("id int"), Row.of(1), Row.of(1)))
                        .agrees())
                .isTrue();
        assertThat(judge("ignore: at", one, table(Schema.of("id int"), Row.of(1)))
                        .agrees())
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"5, true", "6, false"})
    void aNestedColumnMatchesByItsPath(long start, boolean agrees) throws IOException {
        Schema nested = new Schema(List.of(new Schema.Column("window", Type.named("row<start bigint>"))));

        assertThat(judge(
                                "",
                                table(nested, Row.of(Map.of("start", 5L))),
                                table(Schema.of("window_start int"), Row.of(start)))
                        .agrees())
                .isEqualTo(agrees);
    }

    private Verdict judge(String rules, History spark, History flink) throws IOException {
        Job job = JobFolders.read(JobFolders.write(
                        folder,
                        "job.yaml",
                        "inputs: {e: {path: e, stream: true}}\ncompare: {" + rules + "}",
                        "spark.py",
                        "",
                        "flink.sql",
                        "CREATE TABLE e"))
                .job();
        Map<Side, Results> sides = new LinkedHashMap<>();
        sides.put(job.sides().get(0), new Results(spark));
        sides.put(job.sides().get(1), new Results(flink));
        return Verdict.of(job, sides, Map.of(), Terms.of(job, List.of()));
    }

    private static History table(Schema schema, Row... rows) {
        return new History(
                schema,
                List.of(),
                Stream.of(rows).map(row -> new Change(0, true, row)).toList());
    }
}
