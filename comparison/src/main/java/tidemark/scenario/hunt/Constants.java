package tidemark.scenario.hunt;

import java.math.BigDecimal;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tidemark.job.Job;
import tidemark.secrets.Secrets;

/**
 * The values that a job's code sets a column against, such as the 100 of {@code amount >= 100}. A port goes wrong at those, and a
 * sample seldom has them. In any language, they are the literals that stand close to the column's name.
 *
 * @param lines of every side, with no secrets, and with each named constant's value in its place
 */
record Constants(List<String> lines) {
    private static final int MOST_CHARACTERS_BETWEEN = 24;
    private static final String NUMBER = "(?<![\\w.])(-?\\d[\\d_]{0,17}(?:\\.\\d{1,9})?)[LlDdFf]?\\b";
    private static final String TEXT = "['\"](\\w[\\w ./:-]{0,29})['\"]";
    private static final Pattern LITERAL = Pattern.compile(TEXT + "|" + NUMBER);
    private static final Pattern NAMED = Pattern.compile("\\b([A-Z][A-Z_\\d]+) = (" + LITERAL + ")");

    static Constants of(Job job) {
        Secrets secrets = Secrets.of(job);
        return in(job.sides().stream()
                .map(job::source)
                .flatMap(source -> Stream.concat(Stream.of(source.text()), source.helpers().values().stream()))
                .map(secrets::hide)
                .collect(Collectors.joining("\n")));
    }

    static Constants in(String code) {
        String inlined = code;
        for (MatchResult named : NAMED.matcher(code).results().toList()) {
            inlined = inlined.replaceAll("\\b" + named.group(1) + "\\b(?! = )", named.group(2));
        }
        return new Constants(inlined.lines().toList());
    }

    /** A number comes with its two neighbours, one in its last digit away. */
    List<String> near(String column) {
        Pattern name = Pattern.compile("(?i)(?:\\b|\\bget)" + Pattern.quote(column) + "\\b");
        return lines.stream()
                .flatMap(line -> name.matcher(line)
                        .results()
                        .flatMap(mention -> LITERAL.matcher(line).results().filter(each -> areClose(mention, each))))
                .flatMap(literal ->
                        literal.group(1) != null ? Stream.of(literal.group(1)) : withNeighbours(literal.group(2)))
                .filter(value -> !value.equalsIgnoreCase(column))
                .distinct()
                .toList();
    }

    private static boolean areClose(MatchResult one, MatchResult other) {
        return Math.max(one.start() - other.end(), other.start() - one.end()) <= MOST_CHARACTERS_BETWEEN;
    }

    private static Stream<String> withNeighbours(String number) {
        BigDecimal value = new BigDecimal(number.replace("_", ""));
        return Stream.of(value, value.subtract(value.ulp()), value.add(value.ulp()))
                .map(BigDecimal::toPlainString);
    }
}
