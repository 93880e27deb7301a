package tidemark.history;

import org.jspecify.annotations.Nullable;
import tidemark.rows.Rows;

/**
 * What a side reports.
 *
 * @param committed its Parquet sink read back, if the job writes one
 * @param batchQuery the same code run as a batch query, if the job asks for that and the run has ended
 */
public record Results(
        History history, @Nullable Rows committed, @Nullable Rows batchQuery, SideNotes notes) {
    public Results(History history) {
        this(history, null, null, SideNotes.NONE);
    }
}
