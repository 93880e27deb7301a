package tidemark.course.logs.report;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.course.logs.explain.Arrival;
import tidemark.course.logs.explain.Trace;
import tidemark.course.logs.model.LogViews;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.model.WindowKey;
import tidemark.course.logs.model.WindowModel;
import tidemark.course.logs.model.WindowRow;
import tidemark.course.logs.model.Windows;
import tidemark.explain.cause.Cause;
import tidemark.explain.cause.Sentence;
import tidemark.history.History;
import tidemark.job.Clock;
import tidemark.job.Side;
import tidemark.logs.LogFormat;
import tidemark.notation.Times;
import tidemark.recording.InputRecord;
import tidemark.report.JobReport;
import tidemark.report.Messages;
import tidemark.storedrun.Outcome;
import tidemark.verdict.Difference;
import tidemark.verdict.Party;
import tidemark.verdict.Timing;

/** A logs run in terms of windows, alerts and late lines. */
public final class LogsReport implements JobReport {
    private static final int MOST_TRACES = 3;
    private static final int LINES_OF_A_TRACE = 2;

    final LogsAnalysis inputAnalysis;
    final LogsSettings job;
    final Outcome outcome;
    final Messages messages;
    final TimeText times;
    final Reasons reasons;
    final Alerts alerts;
    private final Map<Side, Windows> windows = new HashMap<>();
    private final List<Trace> traces;
    private final Set<WindowKey> explained = new HashSet<>();

    LogsReport(LogsAnalysis inputAnalysis, Outcome outcome, Messages messages) {
        this.inputAnalysis = inputAnalysis;
        this.outcome = outcome;
        this.messages = messages;
        job = inputAnalysis.job();
        outcome.sides().forEach(side -> windows.put(side, windowsOf(outcome.history(side))));
        times = TimeText.of(shown().all());
        reasons = new Reasons(job, outcome.recording().schedule().steps(), messages, times);
        alerts = new Alerts(this);
        Optional<Side> flink = outcome.sides().stream()
                .filter(side -> Timing.of(side, job.clock()) == Timing.EVENT
                        && outcome.sides().contains(Side.SPARK))
                .max(Comparator.comparing(outcome::equalsModel));
        traces = flink.map(this::tracesAgainst).orElse(List.of());
        traces.stream().filter(trace -> !trace.unexplained()).forEach(trace -> explained.addAll(trace.differing()));
    }

    /** Sides that agree share theirs. */
    private Windows windowsOf(History history) {
        return windows.entrySet().stream()
                .filter(other -> outcome.history(other.getKey()).hasRowsOf(history)
                        && other.getValue().watermark() == Windows.watermark(history.steps()))
                .findFirst()
                .map(other -> other.getValue().with(history.steps()))
                .orElseGet(() -> Windows.of(job, history));
    }

    private List<Trace> tracesAgainst(Side flink) {
        Set<WindowKey> apart = outcome.verdict().about(Difference.Subject.ROW).stream()
                .filter(each -> each.separates(new Party.OfSide(Side.SPARK), new Party.OfSide(flink)))
                .flatMap(each -> WindowKey.of(each.key()).stream())
                .collect(Collectors.toSet());
        boolean faithful = outcome.equalsModel(Side.SPARK) && outcome.equalsModel(flink);
        return Trace.between(windows(Side.SPARK), windows(flink), apart, faithful ? inputAnalysis.analysis() : null);
    }

    public Windows windows(Side side) {
        return requireNonNull(windows.get(side));
    }

    public Windows shown() {
        return windows(outcome.shownSide());
    }

    public List<Trace> traces() {
        return traces;
    }

    /** To go before a sentence about what is open, unless that is true of all sides. */
    String onShownSide() {
        return windows.values().stream().allMatch(each -> each.open().equals(shown().open()))
                ? ""
                : messages.get("why.on", outcome.shownSide().title()) + " ";
    }

