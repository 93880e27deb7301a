package tidemark.spark.harness;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataTypes;

/** The columns of a query that are what it last grouped by, also inside a JSON text. */
final class GroupingKey {
    private GroupingKey() {}

    /** Empty for a query that aggregates nothing, and an empty list for one that aggregates all its rows into one. */
    static Optional<List<String>> of(LogicalPlan query) {
        Set<ExprId> key = new HashSet<>();
        Map<ExprId, Expression> definitions = new HashMap<>();
        Predicate<Expression> isKey = value -> value.references().nonEmpty()
                && value.references().forall(column -> key.contains(column.exprId()))
                && Plans.parts(value).noneMatch(AggregateExpression.class::isInstance);
        boolean aggregates = false;
        for (LogicalPlan node : Plans.nodes(query)) {
            if (node instanceof Aggregate grouping && node.isStreaming()) {
                aggregates = true;
                key.clear();
                Plans.list(grouping.groupingExpressions())
                        .forEach(value ->
                                Plans.list(value.references().toSeq()).forEach(column -> key.add(column.exprId())));
            }
            for (Expression value : Plans.list(node.expressions())) {
                if (value instanceof Alias column) {
                    definitions.put(column.exprId(), column.child());
                    if (isKey.test(column.child())) {
                        key.add(column.exprId());
                    }
                }
            }
        }
        List<String> names = new ArrayList<>();
        for (Attribute column : Plans.list(query.output())) {
            Optional<CreateNamedStruct> fields =
                    query.output().size() > 1 || !column.dataType().equals(DataTypes.StringType)
                            ? Optional.empty()
                            : struct(column, definitions);
            if (fields.isPresent()) {
                List<Expression> values = Plans.list(fields.get().valExprs());
                IntStream.range(0, values.size())
                        .filter(at -> isKey.test(values.get(at)))
                        .forEach(at -> names.add(fields.get().names().apply(at).toString()));
            } else if (key.contains(column.exprId())) {
                names.add(column.name());
            }
        }
        return aggregates
                ? Optional.of(names.stream()
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .toList())
                : Optional.empty();
    }

    private static Optional<CreateNamedStruct> struct(Expression value, Map<ExprId, Expression> definitions) {
        if (value instanceof CreateNamedStruct fields) {
            return Optional.of(fields);
        }
        Expression below = value instanceof Attribute column
                ? definitions.get(column.exprId())
                : value.children().size() == 1 ? value.children().head() : null;
        return below == null ? Optional.empty() : struct(below, definitions);
    }
}
