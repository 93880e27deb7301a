package tidemark.history;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import tidemark.files.Csv;
import tidemark.text.CodePoints;
import tidemark.text.Times;

/** What a cell holds: null, or a Boolean, Long, Double, BigDecimal, String, LocalDate or Instant. */
public final class Values {
    private Values() {}

    /** An engine's value as ours. A time with no zone is in UTC, which is every engine's zone here. */
    static @Nullable Object of(@Nullable Object value) {
        if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        }
        if (value instanceof Float number) {
            return number.doubleValue();
        }
        return value instanceof LocalDateTime time ? time.toInstant(ZoneOffset.UTC) : value;
    }

    /** The one text of a value, in every file and on every screen. */
    public static String text(@Nullable Object value) {
        if (value instanceof Instant time && time.equals(time.truncatedTo(ChronoUnit.MILLIS))) {
            return Times.iso(time.toEpochMilli());
        }
        return value instanceof BigDecimal number ? number.toPlainString() : String.valueOf(value);
    }

    static @Nullable String cell(@Nullable Object value) {
        return value == null ? null : value instanceof String text ? Csv.guard(text) : text(value);
    }

    /** Compares values as values: 7, 7.0 and 7.00 are equal, null equals null, and the text "7" is none of them. */
    @SuppressWarnings("unchecked")
    public static int compare(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return Boolean.compare(left != null, right != null);
        }
        if (left instanceof String one && right instanceof String other) {
            return CodePoints.compare(one, other);
        }
        if (left instanceof Number one && right instanceof Number other) {
            // Adding 0 makes −0.0 the zero that it equals.
            int roughly = Double.compare(one.doubleValue() + 0.0, other.doubleValue() + 0.0);
            return roughly != 0 || one.equals(other) || !Double.isFinite(one.doubleValue())
                    ? roughly
                    : new BigDecimal(one.toString()).compareTo(new BigDecimal(other.toString()));
        }
        return left.getClass() == right.getClass()
                ? ((Comparable<Object>) left).compareTo(right)
                : left.getClass().getName().compareTo(right.getClass().getName());
    }
}