    /** What an open window of the shown side waits for. */
    String waits(WindowKey window) {
        if (Timing.of(outcome.shownSide(), job.clock()) == Timing.BATCH
                && window.end()
                        <= inputAnalysis
                                .analysis()
                                .model(Timing.BATCH)
                                .nextWatermark()
                                .time()) {
            return messages.get("open.next");
        }
        String where = reasons.fromWhere(
                Timing.of(outcome.shownSide(), job.clock()),
                outcome.recording().partitions().of(LogsSettings.NAME).size());
        return messages.get(
                "open.waits", times.time(window.end() + job.watermarkDelay().toMillis()), where);
    }

    /** A name for the sides of which the model's account on this clock is true. */
    String engines(Timing timing) {
        return reasons.engines(outcome.sides(), outcome::equalsModel, timing).orElse(messages.get("why.model"));
    }

    @Override
    public Optional<String> modelSource() {
        return Optional.of(
                "comparison/src/main/java/" + WindowModel.class.getName().replace('.', '/') + ".java");
    }

    @Override
    public boolean shrinks() {
        return outcome.job().clock() != Clock.TEXTBOOK;
    }

    @Override
    public String agreement(String parties) {
        return messages.get(
                alerts.areShared() ? "verdict.agree.logs" : "verdict.agree.logs.later",
                parties,
                messages.count(shown().all().size(), "window"),
                messages.count(shown().alerts().size(), "alert"));
    }

    @Override
    public String setting(String batches) {
        String lines = messages.count(outcome.recording().schedule().records(), "line");
        return messages.get(
                "input.logs",
                lines,
                batches,
                messages.term(job.window()),
                job.watermarkDelay(),
                job.mode(),
                messages.term(job.clock()));
    }

    @Override
    public String name(Map<String, @Nullable Object> key) {
        return WindowKey.of(key)
                .filter(window -> key.size() == LogViews.KEY.names().size())
                .map(times::window)
                .orElseGet(() -> JobReport.super.name(key));
    }

    @Override
    public Optional<String> clocks() {
        String differing = messages.count(Trace.differingWindows(traces), "window");
        return traces.stream()
                .findAny()
                .map(any -> messages.get("verdict.clocks", differing, Trace.unexplainedWindows(traces)));
    }

    /** The lines that one engine dropped, by the model's account. The screen has told of them window by window. */
    @Override
    public List<Cause> causes() {
        Map<Boolean, List<InputRecord>> keptBySpark = traces.stream()
                .flatMap(trace -> trace.disputed().stream())
                .distinct()
                .sorted(Comparator.comparingLong(Arrival::position))
                .collect(Collectors.groupingBy(
                        Trace::keptBySpark,
                        TreeMap::new,
                        Collectors.mapping(
                                each -> new InputRecord(
                                        each.position(),
                                        each.line().origin(),
                                        each.line().step(),
                                        LogFormat.write(each.line().request())),
                                Collectors.toList())));
        Side flink = outcome.sides().get(outcome.sides().size() - 1);
        return keptBySpark.entrySet().stream()
                .map(each -> new Cause(
                        Cause.Kind.LATE,
                        LogsSettings.NAME,
                        each.getKey() ? flink : Side.SPARK,
                        null,
                        each.getValue(),
                        Sentence.of(
                                "cause.late",
                                each.getKey() ? "Flink" : "Spark",
                                new Sentence.Count(each.getValue().size(), "lateRecord"),
                                each.getKey() ? "Spark" : "Flink"),
                        each.getValue().get(0).origin().toString(),
                        List.of(),
                        List.of()))
                .toList();
    }

    @Override
    public List<String> heldBack() {
        boolean told = outcome.sides().stream()
                .anyMatch(side -> Timing.of(side, job.clock()) == Timing.EVENT && outcome.equalsModel(side));
        return told ? reasons.holdingBack(inputAnalysis.analysis().model(Timing.EVENT)) : List.of();
    }

    @Override
    public boolean explains(Difference difference) {
        return switch (difference.subject()) {
            case ROW ->
                WindowKey.of(difference.key()).filter(explained::contains).isPresent();
            case COUNT -> !explained.isEmpty();
            default -> false;
        };
    }

