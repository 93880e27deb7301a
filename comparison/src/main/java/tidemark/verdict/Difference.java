package tidemark.verdict;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import tidemark.job.Clock;
import tidemark.job.Side;
import tidemark.model.Timing;

/**
 * A fact on which the parties are not all agreed.
 *
 * @param values each party's rows, in the result files' own words. A missing row is none, and a doubled one two.
 */
public record Difference(Fact fact, Map<Party, List<String>> values) {
    /** Whether the side says something else than it should: than the model on its clock, or than was expected. */
    public boolean blames(Side side, Clock clock) {
        Party reference = values.containsKey(new Party.Expected())
                ? new Party.Expected()
                : new Party.OfModel(Timing.of(side, clock));
        return !Objects.equals(values.get(new Party.OfSide(side)), values.get(reference));
    }
}
