package tidemark.spark.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.EventTimeWatermark;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import scala.Function$;
import scala.Option;

/** Looks through Spark's plans and expressions, which are Scala's trees. */
public final class Plans {
    private Plans() {}

    /** Each node after those below it. */
    public static List<LogicalPlan> nodes(LogicalPlan plan) {
        List<LogicalPlan> nodes = new ArrayList<>();
        Stream.concat(list(plan.children()).stream(), list(plan.subqueries()).stream())
                .forEach(below -> nodes.addAll(nodes(below)));
        nodes.add(plan);
        return nodes;
    }

    /** A node's expressions with all their parts, each after its own. */
    static Stream<Expression> expressions(LogicalPlan node) {
        return list(node.expressions()).stream().flatMap(Plans::parts);
    }

    static Stream<Expression> parts(Expression whole) {
        return Stream.concat(list(whole.children()).stream().flatMap(Plans::parts), Stream.of(whole));
    }

    @SuppressWarnings("deprecation") // Scala 2.12 has no other converters.
    public static <T> List<T> list(scala.collection.Seq<T> items) {
        return scala.collection.JavaConverters.seqAsJavaList(items);
    }

    @SuppressWarnings("deprecation")
    public static <K, V> Map<K, V> map(scala.collection.Map<K, V> entries) {
        return scala.collection.JavaConverters.mapAsJavaMap(entries);
    }

    @SuppressWarnings("deprecation")
    public static <T> scala.collection.immutable.Seq<T> seq(List<T> items) {
        return scala.collection.JavaConverters.asScalaBuffer(items).toList();
    }

    /** An object that the copies of one {@code withWatermark} share with no other. Spark 3.5 gives them no id. */
    public static Object identity(EventTimeWatermark watermark) {
        return watermark.delay();
    }

    /** The same query, with each node changed after those below it. */
    static Dataset<Row> replace(Dataset<Row> query, UnaryOperator<LogicalPlan> change) {
        return rows(
                query.sparkSession(),
                query.queryExecution()
                        .analyzed()
                        .transformUp(Function$.MODULE$.unlift(node -> Option.apply(change.apply(node)))));
    }

    static Dataset<Row> rows(SparkSession spark, LogicalPlan plan) {
        return org.apache.spark.sql.classic.Dataset.ofRows((org.apache.spark.sql.classic.SparkSession) spark, plan);
    }
}
