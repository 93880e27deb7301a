package tidemark.intake;

import org.jspecify.annotations.Nullable;

/** What intake makes of one line or row of a user's file. */
public sealed interface Entry {
    long line();

    /**
     * A record, as the step file will hold it.
     *
     * @param time its event time, in a job that has one
     * @param remark what the user should know of it, as the name of a count: {@code withoutAmount}, say
     */
    record Accepted(
            long line, String record, long time, @Nullable String remark) implements Entry {}

    record Rejected(long line, String reason, String text) implements Entry {}

    /** A line that {@code --only} leaves out. */
    record LeftOut(long line) implements Entry {}
}
