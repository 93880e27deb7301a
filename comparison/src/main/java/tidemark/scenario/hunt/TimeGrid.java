package tidemark.scenario.hunt;

import static tidemark.scenario.hunt.RandomRecords.pick;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import tidemark.notation.Durations;
import tidemark.notation.Times;

/**
 * A schedule's event times lie on a coarse grid, so that they meet window ends, watermarks and each other exactly, or miss them
 * by a millisecond.
 *
 * @param spacing in milliseconds
 * @param reach so many of those are a little more than the watermark's delay
 */
record TimeGrid(long spacing, int reach) {
    private static final long DAY = Duration.ofDays(1).toMillis();
    private static final long MORNING = Duration.ofHours(8).toMillis();
    private static final List<Long> SPACINGS = Stream.of("1s", "5s", "10s", "30s", "1m", "5m", "15m", "1h", "6h", "1d")
            .map(each -> Durations.parse(each).toMillis())
            .toList();
    private static final List<Integer> NUDGES = List.of(-1, 0, 0, 0, 1);

    /** @param anyScale or else the spacing is near the delay */
    static TimeGrid of(long delay, boolean anyScale, Random random) {
        List<Long> near = SPACINGS.stream()
                .filter(each -> each * 8 >= delay && each <= Math.max(delay, 60_000))
                .toList();
        long spacing = pick(random, anyScale || near.isEmpty() ? SPACINGS : near);
        return new TimeGrid(spacing, (int) Math.min(1_000_000, delay / spacing + 2));
    }

    long morningAfter(long time) {
        return (time / DAY + 1) * DAY + MORNING / spacing * spacing;
    }

    /** The time of the next batch. */
    long later(long now, Random random) {
        return now + spacing * random.nextInt(2 * reach);
    }

    /** The time of a record that arrives now. One in three may be a straggler, and none is past the limit. */
    long timeBehind(long now, long limit, Random random) {
        long from = Math.min(now, Math.floorDiv(limit + 1 - now, spacing) * spacing + now);
        long behind = random.nextInt(3) == 0 ? random.nextInt(3 * reach) : random.nextInt(3);
        return Math.max(Times.FIRST, Math.min(limit, from - behind * spacing + pick(random, NUDGES)));
    }
}
