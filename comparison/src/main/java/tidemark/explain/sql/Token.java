package tidemark.explain.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tidemark.job.Side;
import tidemark.usercode.Statement;

/**
 * A word, a literal or a sign; or all from a bracket or a {@code CASE} to its end.
 *
 * @param word in lower case and without backquotes, unless it is a text literal
 */
record Token(String word, int start, int end, List<Token> inner) {
    private static final Map<String, String> CLOSING = Map.of("(", ")", "[", "]", "case", "end");

    static List<Token> of(String text, int start, int end, Side.Engine engine) {
        Matcher tokens = Pattern.compile(
                        "(?s)(?<skipped>/\\*.*?\\*/|" + Statement.COMMENT + ")|(?<literal>" + Statement.quotes(engine)
                                + ")|`[^`]*+`|\\d*\\.?\\d+(?:[eE][+-]?\\d+)?\\w*|[\\p{L}\\w$]+|<=>|[<>!=]=|<>|\\|\\||[-=]>|\\S")
                .matcher(text)
                .region(start, end);
        List<Token> all = new ArrayList<>();
        until("", tokens, all, end);
        return all;
    }

    /** Gives the offset after the closing token. */
    private static int until(String closing, Matcher tokens, List<Token> found, int last) {
        while (tokens.find()) {
            String word = tokens.group("literal") != null
                    ? tokens.group()
                    : tokens.group().toLowerCase(Locale.ROOT);
            if (word.equals(closing)) {
                return tokens.end();
            }
            if (tokens.group("skipped") == null) {
                int start = tokens.start();
                List<Token> inner = new ArrayList<>();
                int end = CLOSING.containsKey(word) ? until(CLOSING.get(word), tokens, inner, last) : tokens.end();
                found.add(new Token(word.startsWith("`") ? word.replace("`", "") : word, start, end, inner));
            }
        }
        return last;
    }

    /** The stretches between the separators, empty ones included. */
    static List<List<Token>> split(List<Token> tokens, String... separators) {
        List<List<Token>> parts = new ArrayList<>(List.of(new ArrayList<>()));
        for (Token token : tokens) {
            if (token.is(separators)) {
                parts.add(new ArrayList<>());
            } else {
                parts.get(parts.size() - 1).add(token);
            }
        }
        return parts;
    }

    boolean is(String... words) {
        return List.of(words).contains(word);
    }

    boolean isName() {
        return word.matches("[\\p{L}_][\\p{L}\\w$ ]*") && !is("case");
    }

    boolean isQuery() {
        return is("(") && !inner.isEmpty() && inner.get(0).is("select", "with");
    }

    /** The same for any spacing and letter case. */
    @Override
    public String toString() {
        return word
                + inner.stream().map(Token::toString).collect(Collectors.joining(" "))
                + CLOSING.getOrDefault(word, "");
    }
}
