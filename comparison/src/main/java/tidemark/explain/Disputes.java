package tidemark.explain;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import tidemark.explain.time.EventTimes;
import tidemark.explain.time.RowSpans;
import tidemark.explain.trial.Dispute;
import tidemark.explain.trial.Trials;
import tidemark.history.Change;
import tidemark.history.Results;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.recording.InputRecord;
import tidemark.recording.Schedule;
import tidemark.rows.Row;
import tidemark.storedrun.Outcome;
import tidemark.verdict.Difference;
import tidemark.verdict.Party;

/** Picks the pairs of sides to look into, and the records to do that on. A large run is first cut down to those of one row. */
record Disputes(Outcome outcome, Trials trials) {
    static final int MOST_RECORDS = 20_000;
    private static final int MOST_STEPS = 30;

    /** Each side that is blamed, with one that it differs from: of the other engine if there is one. */
    List<List<Side>> pairs() {
        Comparator<Side> sparkFirst = Comparator.comparing(Side::engine).thenComparingInt(outcome.sides()::indexOf);
        List<Side> blamed = outcome.blamed().isEmpty() ? outcome.sides() : outcome.blamed();
        return blamed.stream()
                .flatMap(side -> outcome.sides().stream()
                        .filter(other -> !between(List.of(side, other)).isEmpty())
                        .min(Comparator.comparing(other -> other.engine() == side.engine()))
                        .map(other -> Stream.of(side, other).sorted(sparkFirst).toList())
                        .stream())
                .distinct()
                .toList();
    }

    private List<Difference> between(List<Side> pair) {
        return outcome.verdict().differences().stream()
                .filter(each -> List.of(Difference.Subject.ROW, Difference.Subject.STEP, Difference.Subject.DELAY)
                        .contains(each.subject()))
                .filter(each -> each.separates(new Party.OfSide(pair.get(0)), new Party.OfSide(pair.get(1))))
                .toList();
    }

    /** Whether the pair differs on more than its delays. */
    boolean hasRows(List<Side> pair) {
        return between(pair).get(0).subject() != Difference.Subject.DELAY;
    }

    /** Empty if the part that could be tried shows no difference. */
    Optional<Dispute> of(List<Side> pair) throws IOException {
        Difference first = between(pair).get(0);
        Difference.Subject subject = first.subject();
        Schedule schedule = outcome.recording().schedule();
        int all = schedule.entries().size();
        List<InputRecord> records = new ArrayList<>();
        Map<Side, Results> results = new LinkedHashMap<>();
        if (schedule.records() <= MOST_RECORDS && all <= MOST_STEPS) {
            outcome.recording().forEach(all, records::add);
            pair.forEach(
                    side -> results.put(side, requireNonNull(outcome.results().get(side))));
            return Optional.of(Dispute.of(trials, outcome.job(), records, all, results, subject));
        }
        int steps = (int) Math.min(all, lastWritten(pair, first) + 1L);
        records.addAll(around(first, steps));
        Trials.Trial trial = trials.run(outcome.job(), pair, records, steps);
        return Optional.of(trial)
                .filter(Trials.Trial::ran)
                .map(ran -> Dispute.of(trials, outcome.job(), records, steps, ran.results(), subject))
                .filter(dispute -> !dispute.differences().isEmpty());
    }

    /** A step after the later side wrote the row, by which a record that is late for it has often come. */
    private long lastWritten(List<Side> pair, Difference row) {
        return pair.stream()
                .map(outcome::history)
                .mapToLong(history -> {
                    int[] places = history.schema().places(List.copyOf(row.key().keySet()));
                    Row key = Row.of(row.key().values().toArray());
                    return history.changes().stream()
                                    .filter(change ->
                                            change.row().select(places).compareTo(key) == 0)
                                    .mapToLong(Change::step)
                                    .findFirst()
                                    .orElse(0)
                            + 1;
                })
                .max()
                .orElseThrow();
    }

    /** All, if they are few. Otherwise the row's own, and the latest of each step and partition, which move the watermark. */
    private List<InputRecord> around(Difference row, int steps) throws IOException {
        Job job = outcome.job();
        boolean few = outcome.recording().schedule().entries().stream()
                        .limit(steps)
                        .mapToLong(Schedule.Entry::records)
                        .sum()
                <= MOST_RECORDS;
        Optional<RowSpans.Bounds> window =
                RowSpans.of(outcome.results().values()).of(row);
        List<InputRecord> own = new ArrayList<>();
        Map<List<Object>, Map.Entry<InputRecord, Long>> latest = new HashMap<>();
        outcome.recording().forEach(steps, record -> {
            long time = few ? 0 : Objects.requireNonNullElse(EventTimes.likely(job, record), 0L);
            latest.merge(
                    List.of(record.step(), record.input(job), record.origin().partition()),
                    Map.entry(record, time),
                    BinaryOperator.maxBy(Map.Entry.comparingByValue()));
            if (few
                    || (own.size() < MOST_RECORDS
                            && window.map(bounds -> bounds.holds(time)).orElse(true)
                            && RowSpans.sharesValues(record.values(job), row.key()))) {
                own.add(record);
            }
        });
        return Stream.concat(own.stream(), latest.values().stream().map(Map.Entry::getKey))
                .distinct()
                .sorted(Comparator.comparingLong(InputRecord::position))
                .toList();
    }
}
