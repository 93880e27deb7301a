package tidemark.format;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tidemark.job.Refusal;

/** The two columns of a taxi trip that the job uses. The amount is in dollars, to the cent. */
public record Trip(@Nullable Integer zone, @Nullable BigDecimal amount) {
    public static final String ZONE = "PULocationID";
    public static final String AMOUNT = "total_amount";

    private static final Pattern JSON =
            Pattern.compile("\\{\"" + ZONE + "\":(?:null|(.+)),\"" + AMOUNT + "\":(?:null|(.+))}");

    /** Reads what {@link #toJson} wrote. */
    public static Trip fromJson(String line) {
        Matcher values = JSON.matcher(line);
        if (!values.matches()) {
            throw new Refusal("Not a line of a trips step file: " + line);
        }
        return new Trip(
                values.group(1) == null ? null : Integer.valueOf(values.group(1)),
                values.group(2) == null ? null : new BigDecimal(values.group(2)));
    }

    /** A line of a trips step file. */
    public String toJson() {
        return "{\"" + ZONE + "\":" + zone + ",\"" + AMOUNT + "\":" + (amount == null ? null : amount.toPlainString())
                + "}";
    }
}
