package tidemark.intake.kafka;

import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How the user says that topics are reached and read.
 *
 * @param properties the client's own, which may hold secrets
 * @param since the earliest Kafka timestamp to read
 */
public record Access(
        Map<String, String> properties, @Nullable Instant since) {
    public static final Access USUAL = new Access(Map.of(), null);

    private static final Pattern SECRET =
            Pattern.compile("(?i)pass|secret|jaas|key|token|credential|user\\.info|assertion|url");

    private static final Pattern LOGIN_MODULE = Pattern.compile("^org\\.apache\\.kafka\\.[\\w.]+(?=\\s)");

    /** A client's error may quote any part of a value that it could not use, so each word of a secret is hidden. A stray backslash may have joined one to another property's value. */
    String withoutSecrets(String message) {
        Set<String> words = new TreeSet<>(
                Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));
        properties.forEach((name, value) -> {
            if ((SECRET.matcher(name).find() && !name.matches(".*\\.(location|type|algorithm)"))
                    || (value.contains("=") && SECRET.matcher(value).find())) {
                Pattern.compile("[\\p{L}\\p{N}]+")
                        .matcher(LOGIN_MODULE.matcher(value).replaceFirst(""))
                        .results()
                        .forEach(word -> words.add(word.group()));
            }
        });
        words.removeAll(Set.of("username", "password"));
        String said = message;
        for (String word : words) {
            said = said.replaceAll("(?<![\\p{L}\\p{N}])" + word + "(?![\\p{L}\\p{N}])", "…");
        }
        return said.replaceAll("…(\\S*…)+", "…");
    }

    @Override
    public String toString() {
        return "Access" + properties.keySet();
    }
}
