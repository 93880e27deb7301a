package tidemark.job;

import java.io.Serializable;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a job beyond its {@code job.yaml}. Of a user's, nothing is.
 *
 * @param options by name, which its programs have as arguments; null if it takes none
 * @param rowsPerRecord how many rows one record may count in
 */
public record Traits(StepFormat steps, @Nullable Map<String, String> options, int rowsPerRecord, Set<Flag> flags)
        implements Serializable {
    public static final Traits NONE = new Traits(StepFormat.RECORD_LINES, null, 1, Set.of());

    public enum Flag {
        /** On the shared clock, the order within a step cannot change its rows. Several readers then share a step. */
        IGNORES_ORDER,
        /** It changes no record that it was given, so Flink need not copy each from one operator to the next. */
        REUSES_OBJECTS,
        /** On Flink's own clock, a watermark assigned after the source is kept for each partition, as Kafka's source would. */
        WATERMARK_PER_PARTITION,
        /** Its doubles must be equal to the last digit. */
        EXACT_DOUBLES,
        /** Each side's rows also go to its engine's Parquet sink, which must commit the same. */
        WRITES_PARQUET,
        /** Each side also runs as a batch query, which must give the final table. */
        HAS_BATCH_QUERY,
        /** Flink's sinks have no key and take any row. It is for a trial that asks what a sink changed. */
        WITHOUT_SINK_CONTRACTS
    }
}
