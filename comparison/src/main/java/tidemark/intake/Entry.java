package tidemark.intake;

/** What intake makes of one line or row of a user's file. */
public sealed interface Entry {
    long line();

    /** The record is the line for the step file. */
    record Accepted(long line, String record) implements Entry {}

    record Rejected(long line, String reason, String text) implements Entry {}
}
