package tidemark.verdict;

import org.jspecify.annotations.Nullable;
import tidemark.history.History;

/**
 * What a model says that a side must do. It may know fewer columns than the sides have.
 *
 * @param lostAs what the job calls the records that reach no row
 * @param lost those records, counted one by one
 * @param remainder a side's figure for them, which no engine counts: what its rows leave of what it read, if any
 */
public record Prediction(History history, String lostAs, long lost, Remainder remainder) {
    public interface Remainder {
        @Nullable
        Long of(History side);
    }
}
