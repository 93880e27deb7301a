package tidemark.course.logs.check;

import java.time.Duration;
import tidemark.verdict.Timing;

/**
 * A job that may have produced a submission: the right one, or one with some of the usual mistakes.
 *
 * @param zone the offset in milliseconds of the zone whose hours and days its windows follow
 */
public record Theory(Grouping grouping, Duration delay, Timing timing, boolean misses500, long zone) {
    Theory with(Grouping other) {
        return new Theory(other, delay, timing, misses500, zone);
    }
}
