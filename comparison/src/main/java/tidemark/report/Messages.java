package tidemark.report;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.text.NumberFormat;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.explain.cause.Sentence;
import tidemark.history.Change;
import tidemark.history.Step;
import tidemark.notation.Durations;
import tidemark.notation.Names;
import tidemark.notation.Percent;
import tidemark.notation.Times;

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
        List<Object> said = List.of(key, List.of(values));
        String sentence = recent.get(said);
        if (sentence == null) {
            // A value may be a sentence itself, so this is no computeIfAbsent.
            sentence = String.format(
                    locale,
                    requireNonNull(sentences.get(key), key),
                    Stream.of(values).map(this::text).toArray());
            recent.put(said, sentence);
        }
        return sentence;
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

    /** A step goes by its batch, since that is the number that the engines and the options know. */
    public String step(List<Step> steps, int number) {
        return step("why.", steps, number);
    }

    public String stepTitle(List<Step> steps, int number) {
        return step("title.", steps, number);
    }

    private String step(String form, List<Step> steps, int number) {
        if (number == Change.DRAIN) {
            return get(form + "drain");
        }
        int last = number;
        while (last >= 0 && steps.get(last).idle()) {
            last--;
        }
        String name = last < 0
                ? get(form + "firstPause")
                : get(
                        form + (last == number ? "batch" : "pause"),
                        requireNonNull(steps.get(last).batch()));
        return number - last > 1 ? name + " (" + (number - last) + ")" : name;
    }

    /** The value of a setting, such as a clock or a shape of window. */
    public String term(Object setting) {
        String[] words = setting.toString().split(":", 2);
        return sentences.containsKey("term." + words[0])
                ? get("term." + words[0], words[words.length - 1])
                : setting.toString();
    }

    /** A reason is made, and kept, in English. One that has no translation stays so. */
    public String reason(String english) {
        ResourceBundle templates = ResourceBundle.getBundle("tidemark.report.messages", Locale.ENGLISH);
        for (String key : startingWith("reason.").keySet()) {
            Matcher parts = Pattern.compile(
                            Pattern.quote(templates.getString(key)).replace("%s", "\\E(.*?)\\Q"))
                    .matcher(english);
            if (parts.matches()) {
                return get(
                        key,
                        IntStream.rangeClosed(1, parts.groupCount())
                                .mapToObj(parts::group)
                                .toArray());
            }
        }
        return english;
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
        if (value instanceof Sentence sentence) {
            return get(
                    sentence.key(), sentence.values().stream().map(this::text).toArray());
        }
        if (value instanceof List<?> items) {
            return list(items.stream().map(this::text).toList());
        }
        if (value instanceof Sentence.Translated both) {
            return locale.equals(Locale.FRENCH) ? both.french() : both.english();
        }
        if (value instanceof Sentence.StepOf step) {
            return step(step.steps(), step.number());
        }
        if (value instanceof Sentence.Count many) {
            return count(many.count(), many.noun());
        }
        if (value instanceof Instant time) {
            return Times.iso(time.toEpochMilli()).replace('T', ' ').replaceFirst("(\\.000)?Z", "");
        }
        if (!(value instanceof Number number)) {
            return value instanceof Duration duration ? duration(duration) : value.toString();
        }
        NumberFormat format = NumberFormat.getInstance(locale);
        format.setMinimumFractionDigits(number instanceof BigDecimal exact ? Math.max(0, exact.scale()) : 0);
        return format.format(number);
    }
}
