package tidemark.verdict;

import tidemark.job.Clock;
import tidemark.job.Side;

/** The two repeatable ways in which a watermark moves. */
public enum Timing {
    /** Between steps, as in Spark. */
    BATCH,
    /** After each record, as in Flink with its timer taken out. */
    EVENT;

    /** Flink's textbook clock follows no rule. It is held against Spark's, which it was meant to reproduce. */
    public static Timing of(Side side, Clock clock) {
        return side.engine() == Side.Engine.FLINK && clock == Clock.NATIVE ? EVENT : BATCH;
    }
}
