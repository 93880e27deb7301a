package tidemark.course.logs.model;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.history.History;
import tidemark.history.StepRow;
import tidemark.job.Mode;
import tidemark.notation.Times;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.runfolder.SideFolder;

/**
 * One side's windows as its result files show them, each list in the order of its keys. Outside append mode a window
 * has its last emitted row, and is closed once the watermark has passed it.
 *
 * @param alerts each with the side's own error rate, to three decimals
 */
public record Windows(
        LogsSettings job,
        List<StepRow> steps,
        List<WindowRow> closed,
        List<WindowRow> open,
        NavigableMap<WindowKey, BigDecimal> alerts) {

    /**
     * Where the side's lines went. A window that is written twice counts once.
     *
     * @param late no engine counts it, so it is what remains; unknown if the windows hold more than was read
     */
    public record Accounts(
            @Nullable Long late, long closedWindows, long openWindows, long inClosedWindows, long inOpenWindows) {}

    public static Windows of(LogsSettings job, History history) {
        Rows current = history.current();
        List<WindowRow> waiting = WindowRow.of(history.drained()).stream()
                .map(WindowRow::withoutP95)
                .toList();
        return of(job, history.steps(), WindowRow.of(current), waiting, LogViews.alerts(current, LogViews.KEY));
    }

    /** From the files that every format of the run folder has. */
    public static Windows read(LogsSettings job, SideFolder side) throws IOException {
        List<StepRow> steps = StepRow.read(side.steps());
        Rows alerts = Rows.read(side.view(LogViews.ALERTS), LogViews.RATES);
        if (job.writesParquet()) {
            Rows windows = Rows.read(side.view(LogViews.WINDOWS), LogViews.WITH_STATE);
            return of(
                    job,
                    steps,
                    WindowRow.of(windows.where("state", "closed")),
                    WindowRow.of(windows.where("state", "open")),
                    alerts);
        }
        Map<WindowKey, WindowRow> last = new TreeMap<>();
        WindowRow.of(Rows.read(
                        side.view(LogViews.EMITTED), Schema.of("batch int").plus(LogViews.COUNTS)))
                .forEach(row -> last.put(row.key(), row));
        return of(job, steps, List.copyOf(last.values()), List.of(), alerts);
    }

    private static Windows of(
            LogsSettings job, List<StepRow> steps, List<WindowRow> written, List<WindowRow> waiting, Rows alerts) {
        NavigableMap<WindowKey, BigDecimal> rates = new TreeMap<>();
        alerts.list()
                .forEach(row -> WindowKey.of(row)
                        .ifPresent(
                                key -> rates.put(key, row.get(3) instanceof BigDecimal rate ? rate : BigDecimal.ZERO)));
        long watermark = job.mode() == Mode.COMPLETE ? Times.FIRST : watermark(steps);
        Map<Boolean, List<WindowRow>> isClosed = written.stream()
                .collect(Collectors.partitioningBy(
                        row -> job.writesParquet() || row.key().end() <= watermark));
        return new Windows(
                job,
                steps,
                sorted(requireNonNull(isClosed.get(true))),
                sorted(Lists.join(requireNonNull(isClosed.get(false)), waiting)),
                rates);
    }

    /** The same windows, for a side with the same rows and its own account of the steps. */
    public Windows with(List<StepRow> itsSteps) {
        return new Windows(job, itsSteps, closed, open, alerts);
    }

    public List<WindowRow> all() {
        return sorted(Lists.join(closed, open));
    }

    /** That of the last step. */
    public long watermark() {
        return watermark(steps);
    }

    public static long watermark(List<StepRow> steps) {
        return steps.isEmpty()
                ? Times.FIRST
                : Objects.requireNonNullElse(steps.get(steps.size() - 1).watermark(), Times.FIRST);
    }

    public long read() {
        return steps.stream().mapToLong(StepRow::read).sum();
    }

    public Accounts accounts() {
        LongSummaryStatistics inClosed = requests(closed);
        LongSummaryStatistics inOpen = requests(open);
        long late = read() * job.window().windowsPerRecord() - inClosed.getSum() - inOpen.getSum();
        return new Accounts(
                late < 0 ? null : late, inClosed.getCount(), inOpen.getCount(), inClosed.getSum(), inOpen.getSum());
    }

    /** What Spark itself says that it dropped. Null for Flink, and if a crash lost a batch's report. */
    public @Nullable Long droppedRows() {
        List<Long> counts = steps.stream()
                .map(StepRow::droppedRows)
                .filter(Objects::nonNull)
                .toList();
        return counts.isEmpty() || counts.size() < steps.size()
                ? null
                : counts.stream().reduce(0L, Long::sum);
    }

    private static LongSummaryStatistics requests(List<WindowRow> rows) {
        LongSummaryStatistics windows = new LongSummaryStatistics();
        long most = 0;
        for (int at = 0; at < rows.size(); at++) {
            most = Math.max(most, rows.get(at).requests());
            if (at + 1 == rows.size()
                    || !rows.get(at + 1).key().equals(rows.get(at).key())) {
                windows.accept(most);
                most = 0;
            }
        }
        return windows;
    }

    private static List<WindowRow> sorted(List<WindowRow> rows) {
        return rows.stream().sorted(Comparator.comparing(WindowRow::key)).toList();
    }
}
