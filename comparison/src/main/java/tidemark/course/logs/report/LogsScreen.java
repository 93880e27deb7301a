package tidemark.course.logs.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tidemark.collections.Lists;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.model.WindowRow;
import tidemark.course.logs.model.Windows;
import tidemark.history.Step;
import tidemark.job.Clock;
import tidemark.job.Mode;
import tidemark.job.Side;
import tidemark.report.JobReport;
import tidemark.report.Messages;
import tidemark.report.TextTable;
import tidemark.storedrun.Outcome;

/** The logs job's part of the screen: the alerts, where the lines went, and what is still open. */
final class LogsScreen {
    private static final int MOST_ROWS = 10;

    private final LogsReport jobReport;
    private final Outcome outcome;
    private final Messages messages;
    private final LogsSettings settings;
    private final Alerts alerts;
    private final TimeText times;

    LogsScreen(LogsReport jobReport) {
        this.jobReport = jobReport;
        outcome = jobReport.outcome;
        messages = jobReport.messages;
        settings = jobReport.job;
        alerts = jobReport.alerts;
        times = jobReport.times;
    }

    List<List<String>> parts() {
        return List.of(futureLines(), alerts(), accounts(), settings.mode() == Mode.APPEND ? stillOpen() : List.of());
    }

    JobReport.Overview overview() {
        int each = settings.window().windowsPerRecord();
        List<String> sliding = each > 1 ? List.of(messages.get("page.sliding", each)) : List.of();
        return new JobReport.Overview(
                Lists.join(alerts.sentences(), alerts.pendingSentence().stream().toList()),
                futureLines(),
                accountsTable().cells(),
                Lists.join(sliding, sparksMetric()));
    }

    /** It is the model's account, so some side must equal the model. */
    private List<String> futureLines() {
        return jobReport.inputAnalysis.analysis().futureLines().stream()
                .filter(line -> outcome.equalsModel(outcome.shownSide()))
                .map(jobReport.reasons::futureLine)
                .toList();
    }

    /** In the order of time if all fit, and otherwise the worst. */
    private List<String> alerts() {
        List<WindowRow> all = alerts.all();
        List<String> lines = new ArrayList<>(alerts.sentences());
        if (!all.isEmpty()) {
            lines.addAll(alerts.table(fitting(all)).lines());
        }
        if (all.size() > MOST_ROWS) {
            lines.add("  " + messages.get("alerts.worst", MOST_ROWS, all.size() - MOST_ROWS, alerts.file()));
        }
        return lines;
    }

    private static List<WindowRow> fitting(List<WindowRow> rows) {
        return rows.size() <= MOST_ROWS
                ? rows
                : rows.stream().sorted(Alerts.WORST_FIRST).limit(MOST_ROWS).toList();
    }

    private TextTable accountsTable() {
        TextTable table = new TextTable(messages, "lrrrrrrr")
                .header("", "read", "linesWritten", "linesWaiting", "late", "windowsClosed", "windowsOpen", "time");
        for (Side side : outcome.sides()) {
            Windows.Accounts accounts = jobReport.windows(side).accounts();
            table.row(
                    outcome.title(side),
                    jobReport.windows(side).read(),
                    accounts.inClosedWindows(),
                    accounts.inOpenWindows(),
                    Objects.requireNonNullElse(accounts.late(), "–"),
                    accounts.closedWindows(),
                    accounts.openWindows(),
                    messages.seconds(outcome.report(side).took()));
        }
        return table;
    }

    /** Spark's own count of what it dropped, if it ran. */
    List<String> sparksMetric() {
        Windows first = jobReport.windows(outcome.sides().get(0));
        Long dropped = first.droppedRows();
        Long late = first.accounts().late();
        return dropped == null || late == null
                ? List.of()
                : List.of(
                        messages.get(dropped.equals(late) ? "accounts.metricSame" : "accounts.metric", dropped, late));
    }

    private List<String> accounts() {
        TextTable table = accountsTable();
        int each = settings.window().windowsPerRecord();
        List<String> lines = new ArrayList<>(
                List.of(each == 1 ? messages.get("accounts.title") : messages.get("accounts.titleSliding", each)));
        lines.addAll(table.lines());
        if (settings.clock() == Clock.SHARED
                && outcome.recording().schedule().steps().stream().skip(2).allMatch(Step::idle)) {
            lines.add("  " + messages.get("accounts.fewBatches"));
        }
        sparksMetric().forEach(line -> lines.add("  " + line));
        return lines;
    }

    private List<String> stillOpen() {
        List<WindowRow> open = jobReport.shown().open();
        if (open.isEmpty()) {
            return List.of();
        }
        Map<Long, List<WindowRow>> byEnd =
                open.stream().collect(Collectors.groupingBy(row -> row.key().end(), TreeMap::new, Collectors.toList()));
        TextTable table = new TextTable(messages, "lrl");
        byEnd.values().stream()
                .limit(MOST_ROWS)
                .forEach(rows -> table.row(
                        times.span(rows.get(0).key()),
                        rows.size() == 1
                                ? TextTable.clip(rows.get(0).key().endpoint())
                                : messages.count(rows.size(), "endpoint"),
                        jobReport.waits(rows.get(0).key())));
        List<String> lines = new ArrayList<>(List.of(jobReport.onShownSide()
                + messages.get(
                        "open.title",
                        messages.count(open.size(), "window"),
                        times.watermark(jobReport.shown().watermark()))));
        lines.addAll(table.lines());
        if (byEnd.size() > MOST_ROWS) {
            long shown = byEnd.values().stream()
                    .limit(MOST_ROWS)
                    .mapToLong(List::size)
                    .sum();
            lines.add("  "
                    + messages.get(
                            "screen.more",
                            messages.count(open.size() - shown, "window"),
                            outcome.shownSide() + "/windows.csv"));
        }
        List<WindowRow> above = alerts.pending();
        lines.add("  "
                + (above.isEmpty()
                        ? messages.get("open.noneAbove")
                        : messages.get("open.above", messages.count(above.size(), "window"))));
        fitting(above).forEach(row -> lines.add("    " + times.window(row.key()) + "  " + alerts.rate(List.of(row))));
        if (above.size() > MOST_ROWS) {
            lines.add("    "
                    + messages.get(
                            "alerts.worst", MOST_ROWS, above.size() - MOST_ROWS, outcome.shownSide() + "/windows.csv"));
        }
        return lines;
    }
}
