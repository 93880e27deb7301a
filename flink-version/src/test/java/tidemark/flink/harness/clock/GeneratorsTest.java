package tidemark.flink.harness.clock;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.junit.jupiter.api.Test;
import tidemark.job.Idleness;
import tidemark.runfolder.Partitions;

class GeneratorsTest {
    private static final WatermarkStrategy<String> STOCK =
            WatermarkStrategy.forBoundedOutOfOrderness(Duration.ofMillis(10));

    @Test
    void flinksOwnGeneratorStaysOneMillisecondShortOfTheDelay() {
        Generators<String> one = new Generators<>(STOCK, Idleness.NEVER, new Generators.State());
        one.see(0, 0, "before the watermark reaches 1970", 5);
        assertThat(one.watermark()).isEqualTo(Generators.NONE);

        one.see(0, 0, "record", 100);
        assertThat(one.watermark()).isEqualTo(89);
    }

    @Test
    void aSilentPartitionHoldsTheWatermarkUntilItIsIdleAndAgainFromItsNextRecord() {
        Generators<String> two = two(new Idleness(2), new Generators.State());
        two.see(0, 0, "a", 100);
        two.endStep(0);
        two.see(1, 0, "a", 200);
        assertThat(two.watermark()).isEqualTo(Generators.NONE);

        two.endStep(1);
        assertThat(two.watermark()).isEqualTo(189);

        two.see(2, 1, "b", 50);
        two.see(2, 0, "a", 300);
        assertThat(two.watermark()).isEqualTo(189);
    }

    @Test
    void onceAllAreIdleTheWatermarkGoesToTheFastest() {
        Generators<String> two = two(new Idleness(1), new Generators.State());
        two.see(0, 0, "a", 100);
        two.see(0, 1, "b", 500);
        two.endStep(0);
        assertThat(two.watermark()).isEqualTo(89);
        assertThat(two.isIdle()).isFalse();

        two.endStep(1);
        assertThat(two.watermark()).isEqualTo(489);
        assertThat(two.isIdle()).isTrue();
    }

    @Test
    void aRestoredPartitionIsStillIdle() {
        Generators<String> before = two(new Idleness(1), new Generators.State());
        before.see(0, 0, "a", 100);
        before.endStep(0);

        Generators<String> after = two(new Idleness(1), before.state());
        after.see(1, 0, "a", 200);

        assertThat(after.watermark()).isEqualTo(189);
    }

    private static Generators<String> two(Idleness idleness, Generators.State state) {
        Generators<String> generators = new Generators<>(STOCK, idleness, state);
        generators.cover(List.of(new Partitions.Partition("a", 0), new Partitions.Partition("b", 0)));
        return generators;
    }
}
