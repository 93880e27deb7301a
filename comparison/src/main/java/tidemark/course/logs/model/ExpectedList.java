package tidemark.course.logs.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.history.History;
import tidemark.job.Mode;
import tidemark.notation.Names;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.verdict.Expected;
import tidemark.verdict.ExpectedRows;

/** The lists that a scenario or {@code --expect-alerts} can pin. */
public enum ExpectedList {
    CLOSED,
    OPEN,
    EMITTED,
    ALERTS,
    /** One row, with one count. */
    LATE;

    public Expected of(LogsSettings job, List<Map<String, @Nullable Object>> rows) {
        return new ExpectedRows(
                Names.of(this), side -> view(job, side), Lists.join(List.of("batch"), LogViews.KEY.names()), rows);
    }

    private Rows view(LogsSettings job, History side) {
        return switch (this) {
            case CLOSED -> side.current().select(LogViews.COUNTS);
            case OPEN -> side.drained().select(LogViews.COUNTS);
            case EMITTED -> side.byBatch(LogViews.COUNTS, job.mode() == Mode.COMPLETE);
            case ALERTS -> LogViews.alerts(side.current(), LogViews.COUNTS);
            case LATE ->
                new Rows(
                        Schema.of("late bigint"),
                        List.of(Row.of(Windows.of(job, side).accounts().late())));
        };
    }
}
