package tidemark.notation;

import java.time.Instant;
import java.time.LocalDate;

/** Event times. They are milliseconds since 1970, and their text is always in UTC. */
public final class Times {
    /** Spark's watermark starts here, so an earlier record would be late before the stream began. */
    public static final long FIRST = 0;

    public static final long LAST = Instant.parse("9998-12-31T23:59:59.999Z").toEpochMilli();

    private static final long DAY = 86_400_000;

    private Times() {}

    public static boolean isEventTime(Instant time) {
        return time.getEpochSecond() >= FIRST / 1_000 && time.getEpochSecond() <= LAST / 1_000;
    }

    /** {@code 2024-01-15T08:22:03.120Z}, as in result files. */
    public static String iso(long time) {
        return append(new StringBuilder(24), time).append('Z').toString();
    }

    public static long parseIso(String text) {
        return Instant.parse(text).toEpochMilli();
    }

    /** {@code 2024-01-15T08:22:03.120}. It runs for each simulated line, where a DateTimeFormatter dominates. */
    public static StringBuilder append(StringBuilder text, long time) {
        int ofDay = (int) Math.floorMod(time, DAY);
        text.append(LocalDate.ofEpochDay(Math.floorDiv(time, DAY))).append('T');
        twoDigits(text, ofDay / 3_600_000).append(':');
        twoDigits(text, ofDay / 60_000 % 60).append(':');
        twoDigits(text, ofDay / 1_000 % 60).append('.');
        return twoDigits(text, ofDay % 1_000 / 10).append(ofDay % 10);
    }

    private static StringBuilder twoDigits(StringBuilder text, int value) {
        return text.append(value / 10).append(value % 10);
    }
}
