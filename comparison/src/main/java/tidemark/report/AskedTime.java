package tidemark.report;

import java.time.Duration;
import java.util.function.LongUnaryOperator;
import tidemark.errors.Refusal;
import tidemark.intake.formats.Timestamps;
import tidemark.intake.formats.Unreadable;

/** The time of {@code --window}. */
public final class AskedTime {
    private AskedTime() {}

    /** For each window's start: a bare time of day is the first such from there. */
    public static LongUnaryOperator near(String text) {
        boolean bare = text.matches("\\d\\d?[:h].*");
        try {
            long time = Timestamps.parse(bare ? "1970-01-01T" + text.replace('h', ':') : text);
            return start -> bare
                    ? start + Math.floorMod(time - start, Duration.ofDays(1).toMillis())
                    : time;
        } catch (Unreadable malformed) {
            throw new Refusal(
                    "--window takes a time like 08:22, 08:22:30 or 2024-01-15T08:22, not '" + text + "'.", malformed);
        }
    }
}
