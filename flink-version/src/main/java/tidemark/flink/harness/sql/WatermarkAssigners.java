package tidemark.flink.harness.sql;

import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.eventtime.TimestampAssignerSupplier;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.generated.GeneratedWatermarkGenerator;
import org.apache.flink.table.runtime.generated.GeneratedWatermarkGeneratorSupplier;
import org.apache.flink.table.runtime.operators.wmassigners.WatermarkAssignerOperatorFactory;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.RowType;
import tidemark.errors.Refusal;
import tidemark.program.PrivateFields;

/** Where no source takes a declared watermark, the planner adds an operator that emits it on a timer. A clock takes its place. */
public final class WatermarkAssigners {
    private WatermarkAssigners() {}

    public static void replaceIn(DataStream<?> output, Feeds feeds) throws IllegalAccessException {
        for (Transformation<?> stage : output.getTransformation().getTransitivePredecessors()) {
            if (stage instanceof OneInputTransformation<?, ?> operator
                    && operator.getOperatorFactory() instanceof WatermarkAssignerOperatorFactory assigner) {
                int place = PrivateFields.read(assigner, "rowtimeFieldIndex");
                RowType row = ((InternalTypeInfo<?>) stage.getOutputType()).toRowType();
                feeds.clock()
                        .replace(
                                operator,
                                WatermarkClause.eventTime(
                                        new Declared(
                                                PrivateFields.read(assigner, "generatedWatermarkGenerator"), place),
                                        row.getFields().get(place),
                                        stage.getDescription(),
                                        feeds.task().job().zone()));
            }
        }
    }

    /** The planner's own code for the clause, on rows that have their event time at this place. */
    private record Declared(GeneratedWatermarkGenerator generated, int place) implements WatermarkStrategy<RowData> {
        @Override
        public TimestampAssigner<RowData> createTimestampAssigner(TimestampAssignerSupplier.Context context) {
            return (row, earlier) -> {
                if (row.isNullAt(place)) {
                    throw new Refusal(WatermarkClause.NULL_TIME);
                }
                return row.getTimestamp(place, 3).getMillisecond();
            };
        }

        @Override
        public WatermarkGenerator<RowData> createWatermarkGenerator(WatermarkGeneratorSupplier.Context context) {
            return new GeneratedWatermarkGeneratorSupplier(generated, null).createWatermarkGenerator(context);
        }
    }
}
