package tidemark.explain.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Takes an expression apart at its loosest operator. It never fails: what it does not know stays whole. */
record ExpressionParser(String script) {
    private static final String[] COMPARISONS = {
        "=", "==", "<>", "!=", "<", ">", "<=", ">=", "<=>", "like", "rlike", "similar", "in", "is", "between"
    };
    private static final List<String[]> ARITHMETIC =
            List.of(new String[] {"||"}, new String[] {"+", "-"}, new String[] {"*", "/", "%", "div"});

    /** Between the operands of a comparison, or the arguments of a call. */
    private static final Pattern SEPARATOR =
            Pattern.compile(",|from|for|placing|both|leading|trailing|distinct|when|then|else");

    private static final Pattern UNIT =
            Pattern.compile("year|quarter|month|week|day|dow|doy|hour|minute|(milli|micro)?second|epoch");
    private static final Pattern CONSTANT = Pattern.compile("null|true|false|current_\\w+|localtime\\w*");

    SqlExpression parse(List<Token> tokens) {
        if (tokens.stream().anyMatch(token -> token.is("->", "over"))) {
            return whole(tokens);
        }
        int at = lastOperator(tokens, "or");
        at = at > 0 ? at : lastAnd(tokens);
        if (at > 0) {
            return binary(tokens, at);
        }
        if (tokens.size() > 1 && tokens.get(0).is("not")) {
            return binary(tokens, 0);
        }
        at = lastOperator(tokens, COMPARISONS);
        if (at > 0) {
            return call(
                    tokens.get(at).word(),
                    tokens,
                    "",
                    tokens,
                    "",
                    token -> token.is(COMPARISONS) || token.is("not", "and", "escape", "distinct", "from", "to"));
        }
        for (String[] signs : ARITHMETIC) {
            at = lastOperator(tokens, signs);
            if (at > 0) {
                return binary(tokens, at);
            }
        }
        return tokens.size() > 1
                        && tokens.get(0).is("-", "+")
                        && !tokens.get(1).word().matches("[\\d.].*")
                ? binary(tokens, 0)
                : operand(tokens);
    }

    /** One that stands between two operands, and so is no sign of a number. */
    private static int lastOperator(List<Token> tokens, String... operators) {
        return IntStream.range(1, tokens.size() - 1)
                .filter(at -> tokens.get(at).is(operators)
                        && !tokens.get(at - 1).word().matches("[-+*/%.]|interval"))
                .max()
                .orElse(0);
    }

    /** The first after a {@code BETWEEN} belongs to that. */
    private static int lastAnd(List<Token> tokens) {
        int last = 0;
        boolean between = false;
        for (int at = 0; at < tokens.size() - 1; at++) {
            last = tokens.get(at).is("and") && !between ? at : last;
            between =
                    tokens.get(at).is("between") || (between && !tokens.get(at).is("and"));
        }
        return last;
    }

    private SqlExpression binary(List<Token> tokens, int at) {
        return call(tokens.get(at).word(), tokens, "", tokens, "", tokens.get(at)::equals);
    }

    private SqlExpression operand(List<Token> tokens) {
        Token first = tokens.get(0);
        Token last = tokens.get(tokens.size() - 1);
        Predicate<Token> separates = token -> SEPARATOR.matcher(token.word()).matches();
        if (tokens.size() == 1 && first.is("case")) {
            return call("case", tokens, "case ", first.inner(), "end", separates);
        }
        if (tokens.size() == 1
                && first.is("(")
                && !first.isQuery()
                && !first.inner().isEmpty()) {
            return Token.split(first.inner(), ",").size() == 1 ? parse(first.inner()) : whole(tokens);
        }
        if (tokens.size() > 1
                && last.is("[")
                && !last.inner().isEmpty()
                && !tokens.get(tokens.size() - 2).is("array", "map")) {
            return new SqlExpression(
                    SqlExpression.Kind.CALL,
                    "[]",
                    SqlExpression.ARGUMENT + "[" + SqlExpression.ARGUMENT + "]",
                    List.of(parse(tokens.subList(0, tokens.size() - 1)), parse(last.inner())),
                    script,
                    first.start(),
                    last.end());
        }
        if (tokens.size() > 1
                && first.isName()
                && tokens.get(1).is("(", "[")
                && !tokens.get(1).isQuery()) {
            return function(tokens, separates.or(token -> token.is("in") && first.is("position")));
        }
        boolean named = IntStream.range(0, tokens.size())
                .allMatch(at ->
                        at % 2 == 0 ? tokens.get(at).isName() : tokens.get(at).is("."));
        return named && last.isName() && !CONSTANT.matcher(first.word()).matches()
                ? leaf(SqlExpression.Kind.COLUMN, tokens)
                : whole(tokens);
    }

    /** A type, a unit of time and what follows the brackets are part of its shape. */
    private SqlExpression function(List<Token> tokens, Predicate<Token> separates) {
        String name = tokens.get(0).word();
        List<Token> inner = tokens.get(1).inner();
        int type = IntStream.range(0, inner.size())
                .filter(at -> inner.get(at).is("as", "to"))
                .findFirst()
                .orElse(inner.size());
        boolean hasUnit = name.matches("extract|timestamp(add|diff)|date(add|diff)")
                && type > 0
                && UNIT.matcher(inner.get(0).word()).matches();
        return call(
                name,
                tokens,
                name + "(" + (hasUnit ? inner.get(0) + " " : ""),
                inner.subList(hasUnit ? 1 : 0, type),
                words(inner.subList(type, inner.size())) + ")" + words(tokens.subList(2, tokens.size())),
                separates);
    }

    private SqlExpression call(
            String name,
            List<Token> all,
            String opening,
            List<Token> inner,
            String closing,
            Predicate<Token> separates) {
        StringBuilder shape = new StringBuilder(opening);
        List<SqlExpression> arguments = new ArrayList<>();
        int from = 0;
        for (int at = 0; at <= inner.size(); at++) {
            if (at == inner.size() || separates.test(inner.get(at))) {
                if (at > from) {
                    arguments.add(parse(inner.subList(from, at)));
                    shape.append(SqlExpression.ARGUMENT).append(' ');
                }
                shape.append(at == inner.size() ? closing : inner.get(at) + " ");
                from = at + 1;
            }
        }
        return new SqlExpression(
                SqlExpression.Kind.CALL,
                name,
                shape.toString(),
                arguments,
                script,
                all.get(0).start(),
                all.get(all.size() - 1).end());
    }

    private SqlExpression whole(List<Token> tokens) {
        return leaf(SqlExpression.Kind.OTHER, tokens);
    }

    private SqlExpression leaf(SqlExpression.Kind kind, List<Token> tokens) {
        Token last = tokens.get(tokens.size() - 1);
        return new SqlExpression(
                kind,
                last.word(),
                words(tokens),
                List.of(),
                script,
                tokens.get(0).start(),
                last.end());
    }

    private static String words(List<Token> tokens) {
        return tokens.stream().map(Token::toString).collect(Collectors.joining(" "));
    }
}
