package tidemark.explain.time;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.explain.cause.Cause;
import tidemark.explain.cause.Findings;
import tidemark.explain.cause.Sentence;
import tidemark.explain.trial.Dispute;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.history.Results;
import tidemark.history.Step;
import tidemark.job.Side;
import tidemark.recording.InputRecord;
import tidemark.rows.Row;
import tidemark.rows.Values;
import tidemark.verdict.Difference;
import tidemark.verdict.TableChange;

/**
 * Records that one side dropped and the other kept. The suspects are those that came behind a watermark and belong to a row
 * that differs. A trial without them shows the rest: the row must then agree, and the side that dropped them must not change. A
 * second trial brings them on time: that side must then count them, or it has only filtered them out.
 */
public record LateRecords(Dispute dispute, EventTimes times, Map<Side, SideWatermark> watermarks) {
    private static final int MOST_TOLD = 3;
    private static final int MOST_DIFFERENCES = 1_000;
    private static final int MOST_SUSPECTS = 100_000;

    /** A record that may have been too late for a row, on these sides. */
    private record Suspect(InputRecord record, Difference row, List<Side> lateOn, boolean hasWindow) {}

    /** Gives what is left of the dispute. */
    public Dispute find(Findings findings) throws IOException {
        Set<String> rewritten = rewritten();
        List<Suspect> suspects = suspects(rewritten);
        if (suspects.isEmpty()) {
            findings.ruleOut("ruledOut.noLate");
            return dispute;
        }
        Set<InputRecord> removed = suspects.stream().map(Suspect::record).collect(Collectors.toSet());
        Dispute after = dispute.without(removed).orElse(null);
        if (after == null) {
            findings.ruleOut("ruledOut.lateNotTried");
            return dispute;
        }
        List<Difference> mended = dispute.mendedIn(after);
        int known = findings.causes().size();
        for (Side side : dispute.sides()) {
            Predicate<Map<String, @Nullable Object>> changed =
                    dispute.changeOf(side, after.resultsOf(side)).touches();
            Set<Difference> unchanged = mended.stream()
                    .limit(MOST_DIFFERENCES)
                    .filter(row -> !changed.test(row.key()))
                    .collect(Collectors.toSet());
            ToIntFunction<Difference> lastWritten =
                    lastWritten(dispute.resultsOf(dispute.other(side)).history());
            List<InputRecord> dropped = countedOnTime(
                    side,
                    rewritten,
                    suspects.stream()
                            .filter(each -> each.lateOn().contains(side)
                                    && unchanged.contains(each.row())
                                    && each.record().step().number() <= lastWritten.applyAsInt(each.row()))
                            .map(Suspect::record)
                            .distinct()
                            .toList());
            if (!dropped.isEmpty()) {
                findings.causes().add(cause(side, dropped, after));
            }
        }
        if (findings.causes().size() == known) {
            findings.ruleOut("ruledOut.late", new Sentence.Count(removed.size(), "record"));
            return dispute;
        }
        return after;
    }

    /** A side cannot have kept a record for a row that it had written for good before the record came. */
    private static ToIntFunction<Difference> lastWritten(History history) {
        Map<Set<String>, Map<Row, Integer>> byKey = new HashMap<>();
        return row -> byKey.computeIfAbsent(row.key().keySet(), key -> {
                    int[] places = history.schema().places(List.copyOf(key));
                    Map<Row, Integer> steps = new TreeMap<>();
                    history.changes().forEach(change -> steps.put(change.row().select(places), change.step()));
                    return steps;
                })
                .getOrDefault(Row.of(row.key().values().toArray()), Change.DRAIN);
    }

    /** Each comes at the start of the last batch in which it is not behind. */
    private List<InputRecord> countedOnTime(Side side, Set<String> rewritten, List<InputRecord> unused)
            throws IOException {
        if (unused.isEmpty()) {
            return unused;
        }
        SideWatermark watermark = watermark(side);
        List<Step> batches = dispute.trials().recording().schedule().steps().stream()
                .filter(step -> !step.idle())
                .toList();
        Set<InputRecord> moved = Set.copyOf(unused);
        Stream<InputRecord> sooner = unused.stream()
                .map(record -> new InputRecord(
                        record.position(),
                        record.origin(),
                        batches.stream()
                                .takeWhile(
                                        step -> step.number() <= record.step().number()
                                                && watermark.reported(step.number() - 1)
                                                        < requireNonNull(times.on(side, record)))
                                .reduce((earlier, later) -> later)
                                .orElse(batches.get(0)),
                        record.line()));
        Results onTime = dispute.trials()
                .run(
                        dispute.job(),
                        List.of(side),
                        Stream.concat(sooner, dispute.records().stream().filter(record -> !moved.contains(record)))
                                .toList(),
                        dispute.steps())
                .results()
                .get(side);
        if (onTime == null) {
            return List.of();
        }
        TableChange change = dispute.changeOf(side, onTime);
        List<Map<String, @Nullable Object>> rows =
                Lists.join(change.gained().named(), change.lost().named());
        RowSpans spans = RowSpans.of(dispute.results().values());
        List<String> key = dispute.job().key();
        return unused.stream()
                .filter(record -> {
                    Map<String, @Nullable Object> values = record.values(dispute.job());
                    rewritten.forEach(values::remove);
                    values.keySet().removeIf(name -> !key.isEmpty() && !key.contains(name.toLowerCase(Locale.ROOT)));
                    return rows.stream().anyMatch(row -> spans.takesIn(row, values, times.on(side, record)));
                })
                .toList();
    }

