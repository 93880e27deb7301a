package tidemark.course.logs.report;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.course.logs.model.LogViews;
import tidemark.course.logs.model.WindowKey;
import tidemark.course.logs.model.WindowRow;
import tidemark.course.logs.model.Windows;
import tidemark.job.Side;
import tidemark.report.Messages;
import tidemark.report.TextTable;

/** A run's alerts, with the sides that raised each, and the open windows that are already above the threshold. */
final class Alerts {
    /** By the requests that failed, so that an outage comes before one failed request of one. */
    static final Comparator<WindowRow> WORST_FIRST = Comparator.comparingLong((WindowRow row) -> -row.errors())
            .thenComparingLong(WindowRow::requests)
            .thenComparing(WindowRow::key);

    private static final int MOST_ENDPOINTS_NAMED = 3;

    private final LogsReport jobReport;
    private final Messages messages;
    private final Map<Set<WindowKey>, List<Side>> sidesByAlerts = new LinkedHashMap<>();

    /** Each with the counts of the shown side or, if that has no such alert, of the first that has. */
    private final NavigableMap<WindowKey, WindowRow> all = new TreeMap<>();

    Alerts(LogsReport jobReport) {
        this.jobReport = jobReport;
        messages = jobReport.messages;
        jobReport
                .outcome
                .sides()
                .forEach(side -> sidesByAlerts
                        .computeIfAbsent(jobReport.windows(side).alerts().keySet(), first -> new ArrayList<>())
                        .add(side));
        for (Side side : Lists.join(List.of(jobReport.outcome.shownSide()), jobReport.outcome.sides())) {
            Windows windows = jobReport.windows(side);
            if (!all.keySet().containsAll(windows.alerts().keySet())) {
                windows.all().stream()
                        .filter(row -> windows.alerts().containsKey(row.key()))
                        .forEach(row -> all.putIfAbsent(row.key(), row));
            }
        }
    }

    boolean areShared() {
        return sidesByAlerts.size() == 1;
    }

    /** In the order of time. */
    List<WindowRow> all() {
        return List.copyOf(all.values());
    }

    /** Where all of them are listed. */
    String file() {
        return (areShared() ? jobReport.outcome.shownSide().name() : "*") + "/" + LogViews.ALERTS;
    }

    String raisedBy(WindowKey window) {
        return titles(jobReport.outcome.sides().stream()
                .filter(side -> jobReport.windows(side).alerts().containsKey(window))
                .toList());
    }

    /** Which endpoints raised an alert and from when to when: one sentence for all sides, or one for each group that agrees. */
    List<String> sentences() {
        return sidesByAlerts.entrySet().stream()
                .map(group -> (areShared() ? "" : messages.get("why.on", titles(group.getValue())) + " ")
                        + sentence(group.getKey()))
                .toList();
    }

    private String sentence(Set<WindowKey> alerts) {
        String threshold = messages.percent(jobReport.job.alertRule().threshold());
        return alerts.isEmpty()
                ? messages.get(jobReport.job.writesParquet() ? "alerts.noneClosed" : "alerts.none", threshold)
                : messages.get(
                        "alerts.some",
                        messages.count(alerts.size(), "alert"),
                        threshold,
                        endpoints(alerts),
                        span(alerts));
    }

    boolean isAbove(WindowRow row) {
        return jobReport.job.alertRule().fires(row.errors(), row.requests());
    }

    /** Outside append mode they are alerts already. */
    List<WindowRow> pending() {
        return jobReport.job.writesParquet()
                ? jobReport.shown().open().stream().filter(this::isAbove).toList()
                : List.of();
    }

    Optional<String> pendingSentence() {
        List<WindowKey> windows = pending().stream().map(WindowRow::key).toList();
        return windows.stream()
                .findAny()
                .map(any -> jobReport.onShownSide()
                        + messages.get(
                                "alerts.pending",
                                messages.count(windows.size(), "window"),
                                endpoints(windows),
                                span(windows)));
    }

    private String endpoints(Collection<WindowKey> windows) {
        List<String> endpoints =
                windows.stream().map(WindowKey::endpoint).distinct().toList();
        return endpoints.size() <= MOST_ENDPOINTS_NAMED
                ? messages.list(endpoints.stream().map(TextTable::clip).toList())
                : messages.count(endpoints.size(), "endpoint");
    }

    private String span(Collection<WindowKey> windows) {
        return jobReport.times.span(new WindowKey(
                windows.iterator().next().start(),
                windows.stream().mapToLong(WindowKey::end).max().orElseThrow(),
                ""));
    }

    private String titles(List<Side> sides) {
        return messages.list(sides.stream().map(Side::title).toList());
    }

    /** Each beside its endpoint's usual figures: those of its windows that are not above the threshold. */
    TextTable table(List<WindowRow> alerts) {
        Set<String> endpoints = alerts.stream().map(row -> row.key().endpoint()).collect(Collectors.toSet());
        Map<String, List<WindowRow>> calm = jobReport.shown().all().stream()
                .filter(row -> endpoints.contains(row.key().endpoint()) && !isAbove(row))
                .collect(Collectors.groupingBy(row -> row.key().endpoint()));
        TextTable table = new TextTable(messages, "llrrrrrl")
                .header(
                        "window",
                        "endpoint",
                        "requests",
                        "errorRate",
                        "usually",
                        "p95",
                        "usually",
                        areShared() ? "" : "raisedBy");
        for (WindowRow row : alerts) {
            List<WindowRow> usual = calm.getOrDefault(row.key().endpoint(), List.of());
            table.row(
                    jobReport.times.span(row.key()),
                    TextTable.clip(row.key().endpoint()),
                    row.requests(),
                    rate(List.of(row)),
                    usual.isEmpty() ? "–" : rate(usual),
                    messages.millis(row.p95()),
                    messages.millis(medianP95(usual)),
                    areShared() ? "" : raisedBy(row.key()));
        }
        return table;
    }

    String rate(List<WindowRow> rows) {
        return messages.percent(
                (double) WindowRow.sum(rows, WindowRow::errors) / WindowRow.sum(rows, WindowRow::requests));
    }

    private static @Nullable Integer medianP95(List<WindowRow> rows) {
        List<Integer> values = rows.stream()
                .map(WindowRow::p95)
                .filter(Objects::nonNull)
                .sorted()
                .toList();
        return values.isEmpty() ? null : values.get(values.size() / 2);
    }
}
