package tidemark.result;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.format.Csv;
import tidemark.format.Times;
import tidemark.schedule.Step;

/**
 * What a side did in one step.
 *
 * @param watermark on the batch clock, the one on which the step closes windows; on the event clock, the last one
 * @param droppedRows Spark's {@code numRowsDroppedByWatermark}, which counts groups rather than lines
 * @param stateRows Spark's {@code numRowsTotal}
 */
public record StepRow(
        Step step,
        long read,
        @Nullable Long watermark,
        @Nullable Long droppedRows,
        @Nullable Long stateRows) {
    public static final List<String> COLUMNS =
            List.of("step", "batch", "read", "watermark", "dropped_rows", "state_rows");

    public static StepRow parse(List<String> cells) {
        return new StepRow(
                new Step(Integer.parseInt(cells.get(0)), Csv.optional(cells.get(1), Integer::valueOf)),
                Long.parseLong(cells.get(2)),
                Csv.optional(cells.get(3), Times::parseIso),
                Csv.optional(cells.get(4), Long::valueOf),
                Csv.optional(cells.get(5), Long::valueOf));
    }

    public List<String> cells() {
        return List.of(
                Integer.toString(step.number()),
                Csv.cell(step.batch()),
                Long.toString(read),
                watermark == null ? "" : Times.iso(watermark),
                Csv.cell(droppedRows),
                Csv.cell(stateRows));
    }
}
