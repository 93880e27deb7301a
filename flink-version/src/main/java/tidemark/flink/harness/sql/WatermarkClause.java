package tidemark.flink.harness.sql;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.eventtime.TimestampAssignerSupplier;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.eventtime.WatermarksWithIdleness;
import org.apache.flink.table.catalog.WatermarkSpec;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.generated.GeneratedWatermarkGeneratorSupplier.DefaultWatermarkGenerator;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import tidemark.errors.Refusal;
import tidemark.flink.harness.clock.EventTime;
import tidemark.flink.harness.clock.NoMetrics;
import tidemark.program.PrivateFields;

/** A table's {@code WATERMARK} clause, as the planner has compiled it. */
record WatermarkClause(DeclaredTable table, WatermarkStrategy<RowData> compiled) {
    static final String NULL_TIME = "its event time is null, on which Flink's watermark for a file source dies";

    /** A delay and then that, as a script or a plan writes it. Such a clause is 1 ms short by itself, as DataStream's watermark is. */
    private static final Pattern ONE_MORE_MILLISECOND =
            Pattern.compile("(?i)INTERVAL[^-]*-\\s*(INTERVAL\\s+'0\\.001'\\s+SECOND|1:INTERVAL)");

    EventTime<RowData> eventTime(ZoneId session) {
        WatermarkSpec clause = table.schema().getWatermarkSpecs().get(0);
        String column = clause.getRowtimeAttribute();
        return eventTime(
                compiled.withTimestampAssigner(new Rowtime(
                        compiled, ClauseTime.of(clause), table.connector().equals("filesystem"))),
                new RowType.RowField(
                        column,
                        table.schema()
                                .getColumn(column)
                                .orElseThrow()
                                .getDataType()
                                .getLogicalType()),
                clause.getWatermarkExpression().asSummaryString(),
                session);
    }

    /** A {@code TIMESTAMP} has no zone, so it and its watermark are the time on the wall. */
    static EventTime<RowData> eventTime(
            WatermarkStrategy<RowData> strategy, RowType.RowField column, String clause, ZoneId session) {
        boolean onTheWall = column.getType().is(LogicalTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE);
        return new EventTime<>(
                strategy,
                column.getName(),
                !ONE_MORE_MILLISECOND.matcher(clause).find(),
                onTheWall ? session : ZoneOffset.UTC);
    }

    /** A typed row has a time, where the script may declare a number. Its clause shows in which unit it takes that. */
    Projection fitted(Projection typed, String time) {
        Instant sample = Instant.parse("2024-01-15T08:00:00Z");
        Projection inSeconds = typed.in(ChronoUnit.SECONDS);
        long read = new Rowtime(
                        compiled,
                        ClauseTime.of(table.schema().getWatermarkSpecs().get(0)),
                        false)
                .createTimestampAssigner(new NoMetrics())
                .extractTimestamp(inSeconds.withOnly(time, sample), 0);
        return Duration.between(sample, Instant.ofEpochMilli(read)).abs().toDays() == 0 ? inSeconds : typed;
    }

    /** @param needed whether Flink would make the watermark in an operator after the source, which dies on a null */
    private record Rowtime(WatermarkStrategy<RowData> compiled, ClauseTime clause, boolean needed)
            implements TimestampAssignerSupplier<RowData> {
        @Override
        public TimestampAssigner<RowData> createTimestampAssigner(Context context) {
            WatermarkGenerator<RowData> generator = compiled.createWatermarkGenerator(new NoMetrics());
            DefaultWatermarkGenerator own = generator instanceof WatermarksWithIdleness
                    ? PrivateFields.read(generator, "watermarks")
                    : (DefaultWatermarkGenerator) generator;
            ToLongFunction<RowData> timeOf = clause.in(own);
            return (row, ofSource) -> {
                long time = timeOf.applyAsLong(row);
                if (needed && time == TimestampAssigner.NO_TIMESTAMP) {
                    throw new Refusal(NULL_TIME);
                }
                return time;
            };
        }
    }
}
