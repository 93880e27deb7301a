package tidemark.course.logs.report;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.course.logs.explain.Analysis;
import tidemark.course.logs.explain.Arrival;
import tidemark.course.logs.model.Fate;
import tidemark.course.logs.model.LogViews;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.model.Watermark;
import tidemark.course.logs.model.WindowKey;
import tidemark.course.logs.model.WindowLifecycle;
import tidemark.course.logs.model.WindowModel;
import tidemark.course.logs.model.WindowRow;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.history.Step;
import tidemark.history.StepRow;
import tidemark.job.Clock;
import tidemark.job.Idleness;
import tidemark.job.Mode;
import tidemark.recording.PartitionWatermarks;
import tidemark.report.Messages;
import tidemark.report.TextTable;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.storedrun.Outcome;
import tidemark.verdict.Difference;
import tidemark.verdict.Timing;

/**
 * A scenario step by step, like the lecture's table. The model tells the story, and the verdict under it says whether
 * the engines' windows, counts and watermarks bear it out. A step where something differs is marked.
 */
final class StepTrace {
    private final LogsReport jobReport;
    private final LogsSettings job;
    private final Outcome outcome;
    private final Messages messages;
    private final List<Arrival> arrivals = new ArrayList<>();
    private final TimeText times = new TimeText(EventText.DAY);
    private final Analysis analysis;
    private final Set<Integer> marked = new TreeSet<>();

    StepTrace(LogsReport jobReport) throws IOException {
        this.jobReport = jobReport;
        job = jobReport.job;
        outcome = jobReport.outcome;
        messages = jobReport.messages;
        analysis = Analysis.of(outcome.recording(), job, arrivals::add);
        arrivals.stream()
                .filter(arrival -> arrival.isDisputed() && !outcome.verdict().agrees())
                .forEach(arrival -> marked.add(arrival.line().step().number()));
        outcome.verdict().differences().stream()
                .filter(each -> outcome.sides().stream().anyMatch(side -> each.involves(side, job.clock())))
                .forEach(each -> marked.addAll(stepsOf(each)));
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>(List.of(messages.get(
                "scenario.settings",
                messages.term(job.window()),
                job.watermarkDelay(),
                job.mode(),
                messages.term(job.clock()))));
        if (job.clock() == Clock.NATIVE && !job.idleness().equals(Idleness.NEVER)) {
            lines.add(messages.get(
                    "scenario.idleness", messages.count(job.idleness().steps(), "step")));
        }
        for (Timing timing : analysis.timings()) {
            lines.add("");
            Optional<String> engines = jobReport.reasons.engines(outcome.sides(), outcome::equalsModel, timing);
            if (job.clock() != Clock.SHARED || !outcome.sides().stream().allMatch(outcome::equalsModel)) {
                lines.add(engines.map(names -> messages.get("why.on", names))
                        .orElse(messages.get("scenario.byModel", timing == Timing.BATCH ? "Spark" : "Flink")));
            }
            lines.addAll(table(timing));
        }
        lines.add("");
        if (arrivals.stream().anyMatch(Arrival::isRefused)) {
            lines.addAll(new LogsScreen(jobReport).sparksMetric());
        }
        if (!marked.isEmpty()) {
            lines.add(messages.get(
                    "scenario.see",
                    messages.list(marked.stream()
                            .map(step ->
                                    messages.step(outcome.recording().schedule().steps(), step))
                            .toList())));
        }
        return lines;
    }

    @SuppressWarnings("ReferenceEquality") // A line of a scenario may hold the same event twice.
    private List<String> table(Timing timing) {
        WindowModel model = analysis.model(timing);
        History results = model.history();
        Rows emitted = results.byBatch(LogViews.COUNTS, job.mode() == Mode.COMPLETE);
        boolean byBatch = timing == Timing.BATCH;
        TextTable table =
                new TextTable(messages, "lrllll").header("", "batch", "event", "lateIf", "closesIf", "happens");
        Long before = null;
        for (StepRow row : results.steps()) {
            Step step = row.step();
            List<List<String>> rows = new ArrayList<>();
            Queue<WindowLifecycle> closing = model.lifecycles().stream()
                    .filter(lifecycle -> lifecycle.closing() != null
                            && lifecycle.closing().step().equals(step))
                    .collect(Collectors.toCollection(ArrayDeque::new));
            for (Arrival arrival : arrivals) {
                if (arrival.line().step().equals(step)) {
                    Fate fate = arrival.fate(timing);
                    rows.add(List.of(
                            EventText.format(
                                    arrival.line().request(), arrival.line().partition()),
                            byBatch ? "" : times.watermark(fate.watermark().time()),
                            "",
                            fate(fate)));
                    while (!closing.isEmpty()
                            && arrival.line()
                                    == requireNonNull(closing.element().closing())
                                            .after()) {
                        WindowLifecycle lifecycle = closing.remove();
                        rows.add(List.of(
                                "", "", times.watermark(watermarkOf(lifecycle).time()), closed(lifecycle)));
                    }
                }
            }
            if (rows.isEmpty()) {
                rows.add(List.of(messages.get(step.idle() ? "scenario.idle" : "scenario.noEvent"), "", "", ""));
            }
            if (!job.writesParquet() && step.batch() != null) {
                WindowRow.of(emitted.where("batch", step.batch().longValue()))
                        .forEach(each -> happens(rows, messages.get("scenario.emits", describe(each))));
            }
            if (byBatch) {
                closing.forEach(lifecycle -> happens(rows, closed(lifecycle)));
                rows.set(
                        0,
                        List.of(
                                rows.get(0).get(0),
                                times.watermark(before),
                                times.watermark(row.watermark()),
                                rows.get(0).get(3)));
            } else {
                newlyIdle(step).forEach(partition -> happens(rows, messages.get("scenario.goesIdle", partition)));
                closing.forEach(lifecycle -> rows.add(
                        List.of("", "", times.watermark(watermarkOf(lifecycle).time()), closed(lifecycle))));
            }
            for (int at = 0; at < rows.size(); at++) {
                List<String> lead = at > 0
                        ? List.of("", "")
                        : List.of(marked.contains(step.number()) ? "✗" : "", Objects.toString(step.batch(), "‖"));
                table.row(Lists.join(lead, rows.get(at)).toArray());
            }
            before = row.watermark();
        }
        WindowRow.of(results.drained())
                .forEach(row -> table.row("", "", "", "", "", messages.get("scenario.open", describe(row))));
        return table.lines();
    }

