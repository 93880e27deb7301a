package tidemark.report;

import tidemark.storedrun.Outcome;
import tidemark.verdict.Verdict;

/** A judged run, ready to be told in one language. */
public record Report(Outcome outcome, InputAnalysis inputAnalysis, JobReport jobReport, Messages messages) {
    public static Report of(Outcome outcome, InputAnalysis inputAnalysis, Messages messages) {
        return new Report(outcome, inputAnalysis, inputAnalysis.tell(outcome, messages), messages);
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
