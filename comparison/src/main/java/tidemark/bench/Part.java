package tidemark.bench;

import tidemark.notation.Names;

/** What the benchmark can measure of TP 10. */
public enum Part {
    /** The course's stream: both baselines, each side, the whole comparison and the quick commands. */
    COURSE,
    /** The same on a large stream, and the comparison on a tenth of it and on many files. */
    LARGE,
    /** A job folder in SQL on the large stream, against TP 10's programs. */
    SQL,
    /** That folder on the course's stream, from a save under {@code --watch} to the verdict. */
    WATCH,
    /** A PySpark script and its port on the course's stream, against that script alone. It is left out if there is no PySpark. */
    PYSPARK,
    /** A hunt that finds nothing. */
    HUNT,
    /** The first four comparisons on a machine. */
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
