package tidemark.job;

import java.io.Serializable;
import java.util.List;
import tidemark.notation.Names;

/**
 * What counts as a difference, beyond other rows.
 *
 * @param steps whether a row must also appear at the same step
 * @param doubles whether doubles must be equal to the last digit
 */
public record Strictness(boolean steps, boolean doubles) implements Serializable {
    /** Reads a {@code timing}. */
    public static boolean isExact(String timing) {
        return Names.parse("timing", List.of("any", "exact"), name -> name, timing)
                .equals("exact");
    }
}
