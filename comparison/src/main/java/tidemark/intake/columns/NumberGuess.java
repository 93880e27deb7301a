package tidemark.intake.columns;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.rows.Type;

/** Tells which type keeps each of a column's numbers as it is, and apart from the others. */
final class NumberGuess {
    private static final int MOST_DIGITS = 38;
    private static final int MOST_REMEMBERED = 100_000;

    /** How many decimals each of the first numbers was written with. */
    private final Map<BigDecimal, Integer> written = new HashMap<>();

    /** The same for all, by the decimals that they need. Past the first, only this can rule out 1.1 beside 1.10. */
    private final Map<Integer, Integer> writtenForNeeded = new HashMap<>();

    private boolean mayBeWrittenTwoWays;
    private boolean writtenTwoWays;
    private boolean fitDouble = true;
    private boolean finite = true;
    private int wholeDigits;
    private int decimals;

    /** Null is NaN or an infinity. In text, 1.1 and 1.10 may be two versions, where in JSON they are one number. */
    void see(@Nullable BigDecimal number, boolean inText) {
        if (number == null) {
            finite = false;
            return;
        }
        BigDecimal plain = number.stripTrailingZeros();
        fitDouble &= Cells.fitsDouble(number);
        wholeDigits = Math.max(wholeDigits, plain.precision() - plain.scale());
        decimals = Math.max(decimals, plain.scale());
        if (inText) {
            int scale = number.scale();
            mayBeWrittenTwoWays |= writtenForNeeded.computeIfAbsent(plain.scale(), first -> scale) != scale;
            writtenTwoWays |= written.size() < MOST_REMEMBERED
                    ? written.computeIfAbsent(plain, first -> scale) != scale
                    : mayBeWrittenTwoWays;
        }
    }

    /** For a column that holds more than whole numbers. */
    Type type() {
        if (fitDouble && !writtenTwoWays) {
            return Type.DOUBLE;
        }
        return finite && !writtenTwoWays && wholeDigits + decimals <= MOST_DIGITS
                ? Type.named("decimal(" + MOST_DIGITS + "," + decimals + ")")
                : Type.STRING;
    }
}