    /** A record whose window had closed on both sides is left alone, unless there is no other. */
    private List<Suspect> suspects(Set<String> rewritten) {
        RowSpans spans = RowSpans.of(dispute.results().values());
        Map<Difference, Optional<RowSpans.Bounds>> rows = new LinkedHashMap<>();
        dispute.differences().stream().limit(MOST_DIFFERENCES).forEach(row -> rows.put(row, spans.of(row)));
        List<Suspect> suspects = new ArrayList<>();
        for (InputRecord record : dispute.records()) {
            if (suspects.size() < MOST_SUSPECTS
                    && watermarks.values().stream().anyMatch(side -> side.isBehind(record))) {
                Map<String, @Nullable Object> values = record.values(dispute.job());
                rewritten.forEach(values::remove);
                rows.forEach((row, window) -> {
                    List<Side> lateOn = dispute.sides().stream()
                            .filter(side -> isLate(record, window, side))
                            .toList();
                    if (!lateOn.isEmpty() && RowSpans.sharesValues(values, row.key())) {
                        suspects.add(new Suspect(record, row, lateOn, window.isPresent()));
                    }
                });
            }
        }
        List<Suspect> onOne = suspects.stream()
                .filter(each -> !each.hasWindow() || each.lateOn().size() == 1)
                .toList();
        return onOne.isEmpty() ? suspects : onOne;
    }

    /** Columns in which a row that differs has a text that no record has. The job changes those, so they tie no record to a row. */
    private Set<String> rewritten() {
        Map<String, Set<Object>> unseen = new HashMap<>();
        dispute.differences().stream()
                .limit(MOST_DIFFERENCES)
                .forEach(row -> row.key().forEach((column, value) -> {
                    if (value instanceof String) {
                        unseen.computeIfAbsent(column, first -> new HashSet<>()).add(value);
                    }
                }));
        for (InputRecord record : dispute.records()) {
            Map<String, @Nullable Object> values = record.values(dispute.job());
            unseen.forEach((column, texts) -> texts.remove(Values.text(values.get(column))));
        }
        unseen.values().removeIf(Set::isEmpty);
        return unseen.keySet();
    }

    private boolean isLate(InputRecord record, Optional<RowSpans.Bounds> window, Side side) {
        SideWatermark watermark = watermark(side);
        return watermark.isBehind(record)
                && window.map(bounds -> bounds.holds(requireNonNull(times.on(side, record)))
                                && (!bounds.hasEnd() || bounds.end() <= watermark.met(record) + 1))
                        .orElse(true);
    }

    private Cause cause(Side side, List<InputRecord> dropped, Dispute after) {
        SideWatermark watermark = watermark(side);
        List<Step> steps = dispute.trials().recording().schedule().steps();
        List<Sentence> details = new ArrayList<>();
        dropped.stream()
                .limit(MOST_TOLD)
                .forEach(record -> details.add(Sentence.of(
                        "cause.late.record",
                        watermark.name(record),
                        new Sentence.StepOf(steps, record.step().number()),
                        watermark.describe(watermark.met(record)))));
        if (dropped.size() > MOST_TOLD) {
            details.add(Sentence.of("cause.moreLines", dropped.size() - MOST_TOLD));
        }
        details.add(Sentence.of("cause.late.shown", side.title(), dispute.outcome(after)));
        return new Cause(
                Cause.Kind.LATE,
                dropped.get(0).input(dispute.job()),
                side,
                null,
                dropped,
                Sentence.of(
                        "cause.late",
                        side.title(),
                        new Sentence.Count(dropped.size(), "lateRecord"),
                        dispute.other(side).title()),
                dropped.get(0).origin().toString(),
                details,
                List.of(help(side, dropped.get(0))));
    }

    private Sentence help(Side side, InputRecord first) {
        SideWatermark other = watermark(dispute.other(side));
        if (other.isBehind(first) && other.met(first) >= watermark(side).met(first) - 1) {
            String time =
                    dispute.resultsOf(other.side()).notes().watermarks().get(0).time();
            return other.side().engine() == Side.Engine.FLINK
                            && dispute.job().source(other.side()).isSql()
                    ? Sentence.of("help.late.filter", other.side().title(), time)
                    : Sentence.of("help.late.code", other.side().title());
        }
        return Sentence.of(other.isNative() != watermark(side).isNative() ? "help.late.clock" : "help.late.watermark");
    }

    private SideWatermark watermark(Side side) {
        return requireNonNull(watermarks.get(side));
    }
}
