package tidemark.report.rows;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tidemark.collections.Lists;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.history.Step;
import tidemark.job.Side;
import tidemark.notation.Times;
import tidemark.recording.Schedule;
import tidemark.report.Messages;
import tidemark.report.TextTable;
import tidemark.rows.Values;
import tidemark.storedrun.Outcome;

/** Each step of a folder's run, and then the drain: what came in, and what each side added and removed. */
record StepViews(RecordAnalysis inputAnalysis, Outcome outcome, Messages messages) {
    private static final int MOST_ROWS_OF_ALL_STEPS = 3_000;

    /** @param more a sentence on the rows that are left out, or nothing */
    record Listing(String title, List<String> header, List<List<String>> rows, String more) {}

    record View(String title, Listing records, List<Listing> sides) {}

    List<View> all() {
        List<Schedule.Entry> entries = outcome.recording().schedule().entries();
        int most = Math.max(5, Math.min(100, MOST_ROWS_OF_ALL_STEPS / (entries.size() + 1)));
        Map<Side, Map<Integer, List<Change>>> changes = new LinkedHashMap<>();
        outcome.sides()
                .forEach(side -> changes.put(
                        side, outcome.history(side).changes().stream().collect(Collectors.groupingBy(Change::step))));
        IntFunction<List<Listing>> sides = step -> changes.entrySet().stream()
                .map(side -> listing(side.getKey(), step, side.getValue().getOrDefault(step, List.of()), most))
                .toList();
        List<View> views = new ArrayList<>();
        List<Step> steps = outcome.recording().schedule().steps();
        for (Schedule.Entry entry : entries) {
            Step step = entry.step();
            List<List<String>> records = inputAnalysis.firstRecords().get(step.number()).stream()
                    .map(each -> List.of(
                            each.origin().toString(),
                            each.input(outcome.job())
                                    + (each.origin().partition().isEmpty()
                                            ? ""
                                            : "@" + TextTable.clip(each.origin().partition())),
                            Objects.requireNonNullElse(each.text(outcome.job()), messages.get("folder.tombstone"))))
                    .toList();
            views.add(new View(
                    messages.stepTitle(steps, step.number()),
                    new Listing("", List.of(), records, more(entry.records() - records.size())),
                    sides.apply(step.number())));
        }
        views.add(new View(
                messages.get("folder.drain"), new Listing("", List.of(), List.of(), ""), sides.apply(Change.DRAIN)));
        return views;
    }

    private Listing listing(Side side, int step, List<Change> changes, int most) {
        History history = outcome.history(side);
        Long watermark = step == Change.DRAIN ? null : history.steps().get(step).watermark();
        return new Listing(
                watermark == null || watermark == 0
                        ? side.title()
                        : messages.get("folder.watermark", side.title(), Times.iso(watermark)),
                Lists.join(List.of(""), history.schema().names()),
                changes.stream()
                        .limit(most)
                        .map(change -> Lists.join(
                                List.of(change.added() ? "+" : "−"),
                                change.row().values().stream()
                                        .map(Values::text)
                                        .map(TextTable::clip)
                                        .toList()))
                        .toList(),
                more(changes.size() - most));
    }

    private String more(long leftOut) {
        return leftOut > 0 ? messages.get("folder.more", leftOut) : "";
    }

    List<String> trace() {
        List<String> lines = new ArrayList<>();
        for (View view : all()) {
            lines.add(view.title());
            view.records().rows().forEach(record -> lines.add("  " + String.join("  ", record)));
            Stream.of(view.records().more()).filter(more -> !more.isEmpty()).forEach(more -> lines.add("  " + more));
            TextTable sides = new TextTable(messages, "ll");
            for (Listing side : view.sides()) {
                List<String> rows = side.rows().stream()
                        .map(row -> IntStream.range(1, row.size())
                                .mapToObj(at -> side.header().get(at) + "=" + row.get(at))
                                .collect(Collectors.joining(" ", row.get(0) + " ", "")))
                        .collect(Collectors.toCollection(ArrayList::new));
                if (rows.isEmpty() || !side.more().isEmpty()) {
                    rows.add(rows.isEmpty() ? "·" : side.more());
                }
                IntStream.range(0, rows.size())
                        .forEach(at -> sides.row(at == 0 ? "  " + side.title() : "", rows.get(at)));
            }
            lines.addAll(sides.lines());
        }
        return lines;
    }
}
