package tidemark.intake.formats;

import static java.util.Objects.requireNonNull;

/** One line cannot be read. It is set aside with this reason, and the run goes on. */
public final class Unreadable extends Exception {
    public static final String NOT_TEXT = "the line is not UTF-8 text; try --encoding UTF-16LE, or decompress the file";

    public Unreadable(String reason) {
        super(reason, null, false, false);
    }

    public String reason() {
        return requireNonNull(getMessage());
    }

    /** A value as a reason quotes it. */
    public static String quote(String value) {
        return "'" + (value.length() > 160 ? value.substring(0, 160) + "…" : value) + "'";
    }
}
