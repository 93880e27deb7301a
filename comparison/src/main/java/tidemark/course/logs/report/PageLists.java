package tidemark.course.logs.report;

import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tidemark.collections.Lists;
import tidemark.course.logs.model.WindowKey;
import tidemark.course.logs.model.WindowRow;
import tidemark.job.Side;
import tidemark.report.Messages;
import tidemark.report.TextTable;

/** The page's tables of windows, each worst first, and saying so if it is cut. */
record PageLists(LogsReport jobReport, Set<WindowKey> differing) {
    private static final int MOST_ROWS = 100;

    /** The first row of cells is the header, and each other is about one of the windows. */
    record Listing(String id, String title, List<List<String>> cells, List<WindowKey> windows, String more) {}

    List<Listing> all() {
        return Stream.of(alerts(), open(), differences())
                .filter(listing -> !listing.windows().isEmpty())
                .toList();
    }

    private Listing alerts() {
        List<WindowRow> all = jobReport.alerts.all();
        List<WindowRow> worst =
                all.stream().sorted(Alerts.WORST_FIRST).limit(MOST_ROWS).toList();
        return listing(
                "alerts",
                jobReport.alerts.table(worst),
                worst.stream().map(WindowRow::key).toList(),
                all.size(),
                jobReport.alerts.file());
    }

    private Listing open() {
        List<WindowRow> all = jobReport.job.writesParquet() ? jobReport.shown().open() : List.of();
        List<WindowRow> worst = all.stream()
                .sorted(Comparator.comparing((WindowRow row) -> !jobReport.alerts.isAbove(row))
                        .thenComparing(Alerts.WORST_FIRST))
                .limit(MOST_ROWS)
                .toList();
        TextTable table =
                new TextTable(jobReport.messages, "llrrl").header("window", "endpoint", "requests", "errorRate", "");
        for (WindowRow row : worst) {
            String waits = jobReport.waits(row.key());
            table.row(
                    jobReport.times.span(row.key()),
                    TextTable.clip(row.key().endpoint()),
                    row.requests(),
                    jobReport.alerts.rate(List.of(row)),
                    jobReport.alerts.isAbove(row) ? jobReport.messages.get("open.aboveAnd", waits) : waits);
        }
        return listing(
                "open",
                table,
                worst.stream().map(WindowRow::key).toList(),
                all.size(),
                jobReport.outcome.shownSide() + "/windows.csv");
    }

    /** The worst are those with an alert, and then those whose requests differ most. */
    private Listing differences() {
        List<Side> sides = jobReport.outcome.sides();
        List<Map<WindowKey, Long>> requests = sides.stream()
                .map(side -> (differing.isEmpty() ? Stream.<WindowRow>empty() : jobReport.windows(side).all().stream())
                        .filter(row -> differing.contains(row.key()))
                        .collect(Collectors.toMap(WindowRow::key, WindowRow::requests, Long::sum)))
                .toList();
        ToLongFunction<WindowKey> spread = key -> {
            LongSummaryStatistics counts = requests.stream()
                    .mapToLong(side -> side.getOrDefault(key, 0L))
                    .summaryStatistics();
            return counts.getMax() - counts.getMin();
        };
        Set<WindowKey> alerts =
                jobReport.alerts.all().stream().map(WindowRow::key).collect(Collectors.toSet());
        List<WindowKey> worst = differing.stream()
                .sorted(Comparator.comparing((WindowKey key) -> !alerts.contains(key))
                        .thenComparingLong(key -> -spread.applyAsLong(key))
                        .thenComparing(Comparator.naturalOrder()))
                .limit(MOST_ROWS)
                .toList();
        TextTable table = new TextTable(jobReport.messages, "");
        table.row(Lists.join(
                        List.of(jobReport.messages.get("column.window"), jobReport.messages.get("column.endpoint")),
                        sides.stream().map(Side::title).toList())
                .toArray());
        for (WindowKey key : worst) {
            Stream<String> counts = IntStream.range(0, sides.size())
                    .mapToObj(at -> Optional.ofNullable(requests.get(at).get(key))
                                    .map(count -> jobReport.messages.count(count, "request"))
                                    .orElse("–")
                            + (jobReport.windows(sides.get(at)).alerts().containsKey(key) ? " ▲" : ""));
            table.row(Stream.concat(Stream.of(jobReport.times.span(key), TextTable.clip(key.endpoint())), counts)
                    .toArray());
        }
        return listing("differing", table, worst, differing.size(), "summary.json");
    }

    private Listing listing(String id, TextTable table, List<WindowKey> windows, int total, String file) {
        Messages messages = jobReport.messages;
        return new Listing(
                id,
                messages.get("list." + id, total, jobReport.outcome.shownSide().title()),
                table.cells(),
                windows,
                total > windows.size()
                        ? messages.get("alerts.worst", windows.size(), total - windows.size(), file)
                        : "");
    }
}
