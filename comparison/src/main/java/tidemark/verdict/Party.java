package tidemark.verdict;

import tidemark.job.Side;
import tidemark.notation.Names;

/** Anyone with a table to compare. Its text is its name in {@code summary.json}. */
public sealed interface Party {
    record OfSide(Side side) implements Party {
        @Override
        public String toString() {
            return side.name();
        }
    }

    record OfModel(Timing timing) implements Party {
        @Override
        public String toString() {
            return timing == Timing.BATCH ? "model" : "model-event-clock";
        }
    }

    /** What a single side is held against. */
    enum Witness implements Party {
        EXPECTED,
        APPEND_MODE,
        PARQUET,
        BATCH_QUERY;

        @Override
        public String toString() {
            return Names.of(this);
        }
    }
}
