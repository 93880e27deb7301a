package tidemark.usercode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import tidemark.job.Side;
import tidemark.job.Source;

class StatementTest {
    @Test
    void aSemicolonInACommentOrInQuotesEndsNothing() {
        String script = """
                -- first; and only
                SET 'a;b' = 'it''s;';
                /* two;
                   lines */ SELECT `x;y`, /*+ HINT(a) */ 1 -- last;
                FROM t;;
                -- the end
                """;

        assertThat(split(script, Side.Engine.FLINK))
                .containsExactly(
                        new Statement(2, "SET 'a;b' = 'it''s;'"),
                        new Statement(4, "SELECT `x;y`, /*+ HINT(a) */ 1 -- last;\nFROM t"));
    }

    @Test
    void aBackslashEscapesOnSparkOnly() {
        assertThat(split("SELECT '\\'; SELECT ''", Side.Engine.FLINK)).hasSize(2);
        assertThat(split("SELECT '\\'; SELECT '", Side.Engine.SPARK)).hasSize(1);
    }

    @Test
    void aScriptOfCommentsIsAMistake() {
        assertThatThrownBy(() -> split("-- to do\n", Side.Engine.SPARK)).hasMessage("it holds no query");
    }

    private static List<Statement> split(String text, Side.Engine engine) {
        return Statement.split(new Source("side.sql", text, List.of()), engine);
    }
}
