package tidemark.history;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A batch of records, or a pause in which Spark runs a batch without data.
 *
 * @param number counts all steps, from 0
 * @param batch counts batches alone, from 0; null for an idle step
 */
public record Step(int number, @Nullable Integer batch) {
    public boolean idle() {
        return batch == null;
    }

    /** The step that comes after these. */
    public static Step after(List<Step> steps, boolean idle) {
        return new Step(
                steps.size(),
                idle ? null : (int) steps.stream().filter(step -> !step.idle()).count());
    }
}
