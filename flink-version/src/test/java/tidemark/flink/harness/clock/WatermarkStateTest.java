package tidemark.flink.harness.clock;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.junit.jupiter.api.Test;
import tidemark.notation.Times;

class WatermarkStateTest {
    private static final ZoneId UTC = ZoneOffset.UTC;
    private static final ZoneId PARIS = ZoneId.of("Europe/Paris");

    private final Map<Integer, Map<Integer, Long>> pooled = new HashMap<>();
    private final WatermarkState.Pool pool = (step, own) -> {
        Map<Integer, Long> all = pooled.computeIfAbsent(step, first -> new HashMap<>());
        own.forEach((clock, time) -> all.merge(clock, time, Math::max));
        return all;
    };

    @Test
    void aStepEndsOnTheWatermarkOfTheStepsBeforeItWhicheverTaskReadThem() throws IOException {
        List<WatermarkState> tasks = List.of(new WatermarkState(), new WatermarkState());
        List<Long> watermarks = new ArrayList<>();
        long[] reached = {0, 40, 30, 60, 0};
        for (int step = 0; step < reached.length; step++) {
            tasks.get(step % 2).reached = Math.max(tasks.get(step % 2).reached, reached[step]);
            for (WatermarkState task : tasks) {
                task.endStep(step, 0, Map.of(0, UTC), in(UTC), pool);
            }
            assertThat(tasks.get(1).watermark).isEqualTo(tasks.get(0).watermark);
            watermarks.add(tasks.get(0).watermark);
        }

        assertThat(watermarks).containsExactly(0L, 0L, 40L, 40L, 60L);
    }

    @Test
    void theSlowestClockThatLeadsToTheOutputHoldsItBack() throws IOException {
        List<WatermarkState> clocks = List.of(new WatermarkState(), new WatermarkState(), new WatermarkState());
        clocks.get(0).reached = 90;
        List<Long> watermarks = new ArrayList<>();
        long[] ofSecond = {0, 40, 480, 480};
        for (int step = 0; step < ofSecond.length; step++) {
            clocks.get(1).reached = ofSecond[step];
            for (int clock = 0; clock < clocks.size(); clock++) {
                clocks.get(clock).endStep(step, clock, Map.of(0, UTC, 1, UTC), in(UTC), pool);
            }
            watermarks.add(clocks.get(0).watermark);
        }

        assertThat(watermarks).containsExactly(0L, 0L, 40L, 90L);
    }

    @Test
    void aTimeOnTheWallIsHeldAgainstAnInstantInItsZone() throws IOException {
        WatermarkState wall = new WatermarkState();
        WatermarkState instant = new WatermarkState();
        wall.reached = Times.parseIso("2024-01-15T09:00:00Z");
        instant.reached = Times.parseIso("2024-01-15T08:30:00Z");
        for (int step = 0; step < 2; step++) {
            wall.endStep(step, 0, Map.of(0, PARIS, 1, UTC), in(PARIS), pool);
            instant.endStep(step, 1, Map.of(0, PARIS, 1, UTC), in(UTC), pool);
        }

        assertThat(Times.iso(wall.watermark)).isEqualTo("2024-01-15T09:00:00.000Z");
        assertThat(Times.iso(instant.watermark)).isEqualTo("2024-01-15T08:00:00.000Z");
    }

    private static EventTime<String> in(ZoneId zone) {
        return new EventTime<>(WatermarkStrategy.noWatermarks(), "ts", true, zone);
    }
}
