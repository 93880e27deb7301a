package tidemark.explain.sql;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tidemark.job.Side;

/**
 * A column, a constant, or a call of a function, a cast or an operator.
 *
 * @param name of the function or the column, or the operator's sign
 * @param shape its words, with a mark in the place of each argument
 * @param script the whole text, in which it lies from start to end
 */
public record SqlExpression(
        Kind kind, String name, String shape, List<SqlExpression> arguments, String script, int start, int end) {
    static final String ARGUMENT = "\0";

    private static final Pattern AGGREGATE = Pattern.compile(
            "count(_if)?|sum|avg|min|max|(stddev|var)(_pop|_samp)?|variance|(first|last|any)(_value)?|listagg"
                    + "|array_agg|collect(_list|_set)?|percentile.*|approx_.*|(min|max)_by|bool_(and|or)");

    public enum Kind {
        COLUMN,
        CALL,
        /** A constant, or what is not taken apart: a subquery, a lambda, a call with {@code OVER}. */
        OTHER
    }

    public static SqlExpression parse(String text) {
        return new ExpressionParser(text).parse(Token.of(text, 0, text.length(), Side.Engine.FLINK));
    }

    public String text() {
        return script.substring(start, end);
    }

    /** It is the same for expressions that differ only in their spacing and letter case. */
    public String key() {
        Iterator<SqlExpression> each = arguments.iterator();
        return Pattern.compile(ARGUMENT)
                .matcher(shape)
                .replaceAll(slot -> each.hasNext()
                        ? Matcher.quoteReplacement("(" + each.next().key() + ")")
                        : "");
    }

    /** Each part after its own parts. */
    public Stream<SqlExpression> parts() {
        return Stream.concat(arguments.stream().flatMap(SqlExpression::parts), Stream.of(this));
    }

    public List<SqlExpression> columns() {
        return parts().filter(part -> part.kind == Kind.COLUMN).toList();
    }

    public boolean isAggregate() {
        return kind == Kind.CALL && AGGREGATE.matcher(name).matches();
    }

    public boolean hasAggregate() {
        return parts().anyMatch(SqlExpression::isAggregate);
    }

    /** Whether it needs brackets as another's operand. */
    public boolean isOperation() {
        return kind == Kind.CALL && !name.equals("[]") && (shape.startsWith(ARGUMENT) || name.matches("not|[-+]"));
    }

    public boolean holds(SqlExpression other) {
        return start <= other.start && other.end <= end && end - start > other.end - other.start;
    }

    /** The condition, in SQL, under which an argument is worked out at all. */
    Optional<String> guard(int place) {
        String first = "(" + arguments.get(0).text() + ")";
        if (place > 0 && name.matches("and|or|if")) {
            return Optional.of(name.equals("or") || place == 2 ? first + " IS NOT TRUE" : first);
        }
        String[] before = shape.split(ARGUMENT, -1);
        IntPredicate isResult = at -> before[at].matches(".*(then|else) ");
        if (!name.equals("case") || !isResult.test(place)) {
            return Optional.empty();
        }
        StringBuilder taken = new StringBuilder(text());
        for (int at = arguments.size() - 1; at >= 0; at--) {
            if (isResult.test(at)) {
                taken.replace(
                        arguments.get(at).start - start, arguments.get(at).end - start, Boolean.toString(at == place));
            }
        }
        return Optional.of(taken.toString());
    }
}
