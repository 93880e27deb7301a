package tidemark.report;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.text.NumberFormat;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.history.Step;
import tidemark.notation.Durations;
import tidemark.notation.Names;
import tidemark.notation.Percent;

/** The sentences of the results, in one language. Errors are in English. */
public final class Messages {
    public enum Language {
        EN,
        FR;

        @Override
        public String toString() {
            return Names.of(this);
        }
    }

    private static final int MOST_RECENT = 30_000;

    private final Locale locale;
    private final Map<String, String> sentences = new TreeMap<>();

    /** A page says the same of many lines and windows, and a live one says it again at each step. */
    private final Map<List<Object>, String> recent = new ConcurrentHashMap<>();

    public Messages(Language language) {
        locale = language == Language.FR ? Locale.FRENCH : Locale.ENGLISH;
        for (String owner : List.of("report", "logs", "trips")) {
            ResourceBundle bundle = ResourceBundle.getBundle("tidemark." + owner + ".messages", locale);
            bundle.keySet().forEach(key -> sentences.put(key, bundle.getString(key)));
        }
    }

    public Locale locale() {
        return locale;
    }

    /** Every sentence whose key starts so, for the page to fill in. */
    public Map<String, String> startingWith(String... prefixes) {
        Map<String, String> found = new TreeMap<>(sentences);
        found.keySet().removeIf(key -> Stream.of(prefixes).noneMatch(key::startsWith));
        return found;
    }

    public String get(String key, Object... values) {
        if (recent.size() > MOST_RECENT) {
            recent.clear();
        }
        return recent.computeIfAbsent(
                List.of(key, List.of(values)),
                unseen -> String.format(
                        locale,
                        requireNonNull(sentences.get(key), key),
                        Stream.of(values).map(this::text).toArray()));
    }

    /** {@code 1 line}, {@code 12,000 lines}. */
    public String count(long count, String noun) {
        boolean singular = count == 1 || (count == 0 && locale.equals(Locale.FRENCH));
        return get("count." + noun + (singular ? ".one" : ".other"), count);
    }

    public String percent(double fraction) {
        return get("unit.percent", String.format(locale, "%.1f", 100 * fraction));
    }

    public String percent(Percent exact) {
        return get("unit.percent", exact.value());
    }

    public String millis(@Nullable Integer millis) {
        return millis == null ? "–" : get("unit.millis", millis);
    }

    public String seconds(Duration duration) {
        return String.format(locale, "%.1f s", duration.toMillis() / 1000.0);
    }

    /** {@code a, b and c}. */
    public String list(List<String> items) {
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : get("unit.and", String.join(", ", items.subList(0, last)), items.get(last));
    }

    public String step(Step step) {
        return step.batch() == null ? get("why.idleStep", step.number()) : get("why.batch", step.batch());
    }

    /** 16h58s would read as minutes and, in French, 2m as two metres. */
    private String duration(Duration duration) {
        String text =
                Durations.format(duration).replaceFirst("d(?=\\d+[ms])", "d0h").replaceFirst("h(?=\\d+m?s)", "h0m");
        return locale.equals(Locale.FRENCH)
                ? text.replaceAll("(\\d+)(\\D+)", "$1\u00A0$2 ")
                        .replace("m ", "min ")
                        .replace("d ", "j ")
                        .strip()
                : text;
    }

    public String text(Object value) {
        if (!(value instanceof Number number)) {
            return value instanceof Duration duration ? duration(duration) : value.toString();
        }
        NumberFormat format = NumberFormat.getInstance(locale);
        format.setMinimumFractionDigits(number instanceof BigDecimal exact ? Math.max(0, exact.scale()) : 0);
        return format.format(number);
    }
}
