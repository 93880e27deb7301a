package tidemark.usercode;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tidemark.job.Side;
import tidemark.job.Source;

/**
 * One statement of a script. Only an engine parses it.
 *
 * @param text from its first word on, without its semicolon
 */
public record Statement(int line, String text) {
    public static final String COMMENT = "--[^\\n]*+|/\\*(?!\\+).*?\\*/";
    private static final String FLINK_QUOTES = "'[^']*+'|\"[^\"]*+\"";
    private static final String SPARK_QUOTES = "\\b[rR]'[^']*+'|'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"";

    public interface Action<T> {
        T run(String sql) throws Exception;
    }

    /** Cuts a script at each semicolon that is in no comment and no quotes. There is at least one statement. */
    public static List<Statement> split(Source script, Side.Engine engine) {
        Matcher token = Pattern.compile("(?s)(?<comment>" + COMMENT + ")|" + quotes(engine) + "|`[^`]*+`|\\S")
                .matcher(script.text());
        List<Statement> statements = new ArrayList<>();
        int start = -1;
        int end = 0;
        for (boolean more = true; more; ) {
            more = token.find();
            if (!more || token.group().equals(";")) {
                if (start >= 0) {
                    statements.add(
                            new Statement(script.lineAt(start), script.text().substring(start, end)));
                }
                start = -1;
            } else if (token.group("comment") == null) {
                start = start < 0 ? token.start() : start;
                end = token.end();
            }
        }
        if (statements.isEmpty()) {
            throw new Mistake(1, "it holds no query");
        }
        return statements;
    }

    /** The pattern of an engine's text literals. */
    public static String quotes(Side.Engine engine) {
        return engine == Side.Engine.SPARK ? SPARK_QUOTES : FLINK_QUOTES;
    }

    /** Its text without comments, and with nothing between its quotes. Hints stay. */
    public String words() {
        return text.replaceAll("(?s)" + COMMENT + "|" + FLINK_QUOTES + "|`[^`]*+`", " ");
    }

    /** Gives an engine the statement on its own line, so that the engine counts lines as the file does. */
    public <T> T run(Action<T> action) {
        try {
            return action.run("\n".repeat(line - 1) + text);
        } catch (Exception failure) {
            throw Mistake.in(this, failure);
        }
    }
}
