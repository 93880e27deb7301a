package tidemark.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import tidemark.io.Csv;
import tidemark.notation.CodePoints;
import tidemark.notation.Times;

/**
 * What a cell holds: null, or a Boolean, Long, Double, BigDecimal, String, LocalDate or Instant. An array is a List of
 * values, and a row a Map of them, whose names match in any letter case.
 */
public final class Values {
    /** A sum of doubles depends on its order, by about so much. */
    private static final double TOLERANCE = 1e-12;

    private Values() {}

    /** An engine's number as ours. */
    static @Nullable Object of(@Nullable Object value) {
        if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        }
        return value instanceof Float number ? Double.valueOf(number.doubleValue()) : value;
    }

    public static List<@Nullable Object> array(int size, Row.Cells elements) {
        return Row.of(size, elements).values();
    }

    public static Map<String, @Nullable Object> row(List<Schema.Column> fields, Row.Cells cells) {
        Map<String, @Nullable Object> row = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (int at = 0; at < fields.size(); at++) {
            row.put(fields.get(at).name(), of(cells.at(at)));
        }
        return row;
    }

    /** The value of a {@link Type#map}. The function makes an engine's key or value ours. */
    public static List<@Nullable Object> map(
            Type type, Map<?, ?> entries, BiFunction<Type, @Nullable Object, @Nullable Object> ours) {
        List<Schema.Column> parts = type.element().parts();
        return entries.entrySet().stream()
                .<@Nullable Object>map(entry ->
                        row(parts, at -> ours.apply(parts.get(at).type(), at == 0 ? entry.getKey() : entry.getValue())))
                .sorted(Values::compare)
                .toList();
    }

    /** Bytes are compared as their text or, if they are none, in hexadecimal. */
    public static String ofBytes(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        return text.indexOf('\uFFFD') < 0 ? text : "0x" + HexFormat.of().formatHex(bytes);
    }

    /** The one text of a value, in every file and on every screen. */
    public static String text(@Nullable Object value) {
        if (value instanceof Instant time && time.equals(time.truncatedTo(ChronoUnit.MILLIS))) {
            return Times.iso(time.toEpochMilli());
        }
        if (value instanceof List || value instanceof Map) {
            return json(value, new StringBuilder()).toString();
        }
        return value instanceof BigDecimal number ? number.toPlainString() : String.valueOf(value);
    }

    static StringBuilder json(@Nullable Object value, StringBuilder json) {
        String comma = "";
        if (value instanceof List<?> array) {
            json.append('[');
            for (Object element : array) {
                json(element, json.append(comma));
                comma = ",";
            }
            return json.append(']');
        }
        if (value instanceof Map<?, ?> row) {
            json.append('{');
            for (Map.Entry<?, ?> field : row.entrySet()) {
                json(field.getValue(), json(field.getKey(), json.append(comma)).append(':'));
                comma = ",";
            }
            return json.append('}');
        }
        if (value instanceof String
                || value instanceof Temporal
                || (value instanceof Double number && !Double.isFinite(number))) {
            JsonStringEncoder.getInstance().quoteAsString(text(value), json.append('"'));
            return json.append('"');
        }
        return json.append(text(value));
    }

    static @Nullable String cell(@Nullable Object value) {
        return value == null ? null : value instanceof String text ? Csv.guard(text) : text(value);
    }

    /** Compares values as values: 7, 7.0 and 7.00 are equal, null equals null, and the text "7" is none of them. */
    public static int compare(@Nullable Object left, @Nullable Object right) {
        return compare(left, right, 0);
    }

    /** Whether two values are equal, but for the last digits of a floating-point number. */
    public static boolean areClose(@Nullable Object left, @Nullable Object right) {
        return compare(left, right, TOLERANCE) == 0;
    }

    @SuppressWarnings("unchecked")
    private static int compare(@Nullable Object left, @Nullable Object right, double tolerance) {
        if (left == null || right == null) {
            return Boolean.compare(left != null, right != null);
        }
        if (left instanceof String one && right instanceof String other) {
            return CodePoints.compare(one, other);
        }
        if (left instanceof Number one && right instanceof Number other) {
            return compareNumbers(one, other, tolerance);
        }
        if (left instanceof List<?> one && right instanceof List<?> other) {
            return Arrays.compare(one.toArray(), other.toArray(), (mine, its) -> compare(mine, its, tolerance));
        }
        if (left instanceof Map<?, ?> one && right instanceof Map<?, ?> other) {
            int names = String.valueOf(one.keySet()).compareToIgnoreCase(String.valueOf(other.keySet()));
            return names != 0
                    ? names
                    : compare(new ArrayList<>(one.values()), new ArrayList<>(other.values()), tolerance);
        }
        return left.getClass() == right.getClass()
                ? ((Comparable<Object>) left).compareTo(right)
                : left.getClass().getName().compareTo(right.getClass().getName());
    }

    private static int compareNumbers(Number one, Number other, double tolerance) {
        // Adding 0 makes −0.0 the zero that it equals.
        double first = one.doubleValue() + 0.0;
        double second = other.doubleValue() + 0.0;
        int roughly = Double.compare(first, second);
        if (!Double.isFinite(first) || !Double.isFinite(second)) {
            return roughly;
        }
        boolean floating = one instanceof Double || other instanceof Double;
        if (tolerance > 0
                && floating
                && !(isWhole(one) && isWhole(other))
                && Math.abs(first - second) <= tolerance * Math.max(1, Math.max(Math.abs(first), Math.abs(second)))) {
            return 0;
        }
        return roughly != 0 || one.equals(other)
                ? roughly
                : new BigDecimal(one.toString()).compareTo(new BigDecimal(other.toString()));
    }

    private static boolean isWhole(Number number) {
        return number instanceof BigDecimal exact
                ? exact.stripTrailingZeros().scale() <= 0
                : number.doubleValue() == Math.rint(number.doubleValue());
    }
}
