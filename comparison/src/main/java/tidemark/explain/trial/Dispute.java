package tidemark.explain.trial;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tidemark.explain.cause.Sentence;
import tidemark.history.Results;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.recording.InputRecord;
import tidemark.verdict.Alignment;
import tidemark.verdict.Difference;
import tidemark.verdict.TableChange;
import tidemark.verdict.Terms;
import tidemark.verdict.Verdict;

/**
 * Two sides on some records, and the rows on which they then differ.
 *
 * @param steps how many of the run's the records lie in
 * @param subject whether it is about the rows, or only about their steps
 */
public record Dispute(
        Trials trials,
        Job job,
        List<InputRecord> records,
        int steps,
        Map<Side, Results> results,
        Difference.Subject subject,
        List<Difference> differences) {
    public static Dispute of(
            Trials trials,
            Job job,
            List<InputRecord> records,
            int steps,
            Map<Side, Results> results,
            Difference.Subject subject) {
        return new Dispute(
                trials,
                job,
                records,
                steps,
                Alignment.of(job, results),
                subject,
                Verdict.of(job, results, Map.of(), Terms.of(job, List.of())).about(subject));
    }

    /** Spark's first, if one is Spark's. */
    public List<Side> sides() {
        return List.copyOf(results.keySet());
    }

    public Side other(Side side) {
        return sides().get(1 - sides().indexOf(side));
    }

    public Results resultsOf(Side side) {
        return requireNonNull(results.get(side));
    }

    /** With other code on some sides, which run again. Empty if that could not be tried. */
    public Optional<Dispute> with(Job edited, List<Side> changed) throws IOException {
        return after(trials.run(edited, changed, records, steps), edited, records);
    }

    public Optional<Dispute> without(Set<InputRecord> removed) throws IOException {
        List<InputRecord> kept =
                records.stream().filter(record -> !removed.contains(record)).toList();
        return after(trials.run(job, sides(), kept, steps), job, kept);
    }

    private Optional<Dispute> after(Trials.Trial trial, Job ran, List<InputRecord> kept) {
        Map<Side, Results> all = new LinkedHashMap<>(results);
        all.putAll(trial.results());
        return trial.ran() ? Optional.of(of(trials, ran, kept, steps, all, subject)) : Optional.empty();
    }

    /** How a side's table is another in a trial. */
    public TableChange changeOf(Side side, Results after) {
        return TableChange.between(
                resultsOf(side).history(),
                requireNonNull(Alignment.of(job, Map.of(side, after, other(side), resultsOf(other(side))))
                                .get(side))
                        .history(),
                job.rules());
    }

    /** How many cells differ. A row that a side lacks counts with all its cells. */
    public long size() {
        int width = resultsOf(sides().get(0)).history().schema().columns().size();
        return differences.stream()
                .mapToLong(each ->
                        each.columns().isEmpty() ? width : each.columns().size())
                .sum();
    }

    /** The differences that are gone in another. */
    public List<Difference> mendedIn(Dispute other) {
        Set<String> left = other.differences.stream()
                .map(each -> Difference.text(each.key()))
                .collect(Collectors.toSet());
        return differences.stream()
                .filter(each -> !left.contains(Difference.text(each.key())))
                .toList();
    }

    /** What a change has done, to end a sentence. */
    public Sentence outcome(Dispute after) {
        Sentence said = after.differences.isEmpty()
                ? Sentence.of("cause.thenAgree")
                : Sentence.of("cause.thenFewer", after.differences.size(), differences.size());
        if (!job.sources().equals(trials.recording().job().sources())) {
            said = Sentence.of("cause.withMends", said);
        }
        return records.size() < trials.recording().schedule().records()
                ? Sentence.of("cause.onPart", said, new Sentence.Count(records.size(), "record"))
                : said;
    }
}
