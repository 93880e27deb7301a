package tidemark.history;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.rows.Schema;

/**
 * What a side did in one step, apart from its rows.
 *
 * @param watermark on the batch clock, the one on which the step closes windows; on the event clock, the last one
 * @param droppedRows Spark's {@code numRowsDroppedByWatermark}, which counts groups rather than records
 * @param stateRows Spark's {@code numRowsTotal}
 */
public record StepRow(
        Step step,
        long read,
        @Nullable Long watermark,
        @Nullable Long droppedRows,
        @Nullable Long stateRows) {
    private static final Schema COLUMNS =
            Schema.of("step int, batch int, read bigint, watermark timestamp, dropped_rows bigint, state_rows bigint");

    public static Rows toRows(List<StepRow> steps) {
        return new Rows(COLUMNS, steps.stream().map(StepRow::toRow).toList());
    }

    private Row toRow() {
        Instant time = watermark == null ? null : Instant.ofEpochMilli(watermark);
        return Row.of(step.number(), step.batch(), read, time, droppedRows, stateRows);
    }

    public static List<StepRow> read(Path file) throws IOException {
        List<StepRow> steps = new ArrayList<>();
        for (Row row : Rows.read(file, COLUMNS).list()) {
            steps.add(new StepRow(
                    new Step(steps.size(), row.get(1) instanceof Long batch ? batch.intValue() : null),
                    (Long) requireNonNull(row.get(2)),
                    row.get(3) instanceof Instant time ? time.toEpochMilli() : null,
                    (Long) row.get(4),
                    (Long) row.get(5)));
        }
        return steps;
    }
}
