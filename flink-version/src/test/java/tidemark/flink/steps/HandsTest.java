package tidemark.flink.steps;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import tidemark.job.Clock;

/** The two clocks, with a delay of 10. */
class HandsTest {
    private final Hands hands = new Hands();

    @Test
    void theBatchClockStandsStillDuringAStepAndClosesOnTheStepsBefore() {
        assertThat(step(Clock.SHARED, 100, 50)).containsExactly(0L, 0L, 0L);
        assertThat(step(Clock.SHARED, 200)).containsExactly(0L, 90L);
        assertThat(step(Clock.SHARED)).containsExactly(190L);
        assertThat(step(Clock.SHARED, 20)).containsExactly(190L, 190L);
    }

    @Test
    void theEventClockMovesAtEachRecordAndNeverBack() {
        assertThat(step(Clock.NATIVE, 5, 100, 50)).containsExactly(0L, 90L, 90L, 90L);
        assertThat(step(Clock.NATIVE, 200)).containsExactly(190L, 190L);
    }

    /** The watermark after each record, and then at the step's end. */
    private List<Long> step(Clock clock, long... times) {
        List<Long> watermarks = new ArrayList<>();
        for (long time : times) {
            hands.see(time, 10, clock);
            watermarks.add(hands.watermark);
        }
        hands.endStep(10);
        watermarks.add(hands.watermark);
        return watermarks;
    }
}
