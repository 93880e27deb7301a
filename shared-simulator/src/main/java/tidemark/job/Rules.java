package tidemark.job;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.notation.Percent;
import tidemark.rows.Values;

/**
 * What {@code job.yaml} says under {@code compare}. Columns are in lower case.
 *
 * @param rename for each side, the name that each of some of its columns is to have
 * @param unordered arrays whose order means nothing
 */
public record Rules(
        List<String> ignore,
        Map<String, Map<String, String>> rename,
        Map<String, Tolerance> tolerance,
        List<String> unordered)
        implements Serializable {
    public static final Rules NONE = new Rules(List.of(), Map.of(), Map.of(), List.of());

    /** How far two numbers may be apart: by an amount, or by a percentage of the greater. */
    public record Tolerance(BigDecimal amount, boolean percent) implements Serializable {
        public static Tolerance parse(String text) {
            if (text.endsWith("%")) {
                return new Tolerance(Percent.parse(text).value(), true);
            }
            if (!text.matches("\\d+(\\.\\d+)?([eE]-?\\d{1,2})?")) {
                throw new Refusal("'" + text + "' is not a tolerance. Write it like 0.001 or 5%.");
            }
            return new Tolerance(new BigDecimal(text), false);
        }

        public boolean allows(Number one, Number other) {
            if (!Double.isFinite(one.doubleValue()) || !Double.isFinite(other.doubleValue())) {
                return false;
            }
            BigDecimal first = new BigDecimal(one.toString());
            BigDecimal second = new BigDecimal(other.toString());
            BigDecimal most =
                    percent ? amount.movePointLeft(2).multiply(first.abs().max(second.abs())) : amount;
            return first.subtract(second).abs().compareTo(most) <= 0;
        }

        @Override
        public String toString() {
            return amount.toPlainString() + (percent ? "%" : "");
        }
    }

    public Map<String, String> renamed(Side side) {
        return rename.getOrDefault(side.name(), Map.of());
    }

    /** Whether a rule lets a column's values differ. */
    public boolean loosens(String column) {
        return ignore.contains(column) || tolerance.containsKey(column) || unordered.contains(column);
    }

    /** Whether it lets these two. */
    public boolean excuses(String column, @Nullable Object one, @Nullable Object other) {
        if (ignore.contains(column)) {
            return true;
        }
        if (one instanceof List<?> first && other instanceof List<?> second) {
            return unordered.contains(column)
                    && Values.areClose(
                            first.stream().sorted(Values::compare).toList(),
                            second.stream().sorted(Values::compare).toList());
        }
        Tolerance allowed = tolerance.get(column);
        return allowed != null
                && one instanceof Number first
                && other instanceof Number second
                && allowed.allows(first, second);
    }
}
