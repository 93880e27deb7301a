package tidemark.run;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import tidemark.history.History;
import tidemark.history.Results;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.recording.Recording;
import tidemark.sides.SideReport;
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

    /** The side whose results are shown when one must stand for all: the first that equals the model. */
    public Side shownSide() {
        return sides().stream().filter(this::equalsModel).findFirst().orElse(sides().get(0));
    }
}
