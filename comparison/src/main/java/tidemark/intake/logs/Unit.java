package tidemark.intake.logs;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.intake.formats.Numbers;
import tidemark.intake.formats.Unreadable;
import tidemark.notation.Names;

/** A latency's unit, named as the group or field that holds it. */
public enum Unit {
    LATENCY(0),
    SECONDS(3),
    MICROS(-3),
    NANOS(-6);

    private static final Pattern PARTS =
            Pattern.compile(", ++|(?<=\\.\\d{3}),|\\s++:\\s++|\\s++(?=[-\\d])|(?<=\\d[hm])(?=\\d)");
    private static final Pattern SUFFIXED = Pattern.compile("(.*?)\\s*+(ms|[hms]|[uµμ]s|ns)?");

    /** Of the unit in milliseconds. */
    private final int powerOfTen;

    Unit(int powerOfTen) {
        this.powerOfTen = powerOfTen;
    }

    static @Nullable Unit among(Predicate<String> named) {
        List<Unit> units =
                Stream.of(values()).filter(unit -> named.test(Names.of(unit))).toList();
        return units.isEmpty() ? null : units.get(0);
    }

    /**
     * A latency in whole milliseconds. A list, such as that of a proxy's tries, is added up, and a written unit is
     * honoured. Null for anything else, such as {@code -1}: the request counts all the same.
     */
    public @Nullable Integer millis(@Nullable String text, boolean pointIsDecimal) {
        BigDecimal total = null;
        for (String part : text == null ? new String[0] : PARTS.split(text.strip(), -1)) {
            // In a line of text, 12,30 may be two tries or twelve and a bit.
            if (pointIsDecimal && this != SECONDS && part.contains(",")) {
                return null;
            }
            Matcher number = SUFFIXED.matcher(part);
            try {
                BigDecimal value =
                        part.equals("-") || !number.matches() ? null : Numbers.parse(number.group(1), pointIsDecimal);
                if (value != null && value.signum() < 0) {
                    return null;
                }
                if (value != null) {
                    total = inMillis(value, number.group(2)).add(total == null ? BigDecimal.ZERO : total);
                }
            } catch (Unreadable | Refusal noNumber) {
                return null;
            }
        }
        BigDecimal whole = total == null ? null : total.setScale(0, RoundingMode.HALF_UP);
        return whole == null || whole.precision() > 9 ? null : whole.intValue();
    }

    private BigDecimal inMillis(BigDecimal value, @Nullable String suffix) {
        return switch (Objects.requireNonNullElse(suffix, "")) {
            case "" -> value.movePointRight(powerOfTen);
            case "h" -> value.multiply(BigDecimal.valueOf(3_600_000));
            case "m" -> value.multiply(BigDecimal.valueOf(60_000));
            case "s" -> SECONDS.inMillis(value, null);
            case "ms" -> value;
            case "ns" -> NANOS.inMillis(value, null);
            default -> MICROS.inMillis(value, null);
        };
    }
}
