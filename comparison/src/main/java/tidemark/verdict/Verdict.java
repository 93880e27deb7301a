package tidemark.verdict;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.history.History;
import tidemark.history.Results;
import tidemark.history.StepRow;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.verdict.Difference.Subject;

/**
 * All on which the sides, the model and what was expected are not agreed. It is a function of the histories alone.
 *
 * @param uncovered the sides' columns that the model does not have, and that are compared between the sides only
 * @param modelled whether a model took part
 * @param closeCells how many cells of the final table are equal only as floating-point numbers are
 */
public record Verdict(
        List<Difference> differences,
        List<Lag> lags,
        List<String> uncovered,
        boolean modelled,
        long closeCells,
        List<RuleUse> rules,
        Terms terms) {
    /** The columns that a history's rows are given to compare their timing. No engine's column is named so. */
    private static final Schema WHEN = Schema.of("@step string, @change string");

    public boolean agrees() {
        return differences.isEmpty();
    }

    /** Whether what was expected holds. That may be a difference between the sides, each being right on its own clock. */
    public boolean passes(Clock clock) {
        return terms.differs() ? differences.stream().anyMatch(Difference::partsSides) && !hasFault(clock) : agrees();
    }

    /** Whether there is more than a difference between sides: nothing was compared, or one is wrong by itself. */
    public boolean hasFault(Clock clock) {
        return differences.stream().anyMatch(each -> each.isFault(clock));
    }

    public Status status() {
        return agrees() ? Status.AGREE : Status.DIFFER;
    }

    public List<Difference> about(Subject subject) {
        return differences.stream().filter(each -> each.subject() == subject).toList();
    }

    /** Judges a run. The model has a prediction for each clock that a side ran on, or none if the job has no model. */
    public static Verdict of(Job job, Map<Side, Results> given, Map<Timing, Prediction> model, Terms terms) {
        Map<Side, Results> sides = Alignment.of(job, given);
        Matching matching = Matching.of(
                job,
                terms.strictness(),
                sides.values().stream().map(each -> each.history().schema()).toList());
        Map<Side, History> stepwise = new LinkedHashMap<>();
        Map<Party, History> all = new LinkedHashMap<>();
        Map<Timing, Map<Party, History>> byClock = new EnumMap<>(Timing.class);
        List<Difference> found = new ArrayList<>();
        sides.forEach((side, results) -> {
            all.put(new Party.OfSide(side), results.history());
            // Flink's stock source takes the files in any order, so on the textbook clock its steps mean nothing.
            if (job.clock() != Clock.TEXTBOOK || side.engine() == Side.Engine.SPARK) {
                stepwise.put(side, results.history());
                byClock.computeIfAbsent(
                                model.isEmpty() ? Timing.BATCH : Timing.of(side, job.clock()),
                                first -> new LinkedHashMap<>())
                        .put(new Party.OfSide(side), results.history());
            }
            found.addAll(againstItself(matching, side, results));
            terms.expected().forEach(list -> found.addAll(list.against(side, results.history(), matching)));
        });
        List<String> columns = names(all.values().stream());
        model.forEach((timing, prediction) -> {
            if (sides.keySet().stream().anyMatch(side -> Timing.of(side, job.clock()) == timing)) {
                all.put(new Party.OfModel(timing), prediction.history());
                byClock.getOrDefault(timing, new HashMap<>()).put(new Party.OfModel(timing), prediction.history());
            }
        });
        List<Difference> unwritten = Declared.lackingOutput(job, sides.keySet());
        found.addAll(unwritten);
        boolean alone = all.size() == 1
                && terms.expected().stream()
                        .noneMatch(said -> sides.keySet().stream().anyMatch(said::concerns));
        if (unwritten.isEmpty()
                && (alone
                        || sides.values().stream()
                                .allMatch(each -> each.history().size() == 0))) {
            found.add(new Difference(Subject.NOTHING, null, Map.of(), List.of(), Map.of(), Set.of()));
        }
        names(all.values().stream()).stream()
                .filter(column -> !job.rules().ignore().contains(column))
                .forEach(column -> found.addAll(lacking(column, all)));
        Diff results = diff(Subject.ROW, matching, areAlike(all) ? Map.of() : all, History::result);
        List<Difference> rows = results.differences(null);
        found.addAll(rows);
        if (job.clock() == Clock.TEXTBOOK && rows.isEmpty()) {
            // Steps cannot be compared, but what had been written by the last one can.
            found.addAll(compare(Subject.ROW, matching, all, History::current));
        }
        Map<Object, Set<Set<Party>>> known =
                rows.stream().collect(Collectors.toMap(Difference::key, Difference::apart));
        byClock.values().stream()
                .filter(peers -> terms.strictness().steps() && !areAlike(peers))
                .flatMap(peers -> compare(Subject.STEP, matching, peers, Verdict::timeline).stream())
                .filter(step -> !known.getOrDefault(step.key(), Set.of()).containsAll(step.apart()))
                .forEach(found::add);
        found.addAll(lost(all, model));
        found.addAll(steps(job.clock(), all, !model.isEmpty()));
        found.addAll(Declared.delays(sides));
        found.addAll(Declared.retractions(job.mode(), sides));
        found.sort(Comparator.comparing(Difference::subject));
        List<String> covered = names(model.values().stream().map(Prediction::history));
        return new Verdict(
                found,
                Lag.among(stepwise, matching),
                columns.stream()
                        .filter(name -> !model.isEmpty() && !covered.contains(name))
                        .toList(),
                !model.isEmpty(),
                results.closeCells(),
                RuleUse.of(job.rules(), sides, results),
                terms);
    }

    /** Then no table made of them can differ, and none need be made. */
    private static boolean areAlike(Map<Party, History> parties) {
        return parties.values().stream().allMatch(parties.values().iterator().next()::hasRowsOf);
    }

    private static List<String> names(Stream<History> histories) {
        return histories
                .flatMap(each -> each.schema().names().stream())
                .distinct()
                .toList();
    }

    /** Every side must have every column that anyone has. */
    private static List<Difference> lacking(String column, Map<Party, History> all) {
        Map<Party, History> parties = new LinkedHashMap<>(all);
        Predicate<History> has = history -> history.schema().names().contains(column);
        parties.entrySet().removeIf(each -> each.getKey() instanceof Party.OfModel && !has.test(each.getValue()));
        return compare(
                Subject.COLUMN,
                Matching.by("column"),
                parties,
                history ->
                        new Rows(Schema.of("column string"), has.test(history) ? List.of(Row.of(column)) : List.of()));
    }

    private static Rows timeline(History history) {
        return new Rows(
                WHEN.plus(history.schema()),
                history.changes().stream()
                        .map(change -> Row.of(change.stepText(), change.kind()).plus(change.row()))
                        .toList());
    }

    /** What a side's sink committed must be its history, and its batch query must give its final table. */
    private static List<Difference> againstItself(Matching matching, Side side, Results results) {
        List<Difference> found = new ArrayList<>();
        Map<Party, Rows> tables = new LinkedHashMap<>();
        if (results.committed() != null) {
            tables.put(new Party.OfSide(side), results.history().current());
            tables.put(Party.Witness.PARQUET, results.committed());
            found.addAll(new Diff(Subject.PARQUET, matching, tables).differences(null));
            tables.clear();
        }
        if (results.batchQuery() != null) {
            tables.put(new Party.OfSide(side), results.history().result());
            tables.put(Party.Witness.BATCH_QUERY, results.batchQuery());
            found.addAll(new Diff(Subject.BATCH_QUERY, matching, tables).differences(null));
        }
        return found;
    }

    private static List<Difference> lost(Map<Party, History> all, Map<Timing, Prediction> model) {
        return model.values().stream()
                .limit(1)
                .flatMap(any -> {
                    Map<Party, Rows> counts = new LinkedHashMap<>();
                    all.forEach((party, history) -> counts.put(
                            party,
                            count(
                                    party instanceof Party.OfModel own
                                            ? Long.valueOf(requireNonNull(model.get(own.timing()))
                                                    .lost())
                                            : any.remainder().of(history))));
                    return new Diff(Subject.COUNT, Matching.by(), counts).differences(any.lostAs()).stream();
                })
                .toList();
    }

    /** Only a model says what each step's watermark must be. */
    private static List<Difference> steps(Clock clock, Map<Party, History> all, boolean modelled) {
        if (clock == Clock.TEXTBOOK) {
            return compare(Subject.COUNT, Matching.by(), all, history -> count(history.read()));
        }
        BiFunction<Subject, String, List<Difference>> column = (subject, name) -> compare(
                subject,
                Matching.by("step"),
                all,
                history -> StepRow.toRows(history.steps()).select(Schema.of("step int, " + name)));
        return Lists.join(
                column.apply(Subject.READ, "read bigint"),
                clock == Clock.SHARED && modelled ? column.apply(Subject.WATERMARK, "watermark timestamp") : List.of());
    }

    private static Rows count(@Nullable Long records) {
        return new Rows(Schema.of("records bigint"), List.of(Row.of(records)));
    }

    private static List<Difference> compare(
            Subject subject, Matching matching, Map<Party, History> parties, Function<History, Rows> table) {
        return diff(subject, matching, parties, table).differences(null);
    }

    private static Diff diff(
            Subject subject, Matching matching, Map<Party, History> parties, Function<History, Rows> table) {
        Map<Party, Rows> tables = new LinkedHashMap<>();
        parties.forEach((party, history) -> tables.put(party, table.apply(history)));
        return new Diff(subject, matching, tables);
    }
}