    private List<String> newlyIdle(Step step) {
        IntFunction<Stream<String>> idle = number -> analysis.trail().get(number).stream()
                .filter(PartitionWatermarks.Standing::idle)
                .map(PartitionWatermarks.Standing::partition);
        List<String> before =
                step.number() == 0 ? List.of() : idle.apply(step.number() - 1).toList();
        return idle.apply(step.number())
                .filter(partition -> !before.contains(partition))
                .toList();
    }

    private static Watermark watermarkOf(WindowLifecycle closed) {
        return requireNonNull(closed.closing()).watermark();
    }

    /** Fills the last column of a row that has nothing there, or adds a row. */
    private static void happens(List<List<String>> rows, String what) {
        List<String> last = rows.get(rows.size() - 1);
        if (last.get(3).isEmpty()) {
            rows.set(rows.size() - 1, List.of(last.get(0), last.get(1), last.get(2), what));
        } else {
            rows.add(List.of("", "", "", what));
        }
    }

    private String fate(Fate fate) {
        List<String> parts = new ArrayList<>();
        if (!fate.refused().isEmpty()) {
            parts.add(messages.get("scenario.dropped", spans(fate.refused())));
        }
        if (!fate.counted().isEmpty()) {
            parts.add(messages.get("scenario.counted", spans(fate.counted())));
        }
        return String.join("; ", parts);
    }

    private String spans(List<WindowKey> windows) {
        return windows.size() > 3
                ? times.span(windows.get(0)) + " … " + times.span(windows.get(windows.size() - 1))
                : windows.stream().map(times::span).collect(Collectors.joining(", "));
    }

    private String closed(WindowLifecycle lifecycle) {
        WindowRow row = lifecycle.row();
        if (!job.writesParquet()) {
            return messages.get("scenario.forgets", name(row.key()));
        }
        return messages.get(
                job.alertRule().fires(row.errors(), row.requests()) ? "scenario.closesAlert" : "scenario.closes",
                describe(row));
    }

    private String describe(WindowRow row) {
        return name(row.key()) + " (" + messages.count(row.requests(), "request")
                + (row.errors() == 0 ? "" : ", " + messages.count(row.errors(), "error")) + ")";
    }

    private String name(WindowKey window) {
        return window.endpoint().equals("/") ? times.span(window) : times.window(window);
    }

    /** Where the model settles what a difference is about. If it knows no such row, that is the end of the run. */
    private List<Integer> stepsOf(Difference difference) {
        Map<String, @Nullable Object> key = new HashMap<>(difference.key());
        Object batch = key.remove("batch");
        List<Step> all = outcome.recording().schedule().steps();
        History model = analysis.model(Timing.BATCH).history();
        Stream<Integer> steps;
        if (key.get("step") instanceof Long step) {
            steps = Stream.of(step.intValue());
        } else if (batch instanceof Long number) {
            steps = all.stream()
                    .filter(step -> Objects.equals(step.batch(), number.intValue()))
                    .map(Step::number);
        } else if ("late".equals(difference.list())) {
            steps = arrivals.stream()
                    .filter(Arrival::isRefused)
                    .map(arrival -> arrival.line().step().number());
        } else {
            int[] places = model.schema().places(List.copyOf(key.keySet()));
            Row wanted = Row.of(key.values().toArray());
            steps = model.changes().stream()
                    .filter(each -> each.row().select(places).equals(wanted))
                    .map(Change::step);
        }
        List<Integer> numbers =
                steps.map(step -> Math.min(step, all.size() - 1)).toList();
        return numbers.isEmpty() ? List.of(all.size() - 1) : numbers;
    }
}
