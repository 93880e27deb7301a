package tidemark.scenario.hunt;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tidemark.job.Side;
import tidemark.report.Report;
import tidemark.scenario.Scenario;
import tidemark.scenario.ScenarioRunner;
import tidemark.sides.JobFailure;
import tidemark.storedrun.RunFolder;
import tidemark.verdict.Difference;
import tidemark.verdict.Party;
import tidemark.verdict.Verdict;

/**
 * A difference to hold on to while its input is cut down.
 *
 * @param sides the one or two that it takes to show it
 */
record FoundDifference(Difference difference, List<Side> sides) implements Symptom {
    /** Empty results are no find, and neither is a table that the user expected. Rows come before all else. */
    static Optional<FoundDifference> in(Verdict verdict) {
        return verdict.differences().stream()
                .filter(each ->
                        each.subject() != Difference.Subject.NOTHING && each.subject() != Difference.Subject.EXPECTED)
                .min(Comparator.comparing(each -> each.subject() != Difference.Subject.ROW))
                .map(first -> new FoundDifference(first, sides(first)));
    }

    private static List<Side> sides(Difference difference) {
        List<Party> parties = List.copyOf(difference.rows().keySet());
        return parties.stream()
                .flatMap(one -> parties.stream()
                        .filter(other -> difference.separates(one, other))
                        .map(other -> Stream.of(one, other)))
                .map(pair -> pair.filter(Party.OfSide.class::isInstance)
                        .map(party -> ((Party.OfSide) party).side())
                        .toList())
                .findFirst()
                .orElseThrow();
    }

    /** A smaller input on which a job fails shows something else. */
    static boolean shows(Scenario candidate, ScenarioRunner runner, RunFolder folder, Predicate<Report> wanted)
            throws IOException {
        try {
            return wanted.test(runner.run(candidate, folder.layout().smallest(), folder));
        } catch (JobFailure failed) {
            return false;
        }
    }

    @Override
    public List<Scenario> guesses(Scenario whole) {
        return LikelyRecords.of(whole, difference.key());
    }

    @Override
    public boolean isShownBy(Scenario candidate, ScenarioRunner runner, RunFolder folder) throws IOException {
        return shows(candidate, runner, folder, report -> isIn(report.verdict()));
    }

    boolean isIn(Verdict verdict) {
        return !verdict.about(difference.subject()).isEmpty();
    }
}
