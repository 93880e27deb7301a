package tidemark.report;

import java.io.IOException;
import java.util.List;
import tidemark.collections.Lists;
import tidemark.explain.CauseFinder;
import tidemark.explain.cause.Cause;
import tidemark.explain.cause.Findings;
import tidemark.explain.time.HeldBack;
import tidemark.secrets.Secrets;
import tidemark.storedrun.Outcome;
import tidemark.verdict.Verdict;

/** A judged run, ready to be told in one language. */
public record Report(
        Outcome outcome, InputAnalysis inputAnalysis, JobReport jobReport, Messages messages, Findings findings) {
    /** With the causes that take no trial. */
    public static Report of(Outcome outcome, InputAnalysis inputAnalysis, Messages messages) {
        JobReport jobReport = inputAnalysis.tell(outcome, messages);
        return new Report(outcome, inputAnalysis, jobReport, messages, new Findings(jobReport.causes(), List.of()));
    }

    /** With those that trials show, unless the job's model has explained all. Beside them, that rows wait for the drain is no news. */
    public Report investigated(CauseFinder finder) throws IOException {
        Findings found = verdict().agrees() || isExplained() ? Findings.NONE : finder.of(outcome);
        List<Cause> known = findings.causes().stream()
                .filter(cause -> found.causes().isEmpty()
                        || (cause.kind() == Cause.Kind.WATERMARK && !HeldBack.isDrainOnly(cause)))
                // What several sides share would pass for the cause of their difference.
                .filter(cause -> found.ruledOut().isEmpty() || !HeldBack.isDrainOnly(cause) || cause.side() != null)
                .toList();
        return new Report(
                outcome,
                inputAnalysis,
                jobReport,
                messages,
                new Findings(Lists.join(found.causes(), known), found.ruledOut()));
    }

    public CauseText causes() {
        return new CauseText(findings, Secrets.of(outcome.job()), messages);
    }

    /** Whether the sides differ, each is right on its own clock, and records account for every difference. */
    public boolean isExplained() {
        return !verdict().agrees()
                && !verdict().hasFault(outcome.job().clock())
                && verdict().differences().stream().allMatch(jobReport::explains);
    }

    public Verdict verdict() {
        return outcome.verdict();
    }
}
