package tidemark.explain.sql;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.job.Side;

/**
 * One {@code SELECT} of a script.
 *
 * @param before the statements and the {@code WITH} clause that it may need
 * @param list its own columns, as they are written
 * @param groupBy empty if it has none
 * @param conditions what decides which rows there are: its {@code WHERE}, {@code GROUP BY} and {@code HAVING}
 */
public record Select(
        String before,
        String list,
        String from,
        @Nullable SqlExpression where,
        String groupBy,
        List<Item> items,
        List<SqlExpression> conditions) {
    private static final String[] CLAUSES = {
        "select", "from", "where", "group", "having", "window", "order", "limit", "qualify"
    };

    /** Its name is its alias, or that of the column that it is, or else empty. */
    public record Item(String name, SqlExpression expression) {}

    static Optional<Select> of(String script, String before, List<Token> tokens) {
        Map<String, List<Token>> clauses = new HashMap<>();
        List<Token> clause = new ArrayList<>();
        for (int at = 0; at < tokens.size(); at++) {
            if (opensClause(tokens, at)) {
                clause = clauses.computeIfAbsent(tokens.get(at).word(), first -> new ArrayList<>());
            } else if (!clause.isEmpty() || !tokens.get(at).is("by", "distinct", "all")) {
                clause.add(tokens.get(at));
            }
        }
        Function<String, List<Token>> of = name -> clauses.getOrDefault(name, List.of());
        Function<String, String> text = of.andThen(own -> own.isEmpty()
                ? ""
                : script.substring(own.get(0).start(), own.get(own.size() - 1).end()));
        ExpressionParser parser = new ExpressionParser(script);
        Function<String, Stream<List<Token>>> parts =
                of.andThen(own -> Token.split(own, ",").stream().filter(part -> !part.isEmpty()));
        return of.apply("from").isEmpty() || of.apply("select").isEmpty()
                ? Optional.empty()
                : Optional.of(new Select(
                        before,
                        text.apply("select"),
                        text.apply("from"),
                        parts.apply("where").map(parser::parse).findFirst().orElse(null),
                        text.apply("group"),
                        parts.apply("select").map(item -> item(item, parser)).toList(),
                        Stream.of("where", "group", "having")
                                .flatMap(parts)
                                .map(parser::parse)
                                .toList()));
    }

    /** Spark's {@code window(…)} and {@code window.start} open none, nor does {@code IS DISTINCT FROM}. */
    private static boolean opensClause(List<Token> tokens, int at) {
        Token token = tokens.get(at);
        return token.is(CLAUSES)
                && (!token.is("window")
                        || (at + 2 < tokens.size()
                                && tokens.get(at + 2).is("as")
                                && !tokens.get(at + 1).is("(")))
                && (!token.is("group", "order")
                        || (at + 1 < tokens.size() && tokens.get(at + 1).is("by")))
                && (at == 0 || !tokens.get(at - 1).is("distinct", "."));
    }

    private static Item item(List<Token> tokens, ExpressionParser parser) {
        int size = tokens.size();
        Token last = tokens.get(size - 1);
        boolean afterAs = size > 2 && tokens.get(size - 2).is("as");
        if (afterAs || (size > 1 && last.isName() && tokens.get(size - 2).is("(", "[", "case"))) {
            return new Item(last.word(), parser.parse(tokens.subList(0, size - (afterAs ? 2 : 1))));
        }
        SqlExpression whole = parser.parse(tokens);
        return new Item(whole.kind() == SqlExpression.Kind.COLUMN ? whole.name() : "", whole);
    }

    public boolean aggregates() {
        return !groupBy.isEmpty()
                || items.stream().anyMatch(item -> item.expression().hasAggregate());
    }

    public Stream<SqlExpression> expressions() {
        return Stream.concat(items.stream().map(Item::expression), conditions.stream());
    }

    /** A script that gives these columns for each record that comes to the {@code WHERE}. That stays if it is a join's condition. */
    public String forEachRecord(String columns) {
        boolean joinsAll =
                Token.of(from, 0, from.length(), Side.Engine.FLINK).stream().anyMatch(token -> token.is(",", "cross"));
        return selecting(columns, joinsAll);
    }

    private String selecting(String columns, boolean filtered) {
        return before + "SELECT " + columns + "\nFROM " + from
                + (where == null || !filtered ? "" : "\nWHERE " + where.text());
    }

    /** A script that gives them for each group, after its own. */
    public String forEachGroup(String columns) {
        return selecting(list + ", " + columns, true) + (groupBy.isEmpty() ? "" : "\nGROUP BY " + groupBy);
    }
}
