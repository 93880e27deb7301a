package tidemark.verdict;

import tidemark.job.Side;
import tidemark.model.Timing;

/** Anyone with an opinion on a fact. */
public sealed interface Party {
    String name();

    record OfSide(Side side) implements Party {
        @Override
        public String name() {
            return side.toString();
        }
    }

    record OfModel(Timing timing) implements Party {
        @Override
        public String name() {
            return timing == Timing.BATCH ? "model" : "model-event-clock";
        }
    }

    record Expected() implements Party {
        @Override
        public String name() {
            return "expected";
        }
    }
}
