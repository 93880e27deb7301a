package tidemark.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.explain.Trace;
import tidemark.format.Csv;
import tidemark.job.Clock;
import tidemark.job.Mode;
import tidemark.job.Settings;
import tidemark.job.Side;
import tidemark.result.Alert;
import tidemark.result.WindowKey;
import tidemark.result.WindowRow;
import tidemark.run.Outcome;
import tidemark.schedule.Step;
import tidemark.verdict.Accounts;

/** The logs job's part of the screen: the alerts, where the lines went, and what is still open. */
final class LogsScreen {
    private final Outcome outcome;
    private final Messages messages;
    private final Settings settings;
    private final List<WindowRow> windows;
    private final TimeText times;

    LogsScreen(Outcome outcome, Messages messages) {
        this.outcome = outcome;
        this.messages = messages;
        settings = outcome.settings();
        windows = outcome.shown().windows();
        times = TimeText.of(windows);
    }

    List<List<String>> parts() {
        return List.of(futureLine(), alerts(), accounts(), settings.mode() == Mode.APPEND ? stillOpen() : List.of());
    }

    private List<String> futureLine() {
        return requireNonNull(outcome.study().logs())
                .analysis()
                .futureLine()
                .map(finding -> List.of(new Reasons(settings, messages, times).futureLine(finding)))
                .orElse(List.of());
    }

    private List<String> alerts() {
        String sentence = new Headline(outcome, messages).alerts();
        Set<WindowKey> alerts =
                outcome.shown().alerts().stream().map(Alert::key).collect(Collectors.toSet());
        if (alerts.isEmpty()) {
            return List.of(sentence);
        }
        TextTable table = new TextTable(messages, "llrrrrr")
                .header("window", "endpoint", "requests", "errorRate", "usually", "p95", "usually");
        windows.stream()
                .filter(row -> alerts.contains(row.key()))
                .limit(Screen.MOST_ROWS)
                .forEach(row -> {
                    List<WindowRow> usual = windows.stream()
                            .filter(other ->
                                    other.key().endpoint().equals(row.key().endpoint()) && !isAbove(other))
                            .toList();
                    table.row(
                            times.span(row.key()),
                            TextTable.clip(row.key().endpoint()),
                            row.requests(),
                            rate(List.of(row)),
                            usual.isEmpty() ? "–" : rate(usual),
                            messages.millis(row.p95()),
                            messages.millis(medianP95(usual)));
                });
        List<String> lines = new ArrayList<>(Csv.join(List.of(sentence), table.lines()));
        if (alerts.size() > Screen.MOST_ROWS) {
            lines.add("  "
                    + messages.get(
                            "screen.more", alerts.size() - Screen.MOST_ROWS, outcome.shownSide() + "/alerts.csv"));
        }
        return lines;
    }

    private List<String> accounts() {
        TextTable table = new TextTable(messages, "lrrrrr").header("", "read", "inClosed", "inOpen", "late", "time");
        for (Side side : outcome.results().keySet()) {
            Accounts accounts = outcome.accounts(side);
            table.row(
                    side.title() + " " + outcome.report(side).version(),
                    accounts.read(),
                    messages.get("accounts.in", accounts.inClosedWindows(), accounts.closedWindows()),
                    messages.get("accounts.in", accounts.inOpenWindows(), accounts.openWindows()),
                    accounts.lost(),
                    messages.seconds(outcome.report(side).took()));
        }
        int each = settings.window().windowsPerRecord();
        List<String> lines = new ArrayList<>(
                List.of(each == 1 ? messages.get("accounts.title") : messages.get("accounts.titleSliding", each)));
        lines.addAll(table.lines());
        if (settings.clock() == Clock.SHARED
                && outcome.recording().schedule().steps().stream().skip(2).allMatch(Step::idle)) {
            lines.add("  " + messages.get("accounts.fewBatches"));
        }
        outcome.sparkDroppedRows().ifPresent(dropped -> {
            long late = outcome.accounts(Side.SPARK).lost();
            lines.add("  " + messages.get(dropped == late ? "accounts.metricSame" : "accounts.metric", dropped, late));
        });
        return lines;
    }

    private List<String> stillOpen() {
        List<WindowRow> open = outcome.shown().open();
        if (open.isEmpty()) {
            return List.of();
        }
        Map<Long, List<WindowRow>> byEnd =
                open.stream().collect(Collectors.groupingBy(row -> row.key().end(), TreeMap::new, Collectors.toList()));
        TextTable table = new TextTable(messages, "lrl");
        byEnd.values().stream()
                .limit(Screen.MOST_ROWS)
                .forEach(rows -> table.row(
                        times.span(rows.get(0).key()),
                        rows.size() == 1
                                ? TextTable.clip(rows.get(0).key().endpoint())
                                : messages.count(rows.size(), "endpoint"),
                        messages.get(
                                "open.waits",
                                times.time(rows.get(0).key().end()
                                        + settings.watermarkDelay().toMillis()))));
        List<String> lines = new ArrayList<>(List.of(messages.get(
                "open.title",
                messages.count(open.size(), "window"),
                times.watermark(outcome.shown().watermark()))));
        lines.addAll(table.lines());
        if (byEnd.size() > Screen.MOST_ROWS) {
            long shown = byEnd.values().stream()
                    .limit(Screen.MOST_ROWS)
                    .mapToLong(List::size)
                    .sum();
            lines.add("  "
                    + messages.get(
                            "screen.more",
                            messages.count(open.size() - shown, "window"),
                            outcome.shownSide() + "/windows.csv"));
        }
        List<WindowRow> above = open.stream().filter(this::isAbove).toList();
        lines.add("  "
                + (above.isEmpty()
                        ? messages.get("open.noneAbove")
                        : messages.get("open.above", messages.count(above.size(), "window"))));
        above.stream()
                .limit(Screen.MOST_ROWS)
                .forEach(row -> lines.add("    " + times.window(row.key()) + "  " + rate(List.of(row))));
        return lines;
    }

    private boolean isAbove(WindowRow row) {
        return settings.alertRule().fires(row.errors(), row.requests());
    }

    private String rate(List<WindowRow> rows) {
        return messages.percent((double) Trace.sum(rows, WindowRow::errors) / Trace.sum(rows, WindowRow::requests));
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
