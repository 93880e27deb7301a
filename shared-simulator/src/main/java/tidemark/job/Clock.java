package tidemark.job;

import tidemark.notation.Names;

/** When Flink's watermark moves. Spark's always moves between batches. */
public enum Clock {
    /** Between batches, as Spark's does. */
    SHARED,
    /** After every record. */
    NATIVE,
    /** On a wall-clock timer, behind the stock file source. No two runs need be alike. */
    TEXTBOOK;

    @Override
    public String toString() {
        return Names.of(this);
    }
}
