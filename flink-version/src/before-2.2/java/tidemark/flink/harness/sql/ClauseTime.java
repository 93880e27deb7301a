package tidemark.flink.harness.sql;

import java.io.Serializable;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.table.catalog.WatermarkSpec;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.planner.expressions.RexNodeExpression;
import org.apache.flink.table.runtime.generated.GeneratedWatermarkGeneratorSupplier.DefaultWatermarkGenerator;
import org.apache.flink.table.runtime.generated.WatermarkGenerator;
import tidemark.errors.Refusal;
import tidemark.program.PrivateFields;

/** A row's event time. Before Flink 2.2 the source computes only its watermark, to which the clause's delay is added. */
record ClauseTime(long delay) implements Serializable {
    /** A column less some intervals, as the planner or the Table API writes it, with milliseconds. */
    private static final Pattern COLUMN_LESS_DELAY = Pattern.compile(
            "((-|minus)\\()*[^(), ]+(, \\d+(:INTERVAL (DAY|HOUR|MINUTE|SECOND)([A-Z ]|\\(\\d+\\))*)?\\))*");

    private static final Pattern INTERVAL = Pattern.compile(", (\\d+)");

    static ClauseTime of(WatermarkSpec clause) {
        ResolvedExpression written = clause.getWatermarkExpression();
        String plan = written instanceof RexNodeExpression sql
                ? PrivateFields.read(sql, "rexNode").toString()
                : written.asSummaryString();
        String onItsColumn = "(minus\\(|\\()*`?" + Pattern.quote(clause.getRowtimeAttribute()) + "`?([ ,)].*)?";
        if (!COLUMN_LESS_DELAY.matcher(plan).matches()
                || !written.asSummaryString().matches(onItsColumn)) {
            throw new Refusal("before Flink 2.2, a WATERMARK clause can run here only as its column less an interval,"
                    + " and it has " + written.asSummaryString());
        }
        return new ClauseTime(INTERVAL.matcher(plan)
                .results()
                .mapToLong(interval -> Long.parseLong(interval.group(1)))
                .sum());
    }

    ToLongFunction<RowData> in(DefaultWatermarkGenerator compiled) {
        WatermarkGenerator clause = PrivateFields.read(compiled, "innerWatermarkGenerator");
        return row -> {
            try {
                Long watermark = clause.currentWatermark(row);
                return watermark == null ? TimestampAssigner.NO_TIMESTAMP : watermark + delay;
            } catch (Exception failure) {
                throw new IllegalStateException(failure);
            }
        };
    }
}
