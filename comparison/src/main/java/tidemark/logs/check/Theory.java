package tidemark.logs.check;

import java.time.Duration;
import tidemark.verdict.Timing;

/** A job that may have produced a submission: the right one, or one with some of the usual mistakes. */
public record Theory(Grouping grouping, Duration delay, Timing timing, boolean misses500) {}
