package tidemark.cli.options;

import tidemark.errors.Refusal;

/** The check that every count on the command line needs. */
public final class Positive {
    private Positive() {}

    public static long require(String option, long value) {
        if (value < 1) {
            throw new Refusal(option + " must be 1 or more, not " + value + ".");
        }
        return value;
    }
}
