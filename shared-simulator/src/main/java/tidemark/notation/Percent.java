package tidemark.notation;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tidemark.errors.Refusal;

/** A share from 0 % to 100 %, kept exactly. */
public record Percent(BigDecimal value) implements Serializable {
    private static final Pattern FORM = Pattern.compile("(\\d{1,3}(?:[.,]\\d{1,4})?)\\h*%");

    public Percent {
        value = value.stripTrailingZeros();
        if (value.signum() < 0 || value.compareTo(BigDecimal.valueOf(100)) > 0) {
            throw new Refusal(value.toPlainString() + "% is not between 0% and 100%.");
        }
    }

    public static Percent parse(String text) {
        Matcher number = FORM.matcher(text.strip());
        if (!number.matches()) {
            throw new Refusal("'" + text + "' is not a percentage. Write it with its sign, like 10% or 2.5%.");
        }
        return new Percent(new BigDecimal(number.group(1).replace(',', '.')));
    }

    public BigDecimal fraction() {
        return value.movePointLeft(2);
    }

    public boolean isExceededBy(long part, long whole) {
        return BigDecimal.valueOf(part).compareTo(fraction().multiply(BigDecimal.valueOf(whole))) > 0;
    }

    @Override
    public String toString() {
        return value.toPlainString() + "%";
    }
}
