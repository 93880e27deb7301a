package tidemark.report;

import tidemark.run.Outcome;
import tidemark.verdict.Verdict;

/** A judged run, ready to be told in one language. */
public record Report(Outcome outcome, Study study, Story story, Messages messages) {
    public static Report of(Outcome outcome, Study study, Messages messages) {
        return new Report(outcome, study, study.tell(outcome, messages), messages);
    }

    public Verdict verdict() {
        return outcome.verdict();
    }
}
