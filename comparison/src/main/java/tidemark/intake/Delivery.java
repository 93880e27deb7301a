package tidemark.intake;

import java.nio.file.Path;
import java.util.List;

/**
 * Some files of one input, or what is new in its topic, and how that becomes batches.
 *
 * @param mayMerge whether they are merged by time if their records call for it
 */
public record Delivery(InputSpec spec, List<Path> files, Batching batching, boolean mayMerge) {
    /** As one batch. */
    public static Delivery whole(InputSpec spec, List<Path> files) {
        return new Delivery(spec, files, new Batching.Whole(), false);
    }
}
