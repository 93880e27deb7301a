package tidemark.flink.steps;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class HandsTest {
    private final Map<Integer, long[]> pooled = new HashMap<>();
    private final Hands.Pool pool = (step, own) -> pooled.merge(step, own, Hands::greatest);

    @Test
    void aStepEndsOnTheWatermarkOfTheStepsBeforeItWhicheverTaskReadThem() throws IOException {
        List<Hands> tasks = List.of(Hands.of(1), Hands.of(1));
        List<Long> watermarks = new ArrayList<>();
        long[] times = {5, 50, 40, 70, 0};
        for (int step = 0; step < times.length; step++) {
            tasks.get(step % 2).see(0, times[step], 10);
            for (Hands task : tasks) {
                task.endStep(step, Set.of(0), pool);
            }
            assertThat(tasks.get(1).watermark).isEqualTo(tasks.get(0).watermark);
            watermarks.add(tasks.get(0).watermark);
        }

        assertThat(watermarks).containsExactly(0L, 0L, 40L, 40L, 60L);
    }

    @Test
    void theSlowestInputThatIsReadHoldsItBack() throws IOException {
        Hands hands = Hands.of(3);
        hands.see(0, 100, 10);
        List<Long> watermarks = new ArrayList<>();
        long[] ofSecondInput = {0, 60, 500, 0};
        for (int step = 0; step < ofSecondInput.length; step++) {
            hands.see(1, ofSecondInput[step], 20);
            hands.endStep(step, Set.of(0, 1), pool);
            watermarks.add(hands.watermark);
        }

        assertThat(watermarks).containsExactly(0L, 0L, 40L, 90L);
    }
}
