package tidemark.explain.sql;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;

/**
 * A call on which a side's rows depend.
 *
 * @param root the whole item or condition that holds it
 * @param guards the conditions under which the query works it out
 * @param column of the output, which it goes into; null if it decides which rows there are
 */
public record Call(
        Select select,
        SqlExpression expression,
        SqlExpression root,
        List<String> guards,
        @Nullable String column) {
    /** Those of an item or a condition, each after its arguments. */
    static List<Call> in(Select select, SqlExpression root, @Nullable String column) {
        SqlExpression where = select.where();
        List<Call> calls = new ArrayList<>();
        new Call(
                        select,
                        root,
                        root,
                        where == null || where.equals(root) ? List.of() : List.of("(" + where.text() + ")"),
                        column)
                .addTo(calls);
        return calls;
    }

    private void addTo(List<Call> calls) {
        for (int at = 0; at < expression.arguments().size(); at++) {
            // An aggregate gets every record of its group, whatever is later asked of the group.
            List<String> own = expression.isAggregate()
                    ? Stream.ofNullable(select.where())
                            .map(where -> "(" + where.text() + ")")
                            .toList()
                    : Lists.join(guards, expression.guard(at).stream().toList());
            new Call(select, expression.arguments().get(at), root, own, column).addTo(calls);
        }
        boolean ofWindow = expression.name().matches("(session_)?window|tumble.*|hop.*|current_watermark");
        if (expression.kind() == SqlExpression.Kind.CALL && !ofWindow) {
            calls.add(this);
        }
    }

    public boolean isOfGroup() {
        return expression.hasAggregate();
    }

    /** The call, or null where the query would not come to it. */
    public String guarded() {
        List<String> own = guards.stream()
                .skip(isOfGroup() && select.where() != null ? 1 : 0)
                .toList();
        return own.isEmpty()
                ? expression.text()
                : "CASE WHEN " + String.join(" AND ", own) + " THEN " + expression.text() + " END";
    }

    /** The columns of the {@code WHERE}, which tell its record from others with the same inputs. */
    public List<String> context() {
        return Stream.ofNullable(select.where())
                .filter(where -> !isOfGroup())
                .flatMap(where -> where.columns().stream())
                .map(SqlExpression::text)
                .toList();
    }

    /** What its value follows from, in SQL: its columns or, under an aggregate, all their values in the group. */
    public List<String> inputs() {
        List<SqlExpression> aggregates =
                expression.parts().filter(SqlExpression::isAggregate).toList();
        Stream<String> columns = expression.columns().stream()
                .sorted(Comparator.comparing(SqlExpression::key))
                .map(column -> aggregates.stream().anyMatch(each -> each.holds(column))
                        ? "array_agg(" + column.text() + ")"
                        : column.text());
        return Stream.concat(columns, aggregates.stream().limit(1).map(any -> "count(*)"))
                .distinct()
                .toList();
    }
}
