package tidemark.intake.formats;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;

/** Numbers as data sets and spreadsheets write them. */
public final class Numbers {
    public static final Pattern PLAIN = Pattern.compile("\\d{1,30}(\\.\\d{1,30})?");

    private static final Set<String> MISSING = Set.of("", "null", "nan", "na", "n/a", "none", "\\n");
    private static final Pattern POINT =
            Pattern.compile("[+-]?(\\d{1,30}(\\.\\d{0,60})?|\\.\\d{1,60})([eE][+-]?\\d{1,2})?");
    private static final Pattern COMMA = Pattern.compile("[+-]?\\d{1,30},\\d{1,60}([eE][+-]?\\d{1,2})?");
    private static final Pattern GROUPS_THEN_POINT =
            Pattern.compile("[+-]?[1-9]\\d{0,2}([, '])\\d{3}(\\1\\d{3}){0,8}(\\.\\d{1,60})?");
    private static final Pattern GROUPS_THEN_COMMA =
            Pattern.compile("[+-]?[1-9]\\d{0,2}([. ])\\d{3}(\\1\\d{3}){0,8}(,\\d{1,60})?");
    private static final Pattern ONE_GROUP = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");

    /** One currency sign, before the digits or after them. */
    private static final Pattern CURRENCY = Pattern.compile("^([-+(]?) *[$€] *| *[$€](?= *\\)?$)");

    private Numbers() {}

    /**
     * Null for a missing value.
     *
     * @param pointIsDecimal whether the file's kind settles what {@code 1.234} means
     * @throws Refusal if the text could be two different numbers
     */
    public static @Nullable BigDecimal parse(String cell, boolean pointIsDecimal) throws Unreadable {
        if (isOnlyDigits(cell, pointIsDecimal)) {
            return new BigDecimal(cell);
        }
        String text = CURRENCY.matcher(
                        cell.replaceAll("\\h", " ").replace('−', '-').strip())
                .replaceFirst("$1");
        if (text.isEmpty() && cell.matches("(?s).*[$€].*")) {
            throw new Unreadable(Unreadable.quote(cell) + " is a unit, not a number");
        }
        if (MISSING.contains(text.toLowerCase(Locale.ROOT))) {
            return null;
        }
        if (text.startsWith("(") && text.endsWith(")")) {
            text = "-" + text.substring(1, text.length() - 1);
        }
        if (ONE_GROUP.matcher(text).matches() && !(pointIsDecimal && text.contains("."))) {
            throw new Refusal(
                    Unreadable.quote(cell) + " could have three decimals or a thousands separator. Save the file"
                            + " with no thousands separator and at most two decimals.");
        }
        if (POINT.matcher(text).matches() || COMMA.matcher(text).matches()) {
            return new BigDecimal(text.replace(',', '.'));
        }
        if (GROUPS_THEN_POINT.matcher(text).matches()) {
            return new BigDecimal(text.replaceAll("[, ']", ""));
        }
        if (GROUPS_THEN_COMMA.matcher(text).matches()) {
            return new BigDecimal(text.replaceAll("[. ]", "").replace(',', '.'));
        }
        throw new Unreadable(Unreadable.quote(cell) + " is not a number");
    }

    /** Most cells are, with at most one point that cannot be a thousands separator. They need no expression. */
    private static boolean isOnlyDigits(String cell, boolean pointIsDecimal) {
        int point = cell.indexOf('.');
        for (int at = 0; at < cell.length(); at++) {
            if (at != point && (cell.charAt(at) < '0' || cell.charAt(at) > '9')) {
                return false;
            }
        }
        return !cell.isEmpty()
                && cell.length() <= 30
                && point != 0
                && (point < 0 || pointIsDecimal || cell.length() - point != 4);
    }

    /** A whole number that fits an int, however it is spelled: {@code 161} or {@code 161.0}. */
    public static @Nullable Integer parseWhole(String cell) throws Unreadable {
        BigDecimal number = parse(cell, true);
        try {
            return number == null ? null : number.intValueExact();
        } catch (ArithmeticException notWhole) {
            throw new Unreadable(Unreadable.quote(cell) + " is not a whole number of at most nine digits");
        }
    }
}
