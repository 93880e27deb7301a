package tidemark.logs.intake;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.intake.Numbers;
import tidemark.intake.Unreadable;
import tidemark.text.Names;

/** A latency's unit, named as the group or field that holds it. */
public enum Unit {
    LATENCY(0),
    SECONDS(3),
    MICROS(-3),
    NANOS(-6);

    private static final Pattern PARTS = Pattern.compile(", ++|\\s++:\\s++|\\s++(?=[-\\d])");
    private static final Pattern SUFFIXED = Pattern.compile("(.*?)\\s*+(ms|s|[uµμ]s|ns)?");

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
            Matcher number = SUFFIXED.matcher(part);
            try {
                BigDecimal value =
                        part.equals("-") || !number.matches() ? null : Numbers.parse(number.group(1), pointIsDecimal);
                if (value != null && value.signum() < 0) {
                    return null;
                }
                if (value != null) {
                    total = value.movePointRight(written(number.group(2)).powerOfTen)
                            .add(total == null ? BigDecimal.ZERO : total);
                }
            } catch (Unreadable noNumber) {
                return null;
            }
        }
        BigDecimal whole = total == null ? null : total.setScale(0, RoundingMode.HALF_UP);
        return whole == null || whole.precision() > 9 ? null : whole.intValue();
    }

    private Unit written(@Nullable String suffix) {
        return switch (Objects.requireNonNullElse(suffix, "")) {
            case "" -> this;
            case "ms" -> LATENCY;
            case "s" -> SECONDS;
            case "ns" -> NANOS;
            default -> MICROS;
        };
    }
}
