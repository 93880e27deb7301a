package tidemark.logs.intake;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;
import tidemark.intake.Numbers;
import tidemark.intake.TextFile;
import tidemark.intake.Timestamps;
import tidemark.intake.Unreadable;
import tidemark.logs.Request;

/** Reads log lines of one kind. */
public interface LogLines {
    /** The line as a step file holds it. */
    String toRecord(String line) throws Unreadable;

    /** Checks the fields that a line was cut into. The query string is no part of the endpoint. */
    static Request request(String time, String target, String status, @Nullable Integer latency) throws Unreadable {
        int query = target.indexOf('?');
        String endpoint = (query < 0 ? target : target.substring(0, query)).strip();
        if (endpoint.isEmpty()) {
            throw new Unreadable("the endpoint is empty");
        }
        if (TextFile.isGarbled(endpoint)) {
            throw new Unreadable("the endpoint is not UTF-8 text");
        }
        if (status.length() != 3 || !status.chars().allMatch(digit -> digit >= '0' && digit <= '9')) {
            throw new Unreadable("the status " + Unreadable.quote(status) + " is not three digits");
        }
        return new Request(Timestamps.parse(time), endpoint, Integer.parseInt(status), latency);
    }

    /**
     * A latency in whole milliseconds, or null where the log has none.
     *
     * @param powerOfTen of the unit in milliseconds: 0, or 3 for seconds
     */
    static @Nullable Integer latency(@Nullable String text, int powerOfTen) throws Unreadable {
        if (text == null || text.isEmpty() || text.equals("-")) {
            return null;
        }
        if (Numbers.PLAIN.matcher(text).matches()) {
            BigDecimal millis = new BigDecimal(text).movePointRight(powerOfTen).setScale(0, RoundingMode.HALF_UP);
            if (millis.precision() <= 9) {
                return millis.intValue();
            }
        }
        throw new Unreadable("the latency " + Unreadable.quote(text) + " is not a number from 0 to 999999999 ms");
    }
}
