package tidemark.course.logs.report;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tidemark.course.logs.model.LogViews;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.model.WindowRow;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.job.Mode;
import tidemark.job.Side;
import tidemark.report.page.BatchRows;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.storedrun.Outcome;

/** What the sides did at each step, from their histories. */
record PageSteps(LogsReport jobReport, LogsSettings job, Outcome outcome) {
    /** For each step, how many windows a side closed, and how many alerts it raised. */
    record Figures(List<Integer> closed, List<Integer> raised) {}

    /** Outside append mode, a window closes when the side's watermark passes it, and an alert is raised by its first row that is one. */
    Figures figures(Side side) {
        History history = outcome.history(side);
        int steps = history.steps().size();
        List<Integer> closed = new ArrayList<>(Collections.nCopies(steps, 0));
        List<Integer> raised = new ArrayList<>(closed);
        int[] key = history.schema().places(LogViews.KEY.names());
        int alert = history.schema().names().indexOf("alert");
        Set<Row> alerting = new HashSet<>();
        for (Change change : history.changes()) {
            if (change.added() && change.step() < steps) {
                closed.set(change.step(), closed.get(change.step()) + (job.writesParquet() ? 1 : 0));
                if (Objects.equals(change.row().get(alert), true)) {
                    raised.set(
                            change.step(),
                            raised.get(change.step())
                                    + (alerting.add(change.row().select(key)) ? 1 : 0));
                } else if (!alerting.isEmpty()) {
                    alerting.remove(change.row().select(key));
                }
            }
        }
        for (WindowRow window : job.writesParquet()
                ? List.<WindowRow>of()
                : jobReport.windows(side).closed()) {
            history.steps().stream()
                    .filter(step -> step.watermark() != null
                            && step.watermark() >= window.key().end())
                    .findFirst()
                    .map(step -> step.step().number())
                    .ifPresent(step -> closed.set(step, closed.get(step) + 1));
        }
        return new Figures(closed, raised);
    }

    /** Each row ends with the requests of its window's last row before, if it had one. */
    List<BatchRows> emitted() {
        Rows rows = outcome.history(outcome.shownSide()).byBatch(LogViews.COUNTS, job.mode() == Mode.COMPLETE);
        int[] key = rows.schema().places(LogViews.KEY.names());
        int requests = rows.schema().names().indexOf("requests");
        Map<Row, @Nullable Object> last = new HashMap<>();
        List<Row> withEarlier = new ArrayList<>();
        for (Row row : rows.list()) {
            withEarlier.add(row.plus(Row.of(last.get(row.select(key)))));
            last.put(row.select(key), row.get(requests));
        }
        return BatchRows.of(
                new Rows(rows.schema().plus(Schema.of("earlier decimal")), withEarlier),
                outcome.recording().schedule().batches());
    }
}
