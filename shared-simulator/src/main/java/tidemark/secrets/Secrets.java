package tidemark.secrets;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tidemark.io.Json;
import tidemark.job.Job;
import tidemark.job.Source;

/**
 * Hides secrets in a text: whatever is written as one there, such as {@code password=x}, and those that a job's files
 * hold, wherever an engine quotes them.
 */
public final class Secrets {
    /** It knows no file, and so hides only what is written as a secret. */
    public static final Secrets NONE = new Secrets(Set.of());

    /** Anything shorter is in ordinary text too often. */
    private static final int SHORTEST = 4;

    private static final Pattern QUOTE_OR_LINE_END = Pattern.compile("['\"\\\\\\r\\n]");
    private static final Pattern MIXED_WORD = Pattern.compile("(?=\\p{Alnum}*\\d)\\p{Alnum}{6,}+");
    private static final Pattern PLAIN_WORD = Pattern.compile("\\p{L}+|\\d+");

    /** Spark cuts the statement that it quotes, even in the middle of a word. */
    private static final Pattern CUT_WORD = Pattern.compile("(?<=\\.{3})\\w{4,}+|\\b\\w{4,}+(?=\\.{3})");

    /** A hunt asks about the same programs for each of its schedules. */
    private static final Map<String, List<String>> FOUND = Collections.synchronizedMap(new WeakHashMap<>());

    private final Set<String> values;
    private final List<Pattern> patterns;

    private Secrets(Set<String> values) {
        this.values = values;
        patterns = values.stream().map(Secrets::pattern).toList();
    }

    /** Those in the files of a job's sides. */
    public static Secrets of(Job job) {
        return in(job.sides().stream()
                .flatMap(side -> Stream.concat(
                        side.environment().entrySet().stream()
                                .map(each -> each.getKey() + "='" + each.getValue() + "'"),
                        texts(job.source(side))))
                .toList());
    }

    private static Stream<String> texts(Source source) {
        Source.Launch launch = source.launch();
        return Stream.concat(
                Stream.of(source.file(), source.text(), launch == null ? "" : String.join(" ", launch.arguments())),
                source.helpers().values().stream());
    }

    /** A password such as {@code orders}, which the texts also use in the open, is hidden only where it is written as a secret. */
    public static Secrets in(Collection<String> texts) {
        List<String> found = texts.stream()
                .flatMap(text -> FOUND.computeIfAbsent(text, Secrets::find).stream())
                .toList();
        String open = found.isEmpty() ? "" : texts.stream().map(NONE::hide).collect(Collectors.joining("\n"));
        return new Secrets(found.stream()
                .flatMap(Secrets::parts)
                .map(String::strip)
                .filter(part -> part.length() >= SHORTEST)
                .filter(part -> !PLAIN_WORD.matcher(part).matches()
                        || !pattern(part).matcher(open).find())
                .collect(Collectors.toSet()));
    }

    private static List<String> find(String text) {
        return SecretPatterns.find(text).map(found -> found.group(1)).toList();
    }

    /** An engine may quote one line of a secret, or one word, or escape its quotes. Of a JAAS login, it may quote the password alone. */
    private static Stream<String> parts(String secret) {
        List<String> inner = find(secret);
        Stream<String> pieces = inner.isEmpty()
                ? QUOTE_OR_LINE_END.splitAsStream(secret)
                : inner.stream().flatMap(Secrets::parts);
        return Stream.of(
                        Stream.of(secret),
                        pieces,
                        MIXED_WORD.matcher(secret).results().map(MatchResult::group))
                .flatMap(parts -> parts);
    }

    private static Pattern pattern(String value) {
        String edge = PLAIN_WORD.matcher(value).matches() ? "\\b" : "";
        return Pattern.compile(edge + Pattern.quote(value) + edge, Pattern.CASE_INSENSITIVE);
    }

    public Secrets and(Secrets others) {
        Set<String> both = new HashSet<>(values);
        both.addAll(others.values);
        return new Secrets(both);
    }

    /** Puts {@code …} in the place of each secret. Lines keep their numbers. */
    public String hide(String text) {
        BitSet hidden = new BitSet();
        SecretPatterns.find(text).forEach(found -> hidden.set(found.start(1), found.end(1)));
        Stream.concat(
                        patterns.stream()
                                .flatMap(pattern -> pattern.matcher(text).results()),
                        CUT_WORD.matcher(text)
                                .results()
                                .filter(word -> values.stream().anyMatch(value -> value.contains(word.group()))))
                .forEach(found -> hidden.set(found.start(), found.end()));
        StringBuilder shown = new StringBuilder();
        for (int at = 0; at < text.length(); at++) {
            if (!hidden.get(at) || text.charAt(at) == '\n') {
                shown.append(text.charAt(at));
            } else if (at == 0 || !hidden.get(at - 1)) {
                shown.append('…');
            }
        }
        return shown.toString();
    }

    /** The same for each text in a JSON document, which stays valid. */
    public String hideInJson(String json) {
        return hide(Json.exactly(json)).toString();
    }

    private JsonNode hide(JsonNode node) {
        if (node instanceof ObjectNode object) {
            object.properties().forEach(field -> field.setValue(hide(field.getValue())));
        } else if (node instanceof ArrayNode array) {
            for (int at = 0; at < array.size(); at++) {
                array.set(at, hide(array.get(at)));
            }
        }
        return node.isTextual() ? TextNode.valueOf(hide(node.asText())) : node;
    }
}
