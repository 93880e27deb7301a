package tidemark.protocol;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a side tells the comparison, as one line on its standard output. */
public record Reply(String side, Kind kind, String text) {
    /** In place of a side's name: every side of the JVM. */
    public static final String ALL = "";

    /** A side is named after its file, and so holds no slash. */
    private static final Pattern FORM = Pattern.compile("tidemark ([A-Z_]+) ([^/]*)/(.*)", Pattern.DOTALL);

    public enum Kind {
        /** The text is a file of the engine's that the side has removed, to undo a kill. */
        REPAIRED,
        /** The text is the number of steps done. */
        PROGRESS,
        /** The order is carried out. The text is an {@link Answer}, as JSON. */
        DONE,
        /** The side stands still inside a step. */
        KILL_ME,
        /** The job has failed, and the engine takes the next order. The text is the cause. */
        FAILED,
        /** The same, but the engine takes no more. */
        BROKEN
    }

    public String toLine() {
        return "tidemark " + kind + " " + side + "/" + text.replaceAll("\\R", " ");
    }

    /** Empty for a line that the JVM itself printed. */
    public static Optional<Reply> parse(String line) {
        Matcher parts = FORM.matcher(line);
        return parts.matches()
                ? Optional.of(new Reply(parts.group(2), Kind.valueOf(parts.group(1)), parts.group(3)))
                : Optional.empty();
    }
}
