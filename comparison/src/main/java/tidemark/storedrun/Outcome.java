package tidemark.storedrun;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import tidemark.history.History;
import tidemark.history.Results;
import tidemark.history.SideNotes;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.recording.Recording;
import tidemark.sides.SideReport;
import tidemark.verdict.Party;
import tidemark.verdict.Verdict;

/** A run, judged. Everything that is shown or saved about it comes from here. */
public record Outcome(
        Manifest manifest,
        Recording recording,
        Map<Side, SideReport> reports,
        Map<Side, Results> results,
        Verdict verdict) {
    public Job job() {
        return recording.job();
    }

    public List<Side> sides() {
        return List.copyOf(results.keySet());
    }

    public History history(Side side) {
        return requireNonNull(results.get(side)).history();
    }

    public SideNotes notes(Side side) {
        return requireNonNull(results.get(side)).notes();
    }

    public SideReport report(Side side) {
        return requireNonNull(reports.get(side));
    }

    /** A side's name with its engine's version. */
    public String title(Side side) {
        return side.title() + " " + report(side).answer().version();
    }

    public boolean equalsModel(Side side) {
        return verdict.differences().stream().noneMatch(difference -> difference.strays(side, job().clock()));
    }

    /**
     * The sides that are held to be wrong. With no model, they are those that lack what was expected, or else those
     * outside the largest group that agrees. If no group is the largest, all are.
     */
    public List<Side> blamed() {
        if (verdict.modelled()) {
            return sides().stream().filter(side -> !equalsModel(side)).toList();
        }
        Set<Set<Party>> apart = verdict.differences().stream()
                .flatMap(each -> each.apart().stream())
                .collect(Collectors.toSet());
        BiPredicate<Side, Party> differs =
                (side, other) -> apart.contains(new HashSet<>(List.of(new Party.OfSide(side), other)));
        List<Side> unexpected = sides().stream()
                .filter(side ->
                        differs.test(side, Party.Witness.EXPECTED) || differs.test(side, Party.Witness.APPEND_MODE))
                .toList();
        if (!unexpected.isEmpty()) {
            return unexpected;
        }
        List<List<Side>> others = sides().stream()
                .map(side -> sides().stream()
                        .filter(other -> differs.test(side, new Party.OfSide(other)))
                        .toList())
                .distinct()
                .sorted(Comparator.comparingInt(List::size))
                .toList();
        return others.size() > 1 && others.get(0).size() == others.get(1).size() ? sides() : others.get(0);
    }

    /** The side whose results are shown when one must stand for all: the first that is not blamed. */
    public Side shownSide() {
        List<Side> blamed = blamed();
        return sides().stream()
                .filter(side -> !blamed.contains(side))
                .findFirst()
                .orElse(sides().get(0));
    }

    /** A difference that is expected may lie with a side that was left out. */
    public boolean passes() {
        boolean someLeftOut = results.size() < job().sides().size();
        return verdict.passes(job().clock()) || (someLeftOut && verdict.agrees());
    }
}
