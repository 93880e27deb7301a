package tidemark.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.explain.sql.Script;
import tidemark.explain.sql.SqlExpression;
import tidemark.job.Side;
import tidemark.job.Source;

class ScriptTest {
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '"', textBlock = """
            SELECT a + b * -2 AS v FROM t                                     # b * -2; a + b * -2
            SELECT (a + b) * c AS v FROM t                                       # a + b; (a + b) * c
            SELECT sum(x) FILTER (WHERE y > 0) AS v, max(z) AS other FROM t   # sum(x) FILTER (WHERE y > 0)
            SELECT split(s, ',')[1] AS v FROM t /* upper(s) */                # split(s, ','); split(s, ',')[1]
            SELECT a BETWEEN 1 AND f(b) AND c AS v FROM t                     # f(b); a BETWEEN 1 AND f(b); a BETWEEN 1 AND f(b) AND c
            SELECT w AS v FROM (SELECT f(a) AS w, g(a) AS unused FROM t)      # f(a)
            SELECT window.start AS w, avg(a) AS v FROM t GROUP BY window(ts, '1 minute') # avg(a)
            SELECT a IS DISTINCT FROM b AS v FROM t                           # a IS DISTINCT FROM b
            SELECT transform(a, x -> x + 1) AS v FROM t                       # transform(a, x -> x + 1)
            """)
    void theCallsBehindAColumnAreFoundInnermostFirst(String sql, String calls) {
        Script script = Script.of(new Source("spark.sql", sql, List.of()), Side.Engine.SPARK, "");

        assertThat(script.behind(List.of("w", "v", "other", "unused"), "v"::equals, false))
                .map(call -> call.expression().text())
                .containsExactly(calls.split("; ", -1));
    }

    /** Whatever a user has written, the search for a cause must not end the run. */
    @Test
    void noTextMakesItFail() {
        List<String> words = List.of(
                "select",
                "from",
                "where",
                "group",
                "by",
                "with",
                "as",
                "(",
                ")",
                "[",
                "]",
                ",",
                ";",
                "case",
                "when",
                "then",
                "end",
                "not",
                "and",
                "or",
                "-",
                "*",
                "=",
                "in",
                "between",
                "f",
                "if",
                "cast",
                "extract",
                "a",
                ".",
                "'x'",
                "'",
                "1",
                "on",
                "conflict",
                "insert");
        Random random = new Random(1);
        for (int run = 0; run < 5_000; run++) {
            String sql = Stream.generate(() -> words.get(random.nextInt(words.size())))
                    .limit(random.nextInt(12))
                    .collect(Collectors.joining(" ", "select ", " from t"));

            assertThatCode(() -> Script.of(new Source("flink.sql", sql, List.of()), Side.Engine.FLINK, "")
                            .all()
                            .forEach(call -> {
                                call.guarded();
                                call.inputs()
                                        .forEach(input ->
                                                SqlExpression.parse(input).key());
                            }))
                    .as(sql)
                    .doesNotThrowAnyException();
        }
    }
}