    @Override
    public List<String> explanations(@Nullable Path all) {
        if (all == null) {
            return traces.stream()
                    .flatMap(trace -> reasons.trace(trace, Integer.MAX_VALUE).stream())
                    .toList();
        }
        List<String> lines = new ArrayList<>();
        traces.stream()
                .sorted(Comparator.comparing(trace -> !trace.unexplained()))
                .limit(MOST_TRACES)
                .forEach(trace -> lines.addAll(reasons.trace(trace, LINES_OF_A_TRACE)));
        if (traces.size() > MOST_TRACES
                || traces.stream().anyMatch(trace -> trace.disputed().size() > LINES_OF_A_TRACE)) {
            lines.add(messages.get("trace.all", all));
        }
        if (!traces.isEmpty()) {
            lines.add(messages.get(alerts.areShared() ? "trace.sameAlerts" : "trace.otherAlerts"));
        } else if (job.clock() == Clock.TEXTBOOK && !outcome.verdict().agrees()) {
            lines.add(messages.get("trace.textbook"));
        }
        return lines.isEmpty() ? lines : Lists.join(lines, List.of(messages.get("trace.remedy")));
    }

    @Override
    public List<List<String>> screen() {
        return new LogsScreen(this).parts();
    }

    @Override
    public Overview overview() {
        return new LogsScreen(this).overview();
    }

    @Override
    public Map<String, Function<Side, Object>> live() {
        Map<String, Function<Side, Object>> rows = new LinkedHashMap<>();
        rows.put(
                messages.get("column.watermark"),
                side -> times.watermark(windows(side).watermark()));
        rows.put(
                messages.get("column.late"),
                side -> Objects.requireNonNullElse(windows(side).accounts().late(), "–"));
        rows.put(
                messages.get("column.closedOpen"),
                side -> windows(side).closed().size() + " / "
                        + windows(side).open().size());
        Set<WindowKey> fresh = new TreeSet<>();
        for (Side side : outcome.sides()) {
            History history = outcome.history(side);
            Set<WindowKey> alerts = new HashSet<>(windows(side).alerts().keySet());
            WindowRow.of(history.before(history.steps().size() - 1).where("alert", true))
                    .forEach(old -> alerts.remove(old.key()));
            fresh.addAll(alerts);
        }
        fresh.forEach(alert -> rows.put(
                messages.get("live.alert", times.window(alert)),
                side -> Optional.ofNullable(windows(side).alerts().get(alert))
                        .map(rate -> messages.percent(rate.doubleValue()))
                        .orElse("–")));
        return rows;
    }

    @Override
    public List<String> trace() throws IOException {
        return new StepTrace(this).lines();
    }

    record Alert(String window_start, String window_end, String endpoint, BigDecimal error_rate) {}

    record Explained(long differingWindows, long unexplainedWindows) {}

    record OfSide(
            @JsonUnwrapped Windows.Accounts accounts,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long numRowsDroppedByWatermark) {}

    @Override
    public Map<String, Object> summary() {
        List<Alert> raised = new ArrayList<>();
        shown().alerts()
                .forEach((key, rate) ->
                        raised.add(new Alert(Times.iso(key.start()), Times.iso(key.end()), key.endpoint(), rate)));
        Map<String, Object> fields = new LinkedHashMap<>(Map.of("alerts", raised));
        if (job.clock() == Clock.NATIVE) {
            fields.put("explained", new Explained(Trace.differingWindows(traces), Trace.unexplainedWindows(traces)));
        }
        return fields;
    }

    @Override
    public Object summary(Side side) {
        return new OfSide(windows(side).accounts(), windows(side).droppedRows());
    }

    @Override
    public List<String> scripts() {
        return Stream.of(
                        "decode",
                        "windows",
                        "finder",
                        "lists",
                        "metrics",
                        "bands",
                        "timeline",
                        "details",
                        "panel",
                        "tables")
                .map(name -> "logs/" + name + ".js")
                .toList();
    }

    @Override
    public Object pageData() {
        return new LogsData(this).data();
    }
}
