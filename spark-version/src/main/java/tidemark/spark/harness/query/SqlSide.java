package tidemark.spark.harness.query;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ParsedStatement;
import tidemark.errors.Refusal;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.job.Source;
import tidemark.spark.harness.SparkJob;
import tidemark.spark.harness.SparkSessions;
import tidemark.usercode.Statement;

/** A user's Spark script: views, functions and settings, and then the query. */
public final class SqlSide implements SparkJob.Query {

    @Override
    public Dataset<Row> define(Inputs inputs, Job job) {
        Source source = job.source(inputs.task().side());
        SparkSession spark = inputs.lines().sparkSession();
        Tables tables = Tables.of(inputs, job);
        tables.byName().forEach((name, table) -> table.createOrReplaceTempView(name));
        List<Statement> script = Statement.split(source, Side.Engine.SPARK);
        for (Statement statement : script.subList(0, script.size() - 1)) {
            statement.run(sql -> {
                parse(spark, sql);
                new Declarations(spark, inputs.notTried()).apply(sql);
                job.requireZone(spark.conf().get(SparkSessions.ZONE));
                return sql;
            });
        }
        Dataset<Row> output = script.get(script.size() - 1).run(sql -> {
            if (parse(spark, sql).exists(node -> node instanceof Command || node instanceof ParsedStatement)) {
                throw new Refusal("its last statement must be the query: a SELECT");
            }
            return spark.sql(sql);
        });
        return tables.checked(output, source);
    }

    private static LogicalPlan parse(SparkSession spark, String sql)
            throws org.apache.spark.sql.catalyst.parser.ParseException {
        return spark.sessionState().sqlParser().parsePlan(sql);
    }
}
