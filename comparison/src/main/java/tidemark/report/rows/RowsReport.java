package tidemark.report.rows;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.definition.FolderInput;
import tidemark.explain.cause.Cause;
import tidemark.explain.time.EventTimes;
import tidemark.explain.time.HeldBack;
import tidemark.history.History;
import tidemark.history.Step;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.notation.Times;
import tidemark.report.DifferenceText;
import tidemark.report.JobReport;
import tidemark.report.Messages;
import tidemark.report.TextTable;
import tidemark.rows.Schema;
import tidemark.rows.Values;
import tidemark.storedrun.Outcome;
import tidemark.verdict.Difference;

/** A run of a job that Tidemark knows nothing of: rows, and the steps at which they came. */
record RowsReport(RecordAnalysis inputAnalysis, Outcome outcome, EventTimes times, Messages messages)
        implements JobReport {
    private static final int MOST_ROWS = 5;

    @Override
    public String agreement(String parties) {
        return messages.get(
                outcome.sides().size() == 1
                        ? "folder.agree.one"
                        : outcome.verdict().terms().expected().isEmpty() ? "folder.agree" : "folder.agree.expected",
                parties,
                messages.count(outcome.history(outcome.shownSide()).size(), "row"));
    }

    @Override
    public String setting(String batches) {
        Job job = inputAnalysis.job();
        return messages.get(
                "folder.setting",
                job.title().isEmpty() ? job.name() : job.title(),
                messages.count(outcome.recording().schedule().records(), "record"),
                batches,
                job.mode(),
                messages.term(job.clock()),
                messages.term(outcome.verdict().terms().strictness().steps() ? "exact" : "any"),
                job.zone());
    }

    @Override
    public String name(Map<String, @Nullable Object> key) {
        return key.size() == 1
                        && !Collections.disjoint(key.keySet(), List.of("column", "step", "input", "side", "output"))
                ? JobReport.super.name(key)
                : Difference.text(key);
    }

    @Override
    public boolean shrinks() {
        return true;
    }

    @Override
    public List<Cause> causes() {
        return new HeldBack(outcome, times).causes();
    }

    @Override
    public Optional<EventTimes> drawn() {
        return Optional.of(times);
    }

    @Override
    public List<List<String>> screen() {
        return List.of(tally(), columns(), firstRows(), accounts().lines());
    }

    @Override
    public List<String> doubts() {
        List<String> warnings = new ArrayList<>();
        if (!inputAnalysis.folder().notRun().isEmpty()) {
            warnings.add(messages.get(
                    "folder.notRun", messages.list(inputAnalysis.folder().notRun())));
        }
        if (outcome.recording().schedule().rejected() > 0
                && inputAnalysis.folder().streams().stream().anyMatch(FolderInput::keepsRaw)) {
            warnings.add(messages.get("folder.rejectedButRaw"));
        }
        otherWatermarks().ifPresent(warnings::add);
        warnings.addAll(otherTypes());
        if (!inputAnalysis.alwaysNull().isEmpty()) {
            warnings.add(messages.get("folder.alwaysNull", messages.list(inputAnalysis.alwaysNull())));
        }
        List<String> unknown = inputAnalysis.job().key().stream()
                .filter(name -> outcome.sides().stream()
                        .allMatch(side ->
                                outcome.history(side).schema().find(name).isEmpty()))
                .toList();
        if (!unknown.isEmpty()) {
            warnings.add(messages.get("folder.unknownKey", messages.list(unknown)));
        }
        return warnings;
    }

    /** Each side makes its own, so that is no difference in itself. But other records could make it one. */
    private Optional<String> otherWatermarks() {
        for (Step step : inputAnalysis.job().clock() == Clock.SHARED
                ? outcome.recording().schedule().steps()
                : List.<Step>of()) {
            Map<String, Long> watermarks = new LinkedHashMap<>();
            outcome.sides()
                    .forEach(side -> watermarks.computeIfAbsent(
                            side.title(),
                            unseen -> outcome.history(side)
                                    .steps()
                                    .get(step.number())
                                    .watermark()));
            if (Set.copyOf(watermarks.values()).size() > 1) {
                return Optional.of(messages.get(
                        "folder.otherWatermarks",
                        messages.step(outcome.recording().schedule().steps(), step.number()),
                        watermarks.entrySet().stream()
                                .map(side -> side.getKey() + " " + Times.iso(side.getValue()))
                                .collect(Collectors.joining(", "))));
            }
        }
        return Optional.empty();
    }

    /** A time and its text look alike on the screen, and are never equal. */
    private List<String> otherTypes() {
        Side first = outcome.sides().get(0);
        List<String> lines = new ArrayList<>();
        for (Side side : outcome.verdict().agrees() ? List.<Side>of() : outcome.sides()) {
            for (Schema.Column column : outcome.history(first).schema().columns()) {
                outcome.history(side)
                        .schema()
                        .find(column.name())
                        .filter(other -> !other.type().isLike(column.type()))
                        .ifPresent(other -> lines.add(messages.get(
                                "folder.otherType",
                                column.name(),
                                column.type(),
                                first.title(),
                                other.type(),
                                side.title())));
            }
        }
        return lines;
    }

    /** How many differences there are of each kind, of which the screen shows a few. */
    private List<String> tally() {
        Map<String, Long> kinds = new LinkedHashMap<>();
        for (Difference each : outcome.verdict().about(Difference.Subject.ROW)) {
            IntSummaryStatistics counts =
                    each.rows().values().stream().mapToInt(List::size).summaryStatistics();
            boolean wholeRow =
                    each.rows().values().stream().flatMap(List::stream).allMatch(Map::isEmpty);
            if (counts.getMin() == 0 || wholeRow) {
                kinds.merge(
                        messages.get(
                                "folder.onlyOn",
                                messages.list(DifferenceText.holders(each, counts.getMin(), messages))),
                        (long) counts.getMax() - counts.getMin(),
                        Long::sum);
            } else {
                kinds.merge(
                        each.columns().isEmpty()
                                ? messages.get("folder.otherNumber")
                                : messages.get("folder.differOn", messages.list(each.columns())),
                        1L,
                        Long::sum);
            }
        }
        return kinds.entrySet().stream()
                .limit(MOST_ROWS)
                .map(kind -> messages.get("folder.tally", kind.getKey(), kind.getValue()))
                .toList();
    }

    private List<String> columns() {
        return inputAnalysis.folder().inputs().stream()
                .filter(FolderInput::inferred)
                .map(input -> messages.get("folder.inferred", input.name(), input.schema()))
                .toList();
    }

    private List<String> firstRows() {
        History shown = outcome.history(outcome.shownSide());
        if (shown.size() == 0) {
            return List.of();
        }
        TextTable table = new TextTable(
                messages,
                shown.schema().columns().stream()
                        .map(column -> column.type().isNumber() ? "r" : "l")
                        .collect(Collectors.joining()));
        table.row(shown.schema().names().toArray());
        shown.result().list().stream()
                .limit(MOST_ROWS)
                .forEach(row -> table.row(row.values().stream()
                        .map(Values::text)
                        .map(TextTable::clip)
                        .toArray()));
        return Lists.join(
                List.of(messages.get("folder.firstRows", outcome.shownSide().title())), table.lines());
    }

    private TextTable accounts() {
        TextTable sides = new TextTable(messages, "llrrrr").header("side", "engine", "read", "rows", "inDrain", "time");
        for (Side side : outcome.sides()) {
            History history = outcome.history(side);
            sides.row(
                    side.title(),
                    (side.engine() == Side.Engine.SPARK ? "Spark " : "Flink ")
                            + outcome.report(side).answer().version(),
                    history.read(),
                    history.size(),
                    history.drained().list().size(),
                    messages.seconds(outcome.report(side).took()));
        }
        return sides;
    }

    @Override
    public Map<String, Function<Side, Object>> live() {
        Map<String, Function<Side, Object>> rows = new LinkedHashMap<>();
        rows.put(messages.get("column.rows"), side -> outcome.history(side).size());
        rows.put(
                messages.get("column.inDrain"),
                side -> outcome.history(side).drained().list().size());
        return rows;
    }

    @Override
    public List<String> trace() {
        return new StepViews(inputAnalysis, outcome, messages).trace();
    }

    @Override
    public Map<String, Object> summary() {
        return new TreeMap<>(Map.of(
                "blamed",
                outcome.blamed().stream().map(Side::name).toList(),
                "notRun",
                inputAnalysis.folder().notRun()));
    }

    @Override
    public Object summary(Side side) {
        return Map.of();
    }

    @Override
    public List<String> scripts() {
        return List.of("report/rows/steps.js");
    }

    @Override
    public Object pageData() {
        return Map.of("views", new StepViews(inputAnalysis, outcome, messages).all());
    }

    @Override
    public Overview overview() {
        return new Overview(List.of(), doubts(), accounts().cells(), Lists.join(tally(), columns()));
    }
}
