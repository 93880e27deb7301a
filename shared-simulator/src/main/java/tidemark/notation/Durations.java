package tidemark.notation;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tidemark.errors.Refusal;

/** Durations as users type them: {@code 500ms}, {@code 10s}, {@code 1m30s}, {@code 2h}, {@code 1d}. */
public final class Durations {
    /** With the last record in the year 9998, no window then ends beyond four-digit years. */
    private static final Duration LONGEST = Duration.ofDays(365);

    private static final List<Map.Entry<String, Long>> UNITS = List.of(
            Map.entry("d", 86_400_000L),
            Map.entry("h", 3_600_000L),
            Map.entry("m", 60_000L),
            Map.entry("s", 1_000L),
            Map.entry("ms", 1L));
    private static final Pattern FORM = Pattern.compile(
            UNITS.stream().map(unit -> "(?:(\\d{1,10})" + unit.getKey() + ")?").collect(Collectors.joining()));

    private Durations() {}

    public static Duration parse(String text) {
        String compact = text.equals("0") ? "0s" : text.replace(" ", "");
        Matcher parts = FORM.matcher(compact);
        if (compact.isEmpty() || !parts.matches()) {
            throw new Refusal("'" + text + "' is not a duration. Write it like 500ms, 10s, 2m, 1m30s, 1h or 1d.");
        }
        Duration total = Duration.ZERO;
        for (int unit = 0; unit < UNITS.size(); unit++) {
            String count = parts.group(unit + 1);
            if (count != null) {
                total = total.plusMillis(Long.parseLong(count) * UNITS.get(unit).getValue());
            }
        }
        if (total.compareTo(LONGEST) > 0) {
            throw new Refusal("'" + text + "' is longer than the limit of " + format(LONGEST) + ".");
        }
        return total;
    }

    public static String format(Duration duration) {
        StringBuilder text = new StringBuilder();
        long rest = duration.toMillis();
        for (Map.Entry<String, Long> unit : UNITS) {
            if (rest >= unit.getValue()) {
                text.append(rest / unit.getValue()).append(unit.getKey());
                rest %= unit.getValue();
            }
        }
        return text.isEmpty() ? "0s" : text.toString();
    }

    /** As an interval of SQL. */
    public static String sql(Duration time) {
        return String.format(
                Locale.ROOT,
                "INTERVAL '%d %02d:%02d:%02d.%03d' DAY(3) TO SECOND(3)",
                time.toDays(),
                time.toHoursPart(),
                time.toMinutesPart(),
                time.toSecondsPart(),
                time.toMillisPart());
    }
}
