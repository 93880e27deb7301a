package tidemark.bench;

import tidemark.notation.Names;

/** What the benchmark can measure of TP 10. */
public enum Part {
    /** The course's stream: both baselines, each side, the whole comparison and the quick commands. */
    COURSE,
    /** The same on a large stream, and the comparison on a tenth of it and on many files. */
    LARGE,
    /** The first two comparisons on a machine. */
    FIRST_RUN,
    /** Over a million windows. */
    WINDOWS,
    /** Many late lines on the native clock, at two sizes. */
    LATE,
    /** How soon each side writes a window. */
    LIVE_DELAY,
    /** An early and a late step of a live run. */
    LIVE_STEPS,
    /** Typed lambdas against column expressions. */
    LAMBDAS;

    @Override
    public String toString() {
        return Names.of(this);
    }
}
