package tidemark.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import tidemark.format.Csv;
import tidemark.job.Job;
import tidemark.recording.Recording;
import tidemark.result.BoroughRow;
import tidemark.run.Outcome;
import tidemark.run.RunFolder;
import tidemark.schedule.Step;

/** The one screen that ends a comparison. */
public record Screen(Outcome outcome, Messages messages) {
    static final int MOST_ROWS = 10;

    public List<String> lines(Path shownFolder) throws IOException {
        Headline headline = new Headline(outcome, messages);
        List<List<String>> parts = new ArrayList<>();
        parts.add(List.of(headline.word() + "  " + headline.verdict(), headline.setting()));
        parts.add(new DifferenceText(outcome, messages).lines(shownFolder));
        parts.addAll(outcome.settings().job() == Job.LOGS ? new LogsScreen(outcome, messages).parts() : trips());
        parts.add(resumed());
        parts.add(rejected(shownFolder));
        parts.add(List.of(messages.get("screen.folder", shownFolder, shownFolder.resolve(RunFolder.PAGE))));
        return parts.stream()
                .filter(part -> !part.isEmpty())
                .flatMap(part -> Stream.concat(Stream.of(""), part.stream()))
                .skip(1)
                .toList();
    }

    private List<List<String>> trips() {
        TextTable boroughs = new TextTable(messages, "lrr").header("borough", "trips", "revenue");
        outcome.shown().lastTable().stream()
                .sorted(Comparator.comparingLong(BoroughRow::trips).reversed())
                .forEach(row -> boroughs.row(TextTable.clip(row.borough()), row.trips(), row.revenue()));
        TextTable sides = new TextTable(messages, "lrrlr").header("", "read", "unmatched", "batchQuery", "time");
        outcome.results()
                .forEach((side, results) -> sides.row(
                        side.title() + " " + outcome.report(side).version(),
                        results.read(),
                        outcome.accounts(side).lost(),
                        messages.get(
                                results.batchQuery().equals(results.lastTable())
                                        ? "trips.sameTotals"
                                        : "trips.otherTotals"),
                        messages.seconds(outcome.report(side).took())));
        return List.of(
                Csv.join(List.of(messages.get("trips.table", outcome.shownSide().title())), boroughs.lines()),
                Csv.join(List.of(messages.get("trips.accounts")), sides.lines()));
    }

    private List<String> resumed() {
        if (outcome.reports().values().stream().allMatch(report -> report.firstStep() == 0)) {
            return List.of();
        }
        List<Step> steps = outcome.recording().schedule().steps();
        return outcome.reports().entrySet().stream()
                .map(each -> {
                    int first = each.getValue().firstStep();
                    return first == steps.size()
                            ? messages.get("resume.nothingLeft", each.getKey().title())
                            : messages.get("resume.at", each.getKey().title(), messages.step(steps.get(first)));
                })
                .toList();
    }

    private List<String> rejected(Path shownFolder) throws IOException {
        return outcome.recording()
                .findRejection(origin -> true)
                .map(first -> List.of(messages.get(
                        "screen.rejected",
                        messages.count(outcome.recording().schedule().rejected(), "line"),
                        shownFolder.resolve(Recording.REJECTED),
                        first.origin(),
                        first.reason())))
                .orElse(List.of());
    }
}
