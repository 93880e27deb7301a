package tidemark.course.logs.model;

import tidemark.errors.Refusal;
import tidemark.notation.Percent;

/** A window is an alert when its error rate is above the threshold and it holds enough requests. */
public record AlertRule(Percent threshold, long minRequests) {

    public AlertRule {
        if (minRequests < 1) {
            throw new Refusal("The least number of requests for an alert must be 1 or more, not " + minRequests + ".");
        }
    }

    /** The threshold as a rate, for the jobs' own alert stages. */
    public double rate() {
        return threshold.fraction().doubleValue();
    }

    /** Applies the rule to counts, with no rounding at all. */
    public boolean fires(long errors, long requests) {
        return requests >= minRequests && threshold.isExceededBy(errors, requests);
    }
}
