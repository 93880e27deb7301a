package tidemark.folder.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.folder.FolderJob;
import tidemark.folder.intake.FolderInput;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.history.Values;
import tidemark.job.Mode;
import tidemark.job.Side;
import tidemark.report.DifferenceText;
import tidemark.report.Messages;
import tidemark.report.PartitionText;
import tidemark.report.Story;
import tidemark.report.TextTable;
import tidemark.run.Outcome;
import tidemark.text.Lists;
import tidemark.text.Times;
import tidemark.verdict.Difference;

/** A run of a job that Tidemark knows nothing of: rows, and the steps at which they came. */
record FolderStory(FolderStudy study, Outcome outcome, Messages messages) implements Story {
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
        FolderJob job = study.job();
        return messages.get(
                "folder.setting",
                job.title().isEmpty() ? job.name() : job.title(),
                messages.count(outcome.recording().schedule().records(), "record"),
                batches,
                job.mode(),
                job.clock(),
                outcome.verdict().terms().strictness().steps() ? "exact" : "any",
                job.zone());
    }

    @Override
    public String name(Map<String, @Nullable Object> key) {
        return key.size() == 1 && (key.containsKey("column") || key.containsKey("step"))
                ? Story.super.name(key)
                : Difference.text(key);
    }

    @Override
    public boolean shrinks() {
        return true;
    }

    /** With no model, that a row waits for a partition shows only by its being in Flink's drain and not in Spark's. */
    @Override
    public List<String> heldBack() {
        List<History> flinks = outcome.sides().stream()
                .filter(side -> side.engine() == Side.Engine.FLINK)
                .map(outcome::history)
                .filter(history -> !history.drained().list().isEmpty())
                .toList();
        boolean behindSpark = outcome.verdict().lags().stream()
                .anyMatch(lag -> lag.later().engine() == Side.Engine.FLINK
                        && lag.sooner().engine() == Side.Engine.SPARK
                        && !lag.stillOpen().isEmpty());
        boolean closedNothing =
                flinks.stream().allMatch(history -> history.changes().get(0).step() == Change.DRAIN);
        List<String> lines = new ArrayList<>();
        study.paces().forEach((stream, pace) -> {
            if (!flinks.isEmpty()
                    && (behindSpark || closedNothing || pace.followed().latest() == null)) {
                lines.addAll(new PartitionText(messages, Times::iso)
                        .holdingBack(pace, study.job().streams().size() > 1 ? stream : "", closedNothing));
            }
        });
        return lines;
    }

    @Override
    public List<List<String>> screen() {
        return List.of(tally(), columns(), firstRows(), accounts().lines());
    }

    @Override
    public List<String> doubts() {
        List<String> warnings = new ArrayList<>();
        for (Side side : study.job().mode() == Mode.APPEND ? outcome.sides() : List.<Side>of()) {
            long removed = outcome.history(side).changes().stream()
                    .filter(change -> !change.added())
                    .count();
            if (removed > 0) {
                warnings.add(messages.get("folder.retracts", side.title(), messages.count(removed, "row")));
            }
        }
        if (!study.alwaysNull().isEmpty()) {
            warnings.add(messages.get("folder.alwaysNull", messages.list(study.alwaysNull())));
        }
        List<String> unknown = study.job().key().stream()
                .filter(name -> outcome.sides().stream()
                        .allMatch(side ->
                                outcome.history(side).schema().find(name).isEmpty()))
                .toList();
        if (!unknown.isEmpty()) {
            warnings.add(messages.get("folder.unknownKey", messages.list(unknown)));
        }
        return warnings;
    }

    /** How many differences there are of each kind, of which the screen shows a few. */
    private List<String> tally() {
        Map<String, Long> kinds = new LinkedHashMap<>();
        for (Difference each : outcome.verdict().about(Difference.Subject.ROW)) {
            List<String> holders = DifferenceText.holders(each, messages);
            kinds.merge(
                    holders.size() < each.rows().size()
                            ? messages.get("folder.onlyOn", messages.list(holders))
                            : each.columns().isEmpty()
                                    ? messages.get("folder.otherNumber")
                                    : messages.get("folder.differOn", messages.list(each.columns())),
                    1L,
                    Long::sum);
        }
        return kinds.entrySet().stream()
                .limit(MOST_ROWS)
                .map(kind -> messages.get("folder.tally", kind.getKey(), kind.getValue()))
                .toList();
    }

    private List<String> columns() {
        return study.folder().inputs().stream()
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
        return new StepViews(study, outcome, messages).trace();
    }

    @Override
    public Map<String, Object> summary() {
        return Map.of("blamed", outcome.blamed().stream().map(Side::name).toList());
    }

    @Override
    public Object summary(Side side) {
        return Map.of();
    }

    @Override
    public List<String> scripts() {
        return List.of("folder/steps.js");
    }

    @Override
    public Object pageData() {
        return Map.of("views", new StepViews(study, outcome, messages).all());
    }

    @Override
    public Overview overview() {
        return new Overview(List.of(), doubts(), accounts().cells(), Lists.join(tally(), columns()));
    }
}
