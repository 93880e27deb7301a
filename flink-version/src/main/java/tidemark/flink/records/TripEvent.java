package tidemark.flink.records;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A trip on its way through Flink. */
public record TripEvent(int step, @Nullable Integer zone, BigDecimal amount) implements Event<TripEvent> {
    static final TripEvent MARKER = new TripEvent(END_OF_STEP, null, BigDecimal.ZERO);

    @Override
    public TripEvent inStep(int step) {
        return new TripEvent(step, zone, amount);
    }
}
