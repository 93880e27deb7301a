package tidemark.job;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a job's output is compared. What {@code job.yaml} leaves open, the sides tell once they have described themselves.
 *
 * @param name of the one that is asked for, if one is
 * @param exactTiming whether a row must appear at the same step on every side
 */
public record OutputSettings(
        @Nullable String name,
        @Nullable Mode mode,
        List<String> key,
        boolean exactTiming,
        Rules rules,
        @Nullable Pairing pairing)
        implements Serializable {
    public static final String SETTING = "output";

    OutputSettings named(@Nullable String other) {
        return other == null ? this : new OutputSettings(other, mode, key, exactTiming, rules, pairing);
    }

    public OutputSettings in(Mode other) {
        return new OutputSettings(name, other, key, exactTiming, rules, pairing);
    }

    public OutputSettings paired(Pairing found, List<String> itsKey) {
        return new OutputSettings(found.name(), mode, itsKey, exactTiming, rules, found);
    }

    /** That of {@code job.yaml} comes before the Spark program's own. */
    Mode comparedMode() {
        return mode != null ? mode : pairing != null ? pairing.mode() : Mode.APPEND;
    }
}
