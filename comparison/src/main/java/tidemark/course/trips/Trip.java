package tidemark.course.trips;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;
import tidemark.io.Json;

/** The two columns of a taxi trip that the job uses. The amount is in dollars, to the cent. */
public record Trip(@Nullable Integer zone, @Nullable BigDecimal amount) {
    public static final String ZONE = "PULocationID";
    public static final String AMOUNT = "total_amount";

    /** Reads the two columns of a JSON object. */
    public static Trip fromJson(String line) throws IOException {
        JsonNode trip = Json.MAPPER
                .reader(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .readTree(line);
        JsonNode zone = trip.path(ZONE);
        JsonNode amount = trip.path(AMOUNT);
        return new Trip(
                zone.isNumber() ? zone.intValue() : null,
                amount.isNumber() ? amount.decimalValue().setScale(2, RoundingMode.HALF_UP) : null);
    }

    /** A missing amount adds nothing. */
    public BigDecimal revenue() {
        return amount == null ? BigDecimal.valueOf(0, 2) : amount;
    }

    /** A line of a trips step file. */
    public String toJson() {
        return "{\"" + ZONE + "\":" + zone + ",\"" + AMOUNT + "\":" + (amount == null ? null : amount.toPlainString())
                + "}";
    }
}
