package tidemark.flink.harness.clock;

import java.io.Serializable;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import tidemark.notation.Times;

/**
 * How a job gives a stream its timestamps and its watermark.
 *
 * @param name what the job calls that time
 * @param ofClause whether it is the time minus the delay, as SQL's usually is. DataStream's is 1 ms short of that
 * @param zone in which its times are read off the wall, as SQL's {@code TIMESTAMP} is; UTC for instants
 */
public record EventTime<T>(WatermarkStrategy<T> strategy, String name, boolean ofClause, ZoneId zone)
        implements Serializable {
    public static <T> EventTime<T> of(WatermarkStrategy<T> strategy, String name) {
        return new EventTime<>(strategy, name, false, ZoneOffset.UTC);
    }

    /** What Spark would call the watermark that the generator has emitted: the first time that is not behind it. */
    long bound(long emitted) {
        return ofClause || emitted == Long.MIN_VALUE || emitted == Long.MAX_VALUE ? emitted : emitted + 1;
    }

    /** Spark's watermark starts at 1970, and so nothing is said of an earlier time. */
    static long instant(long time, ZoneId zone) {
        if (time <= 0 || time > Times.LAST) {
            return Math.max(0, time);
        }
        LocalDateTime wall = LocalDateTime.ofInstant(Instant.ofEpochMilli(time), ZoneOffset.UTC);
        return Math.max(0, wall.atZone(zone).toInstant().toEpochMilli());
    }

    long onTheWall(long instant) {
        return instant
                + zone.getRules().getOffset(Instant.ofEpochMilli(instant)).getTotalSeconds() * 1_000L;
    }
}
