package tidemark.run;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import tidemark.explain.Study;
import tidemark.explain.Trace;
import tidemark.job.Settings;
import tidemark.job.Side;
import tidemark.recording.Recording;
import tidemark.result.ResultFiles;
import tidemark.result.Results;
import tidemark.sides.SideReport;
import tidemark.verdict.Accounts;
import tidemark.verdict.Difference;
import tidemark.verdict.Expectation;
import tidemark.verdict.Fact;
import tidemark.verdict.Verdict;

/** A run, judged. Everything that is shown or saved about it comes from here. */
public record Outcome(
        Manifest manifest,
        Recording recording,
        Map<Side, SideReport> reports,
        Map<Side, Results> results,
        Study study,
        Verdict verdict,
        List<Trace> traces) {

    /** Reads the sides' result files and holds them against each other, the model and what was expected. */
    public static Outcome judge(
            Manifest manifest, Recording recording, Map<Side, SideReport> reports, Study study, Expectation expectation)
            throws IOException {
        Settings settings = manifest.settings();
        Map<Side, Results> results = readResults(manifest, recording.folder());
        Verdict verdict = Verdict.of(settings, results, study.predictions(), expectation);
        List<Trace> traces = study.logs() == null
                ? List.of()
                : Trace.between(settings, results, study.logs().analysis(), verdict);
        return new Outcome(manifest, recording, reports, results, study, verdict, traces);
    }

    public static Map<Side, Results> readResults(Manifest manifest, Path runFolder) throws IOException {
        Map<Side, Results> results = new EnumMap<>(Side.class);
        for (Side side : manifest.sides()) {
            results.put(side, ResultFiles.read(runFolder.resolve(side.toString()), manifest.settings()));
        }
        return results;
    }

    public Settings settings() {
        return manifest.settings();
    }

    /** The side whose results are shown when one must stand for all: the first that equals the model. */
    public Side shownSide() {
        return results.keySet().stream()
                .filter(side -> faults(side).isEmpty())
                .findFirst()
                .orElse(results.keySet().iterator().next());
    }

    public Results shown() {
        return requireNonNull(results.get(shownSide()));
    }

    /** The differences in which this side strays from the model on its clock. */
    public List<Difference> faults(Side side) {
        return verdict.differences().stream()
                .filter(difference -> difference.fact().subject() != Fact.Subject.EXPECTED
                        && difference.blames(side, settings().clock()))
                .toList();
    }

    public Accounts accounts(Side side) {
        return Accounts.of(settings(), requireNonNull(results.get(side)));
    }

    public SideReport report(Side side) {
        return requireNonNull(reports.get(side));
    }

    /** What Spark itself says that it dropped. Empty if it did not run, or lost a batch's report in a crash. */
    public OptionalLong sparkDroppedRows() {
        Results spark = results.get(Side.SPARK);
        return spark == null || spark.steps().stream().anyMatch(step -> step.droppedRows() == null)
                ? OptionalLong.empty()
                : OptionalLong.of(spark.steps().stream()
                        .mapToLong(step -> requireNonNull(step.droppedRows()))
                        .sum());
    }
}
