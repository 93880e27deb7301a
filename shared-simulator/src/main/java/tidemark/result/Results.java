package tidemark.result;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.job.AlertRule;

/**
 * The contents of one side's result files, each list in its file's order. Lists that the job or mode does not
 * produce are empty. Nothing here removes a row: one that an engine wrote twice is there twice.
 */
public record Results(
        List<StepRow> steps,
        List<WindowRow> closed,
        List<WindowRow> open,
        List<InBatch<WindowRow>> emitted,
        List<Alert> alerts,
        List<InBatch<BoroughRow>> boroughs,
        List<BoroughRow> batchQuery) {
    private static final Comparator<WindowRow> BY_WINDOW = Comparator.comparing(WindowRow::key);
    private static final Comparator<BoroughRow> BY_BOROUGH =
            Comparator.comparing(BoroughRow::borough, CodePoints::compare);

    public Results {
        steps = List.copyOf(steps);
        closed = closed.stream().sorted(BY_WINDOW).toList();
        open = open.stream().map(WindowRow::withoutP95).sorted(BY_WINDOW).toList();
        emitted = emitted.stream().sorted(byBatchThen(BY_WINDOW)).toList();
        alerts = alerts.stream().sorted(Comparator.comparing(Alert::key)).toList();
        boroughs = boroughs.stream().sorted(byBatchThen(BY_BOROUGH)).toList();
        batchQuery = batchQuery.stream().sorted(BY_BOROUGH).toList();
    }

    /** Logs in append mode. */
    public static Results ofWindows(List<StepRow> steps, List<Measure> closed, List<WindowRow> open, AlertRule rule) {
        List<WindowRow> rows = closed.stream().map(Measure::row).toList();
        return new Results(steps, rows, open, List.of(), alerts(closed, rule), List.of(), List.of());
    }

    /** Logs in update and complete modes, from rows in batch order. Each window's last row decides its alert. */
    public static Results ofEmitted(List<StepRow> steps, List<InBatch<Measure>> emitted, AlertRule rule) {
        Map<WindowKey, Measure> last = new HashMap<>();
        emitted.forEach(each -> last.put(each.row().row().key(), each.row()));
        List<InBatch<WindowRow>> rows = emitted.stream()
                .map(each -> new InBatch<>(each.batch(), each.row().row()))
                .toList();
        return new Results(steps, List.of(), List.of(), rows, alerts(last.values(), rule), List.of(), List.of());
    }

    public static Results ofTrips(
            List<StepRow> steps, List<InBatch<BoroughRow>> boroughs, List<BoroughRow> batchQuery) {
        return new Results(steps, List.of(), List.of(), List.of(), List.of(), boroughs, batchQuery);
    }

    public long read() {
        return steps.stream().mapToLong(StepRow::read).sum();
    }

    /** The watermark of the last step. */
    public @Nullable Long watermark() {
        return steps.isEmpty() ? null : steps.get(steps.size() - 1).watermark();
    }

    /** Every window's last known row, in any mode. */
    public List<WindowRow> windows() {
        Map<WindowKey, WindowRow> last = new HashMap<>();
        emitted.forEach(each -> last.put(each.row().key(), each.row()));
        return Stream.of(closed, open, last.values())
                .flatMap(Collection::stream)
                .sorted(BY_WINDOW)
                .toList();
    }

    /** The borough table after the last batch. */
    public List<BoroughRow> lastTable() {
        long batches = steps.stream().filter(row -> !row.step().idle()).count();
        return boroughs.stream()
                .filter(each -> each.batch() == batches - 1)
                .map(InBatch::row)
                .toList();
    }

    private static List<Alert> alerts(Collection<Measure> measures, AlertRule rule) {
        return measures.stream()
                .filter(measure ->
                        rule.firesAtRate(measure.errorRate(), measure.row().requests()))
                .map(measure -> new Alert(measure.row().key(), BigDecimal.valueOf(measure.errorRate())))
                .toList();
    }

    private static <T> Comparator<InBatch<T>> byBatchThen(Comparator<T> rows) {
        return Comparator.<InBatch<T>>comparingInt(InBatch::batch).thenComparing(InBatch::row, rows);
    }
}
