package tidemark.job;

import tidemark.notation.Names;

/** Spark's output modes, which the Flink sides reproduce. */
public enum Mode {
    /** Each window once, when it closes. */
    APPEND,
    /** After each batch, the windows that changed. */
    UPDATE,
    /** After each batch, every window. Nothing closes and nothing is late. */
    COMPLETE;

    @Override
    public String toString() {
        return Names.of(this);
    }
}
