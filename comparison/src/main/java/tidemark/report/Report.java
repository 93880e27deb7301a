package tidemark.report;

import tidemark.run.Outcome;
import tidemark.verdict.Verdict;

/** A judged run, ready to be told in one language. */
public record Report(Outcome outcome, Study study, Story story, Messages messages) {
    public static Report of(Outcome outcome, Study study, Messages messages) {
        return new Report(outcome, study, study.tell(outcome, messages), messages);
    }

    /** Whether the sides differ, each is right on its own clock, and records account for every difference. */
    public boolean isExplained() {
        return !verdict().agrees()
                && !verdict().hasFault(outcome.job().clock())
                && verdict().differences().stream().allMatch(story::explains);
    }

    public Verdict verdict() {
        return outcome.verdict();
    }
}
