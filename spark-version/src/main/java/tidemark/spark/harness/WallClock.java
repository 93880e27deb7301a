package tidemark.spark.harness;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CurrentDate;
import org.apache.spark.sql.catalyst.expressions.CurrentTimestampLike;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LocalTimestamp;
import org.apache.spark.sql.catalyst.expressions.PreciseTimestampConversion;
import org.apache.spark.sql.catalyst.plans.logical.EventTimeWatermark;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.history.NotTried;
import tidemark.side.Notes;

/** A replay takes seconds, so it cannot show what hours would do. What waits for the wall clock is refused. */
final class WallClock {
    private static final String WHY = ", and a replay of a few seconds cannot show what hours would do. Use event time";

    private WallClock() {}

    static void check(LogicalPlan query, Notes notes) {
        Set<ExprId> timesOfArrival = new HashSet<>();
        Predicate<Expression> readsIt = whole -> Plans.parts(whole)
                .anyMatch(part ->
                        isCall(part) || (part instanceof Attribute column && timesOfArrival.contains(column.exprId())));
        for (LogicalPlan node : Plans.nodes(query)) {
            if (node.productIterator().exists(WallClock::isProcessingTime)) {
                throw new Refusal("its " + node.nodeName() + " runs on processing time" + WHY);
            }
            Plans.expressions(node).filter(readsIt).forEach(part -> {
                // Every kind of window is analysed into this conversion of its time.
                if (part instanceof PreciseTimestampConversion || node instanceof EventTimeWatermark) {
                    throw new Refusal("its window or watermark is on processing time (current_timestamp)" + WHY);
                }
                if (part instanceof Alias column) {
                    timesOfArrival.add(column.exprId());
                } else if (isCall(part)) {
                    notes.add(new NotTried(NotTried.Kind.WALL_CLOCK, part.prettyName()));
                }
            });
        }
    }

    /** A time mode or a timeout. Each is an object of Scala's, and Spark 3.5 lacks the first. */
    private static boolean isProcessingTime(@Nullable Object setting) {
        return setting != null && setting.getClass().getName().matches(".*\\.ProcessingTime(Timeout)?\\$");
    }

    private static boolean isCall(Expression part) {
        return part instanceof CurrentTimestampLike || part instanceof CurrentDate || part instanceof LocalTimestamp;
    }
}
