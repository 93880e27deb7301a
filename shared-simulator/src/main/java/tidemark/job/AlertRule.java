package tidemark.job;

import java.io.Serializable;

/** A window is an alert when its error rate is above the threshold and it holds enough requests. */
public record AlertRule(Percent threshold, long minRequests) implements Serializable {
    public static final AlertRule COURSE = new AlertRule(Percent.parse("10%"), 1);

    public AlertRule {
        if (minRequests < 1) {
            throw new Refusal("The least number of requests for an alert must be 1 or more, not " + minRequests + ".");
        }
    }

    /** Applies the rule to a rate that an engine computed. */
    public boolean firesAtRate(double errorRate, long requests) {
        return requests >= minRequests && errorRate > threshold.fraction().doubleValue();
    }

    /** Applies the rule to counts, with no rounding at all. */
    public boolean fires(long errors, long requests) {
        return requests >= minRequests && threshold.isExceededBy(errors, requests);
    }
}
