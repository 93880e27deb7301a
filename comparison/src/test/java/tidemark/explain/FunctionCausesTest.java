package tidemark.explain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.explain.sql.SqlExpression;
import tidemark.io.Csv;

/** Which call is blamed, and which is not, on the real engines. */
class FunctionCausesTest {
    private static final String RECORDS = """
            {"id": 1, "i": 6, "j": 2, "s": "Ab", "ts": "2024-01-15T08:00:10Z"}
            {"id": 2, "i": 7, "j": 2, "s": "a,b", "ts": "2024-01-15T08:00:20Z"}
            {"id": 3, "i": 8, "j": 0, "s": "Cd", "ts": "2024-01-15T08:00:30Z"}
            """;

    @TempDir
    Path folder;

    private String compare(int status, String spark, String flink) throws IOException {
        JobFolders.write(folder, "job.yaml", """
                inputs:
                  records: {path: records.jsonl, columns: {id: int, i: int, j: int, s: string, ts: timestamp}, time: ts, watermark: 1m}
                key: [id]
                """, "records.jsonl", RECORDS, "spark.sql", spark, "flink.sql", flink);
        Cli.Ended ended =
                Cli.run("compare", folder, "--out", folder.resolve("out")).expect(status);
        return ended.out() + ended.err();
    }

    private List<String> causes() throws IOException {
        return CausesTest.causes(folder.resolve("out"));
    }

    @Test
    void theCallIsNamedWithItsRecordAndAMendThatWasTried() throws IOException {
        String sql =
                "SELECT id, upper(s) AS loud, abs(i) AS size_,\nCASE WHEN j <> 0 THEN round(i / j, 1) END AS ratio FROM records";

        assertThat(compare(1, sql, sql))
                .containsSubsequence(
                        "cause: i / j gives 3.5 on spark and 3 on flink. It goes into the column ratio.",
                        "--> ",
                        "flink.sql:2",
                        "That is for i = 7, j = 2, from records.jsonl:2.",
                        "help: in flink.sql, write CAST(i AS DOUBLE) / j",
                        "With that, the sides agree.");
        assertThat(causes()).containsExactly("function / flink ratio [records.jsonl:2]");
        assertThat(folder.resolve("out/junit.xml")).content(UTF_8).contains("cause: i / j gives");
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '"', textBlock = """
            CREATE TEMPORARY VIEW v AS SELECT id, initcap(s) AS name FROM records; SELECT id, name AS shown FROM v # function initcap flink shown [records.jsonl:2]
            WITH v AS (SELECT id, i / j AS half FROM records WHERE j > 0) SELECT id, half + 1 AS more FROM v      # function / flink more [records.jsonl:2]
            SELECT id FROM records WHERE j > 0 AND i / j > 3                                                     # function / flink - [records.jsonl:2]
            SELECT id, upper(initcap(s)) || cast(i > 6 AS STRING) AS v FROM records                              # function cast flink v [records.jsonl:1]
            SELECT id, cast(i AS VARCHAR(1)) AS same, unhex(cast(i AS STRING)) AS v FROM records WHERE id = 2 # function unhex flink v [records.jsonl:2]
            """)
    void itIsFollowedThroughViewsAndFiltersAndNeedsNoEntryInTheTable(String sql, String cause) throws IOException {
        compare(1, sql, sql);

        assertThat(causes()).containsExactly(cause);
    }

    @Tag("slow")
    @Test
    void aCallThatDiffersOnlyOnRecordsThatAreFilteredOutIsNotBlamed() throws IOException {
        assertThat(compare(
                        1,
                        "SELECT id, i / j + 1 AS v FROM records WHERE id = 1",
                        "SELECT id, i / j + 2 AS v FROM records WHERE id = 1"))
                .contains("i / j + 1 gives 4.0 on spark, and i / j + 2 gives 5 on flink");
        assertThat(causes()).containsExactly("function + flink v [records.jsonl:1]");
    }

    @Tag("slow")
    @Test
    void withNoCauseItSaysWhatWasRuledOut() throws IOException {
        assertThat(compare(
                        1,
                        "SELECT id FROM records WHERE abs(i) > 0",
                        "SELECT id FROM records WHERE abs(i) > 0 UNION ALL SELECT id FROM records"))
                .containsSubsequence("No cause was shown", "Not abs", "Not the watermarks", "No late record");
        assertThat(causes()).isEmpty();
    }

    @Tag("slow")
    @Test
    void theCallThatKillsASideIsNamed() throws IOException {
        String sql = "SELECT id, i * 2 AS twice, i * 300000000 AS v FROM records";

        assertThat(compare(2, sql, sql))
                .contains(
                        "cause: i * 300000000 kills spark on records.jsonl:3.",
                        "write CAST(i AS BIGINT) * 300000000",
                        "With that, the sides agree.");
        assertThat(causes()).containsExactly("function * spark v [records.jsonl:3]");
    }

    static Stream<Arguments> sharedExpressions() throws IOException {
        return Csv.read(
                Files.newBufferedReader(Fixtures.shared("expressions/differ.csv")),
                List.of("expression"),
                cells -> Arguments.of(cells.get(0), cells.get(1).equals("fails")))
                .stream();
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("sharedExpressions")
    void eachKnownExpressionIsNamedAmongHarmlessColumnsAndItsMendAgrees(String expression, boolean fails)
            throws IOException {
        boolean aggregates = SqlExpression.parse(expression).hasAggregate();
        String sql = "SELECT " + (aggregates ? "count(*) AS n, max(j) AS most" : "id, upper(s) AS loud, j + 1 AS next_")
                + ", " + expression + " AS v FROM records";
        JobFolders.write(
                folder,
                "job.yaml",
                """
                inputs:
                  records: {path: records.jsonl, stream: true, columns: {id: int, i: int, j: int, d: double, m: "decimal(10,2)", s: string, t: timestamp, ts: timestamp}, time: ts, watermark: 1m}
                mode: %s
                """.formatted(aggregates ? "complete" : "append"),
                "spark.sql",
                sql,
                "flink.sql",
                sql,
                "records.jsonl",
                Files.readString(Fixtures.shared("expressions/records.jsonl"))
                        .replace("{", "{\"ts\":\"2024-01-15T08:00:00Z\","));
        Cli.Ended ended =
                Cli.run("compare", folder, "--out", folder.resolve("out")).expect(fails ? 2 : 1);

        JsonNode causes = Fixtures.summary(folder.resolve("out")).path("causes");
        assertThat(causes).as(ended.toString()).hasSize(1);
        assertThat(SqlExpression.parse(expression).parts().map(SqlExpression::name))
                .contains(causes.at("/0/name").asText());
        assertThat(causes.at("/0/column").asText()).isEqualTo("v");
        assertThat(causes.at("/0/lines")).as(ended.toString()).isNotEmpty();
        assertThat(ended.out() + ended.err()).contains("With that, the sides agree.");
    }

    @Tag("slow")
    @Test
    void aHuntFindsACallThatDiffersOnlyOnAZeroOrANull() throws IOException {
        for (String call : List.of("ln(i)", "greatest(i, id)")) {
            String sql = "SELECT id, " + call + " AS v FROM records";
            compare(0, sql, sql);

            assertThat(Cli.run("hunt", folder, "--runs", 20, "--out", folder.resolve("hunt"))
                            .expect(1)
                            .out())
                    .contains("cause: " + call + " gives");
        }
    }
}
