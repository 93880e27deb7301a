package tidemark.flink.harness.clock;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * Where the batch clock stands, in one task. Let W(n) be the watermark that the job's generator gives for the records
 * before step n; with several, the least of theirs. After the records of step n, the watermark becomes W(n).
 *
 * <p>So step n refuses what W(n−1) has closed and then closes windows on W(n), as Spark does. Public fields make it a POJO,
 * which Flink stores without Kryo.
 */
public final class WatermarkState {
    /** What the generator has given, in this task. */
    public long reached;

    /** The same when the step began. */
    public long before;

    /** In force, as this clock reads its times. */
    public long watermark;

    /** Where a job's clocks and their tasks put together what they have seen. */
    interface Pool {
        /** Adds a figure for a step, and gives for each clock the greatest of all that were added for that step. */
        Map<Integer, Long> greatest(int step, Map<Integer, Long> own) throws IOException;
    }

    /**
     * For every barrier of a step. Each task has passed an earlier one since the step began, so at the last all get the
     * same.
     */
    Map<Integer, Long> share(int step, int clock, Pool pool) throws IOException {
        return pool.greatest(step, Map.of(clock, before));
    }

    /**
     * Gives the step's watermark as an instant. A clock that is not among the zones holds nothing back.
     *
     * @param eventTime this clock's
     */
    long endStep(int step, int clock, Map<Integer, ZoneId> zones, EventTime<?> eventTime, Pool pool)
            throws IOException {
        Map<Integer, Long> all = share(step, clock, pool);
        ToLongFunction<Integer> instant =
                each -> EventTime.instant(all.getOrDefault(each, 0L), requireNonNull(zones.get(each)));
        int slowest = Collections.min(zones.keySet(), Comparator.comparingLong(instant));
        long least = instant.applyAsLong(slowest);
        if (least > 0) {
            // An hour that the wall skips or repeats has no instant of its own.
            watermark = eventTime.zone().equals(zones.get(slowest))
                    ? all.getOrDefault(slowest, 0L)
                    : eventTime.onTheWall(least);
        }
        before = reached;
        share(step + 1, clock, pool);
        return least;
    }

    /** After a restore, each task takes on what all had seen. */
    void absorb(WatermarkState other) {
        reached = Math.max(reached, other.reached);
        before = Math.max(before, other.before);
        watermark = Math.max(watermark, other.watermark);
    }
}
