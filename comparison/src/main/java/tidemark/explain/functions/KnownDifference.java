package tidemark.explain.functions;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tidemark.explain.cause.Sentence;
import tidemark.explain.sql.SqlExpression;
import tidemark.installation.Installation;
import tidemark.intake.formats.Yaml;
import tidemark.job.Side;
import tidemark.notation.Names;
import tidemark.rows.Schema;
import tidemark.rows.Type;

/**
 * An entry of the table of differences. The top of {@code data/differences.yaml} explains its fields.
 *
 * @param values of each column of the example: one, or for an aggregate several. A null is the JSON's
 * @param older for the lines of an engine, such as 3.5, that give another result
 * @param mends for the engines that need one
 */
public record KnownDifference(
        String section,
        SqlExpression call,
        Map<String, List<JsonNode>> values,
        Map<Side.Engine, String> results,
        Map<Side.Engine, Map<String, String>> older,
        Sentence.Translated why,
        Map<Side.Engine, String> mends) {
    public static final String FAILS = "fails";
    public static final Schema COLUMNS =
            Schema.of("i int, j int, b bigint, d double, m decimal(10,2), s string, u string, t timestamp");

    private static final Pattern SLOT = Pattern.compile("\\$(\\d)");

    public static List<KnownDifference> all(Installation installation) throws IOException {
        Path file = installation.differences();
        List<KnownDifference> all = new ArrayList<>();
        Yaml.read(file, Files.newInputStream(file))
                .entries()
                .forEach((section, entries) -> entries.items().forEach(entry -> all.add(read(section, entry))));
        return all;
    }

    private static KnownDifference read(String section, Yaml entry) {
        Map<String, Yaml> fields = entry.fields(List.of("call", "on", "spark", "flink", "older", "why", "fr", "mend"));
        Function<String, Yaml> field = name ->
                Optional.ofNullable(fields.get(name)).orElseThrow(() -> entry.mistake("it needs '" + name + "'"));
        Map<String, List<JsonNode>> values = new LinkedHashMap<>();
        field.apply("on")
                .fields(COLUMNS.names())
                .forEach((name, own) -> values.put(
                        name, Yaml.oneOrMore(own).stream().map(Yaml::json).toList()));
        Map<String, Yaml> mend = field.apply("mend").fields(List.of("spark", "flink", "both"));
        Map<Side.Engine, String> results = new EnumMap<>(Side.Engine.class);
        Map<Side.Engine, String> mends = new EnumMap<>(Side.Engine.class);
        Map<String, Yaml> olderOf =
                fields.containsKey("older") ? field.apply("older").fields(List.of("spark", "flink")) : Map.of();
        Map<Side.Engine, Map<String, String>> older = new EnumMap<>(Side.Engine.class);
        for (Side.Engine engine : Side.Engine.values()) {
            Map<String, String> lines = new LinkedHashMap<>();
            Optional.ofNullable(olderOf.get(Names.of(engine)))
                    .ifPresent(all -> all.entries().forEach((line, result) -> lines.put(line, result.text())));
            older.put(engine, lines);
            results.put(engine, field.apply(Names.of(engine)).text());
            Optional.ofNullable(mend.getOrDefault(Names.of(engine), mend.get("both")))
                    .ifPresent(own -> mends.put(engine, own.text()));
        }
        return new KnownDifference(
                section,
                SqlExpression.parse(field.apply("call").text()),
                values,
                results,
                older,
                new Sentence.Translated(
                        field.apply("why").text(), field.apply("fr").text()),
                mends);
    }

    public boolean failsOn(Side.Engine engine) {
        return FAILS.equals(results.get(engine));
    }

    /** Whether it is about the same function with as many arguments. The length of a type does not count. */
    boolean hasShapeOf(SqlExpression other) {
        UnaryOperator<String> plain = shape -> shape.replaceAll("\\d+", "0").replace("integer", "int");
        return plain.apply(call.shape()).equals(plain.apply(other.shape()));
    }

    /** How well it fits a call of its shape: by its constants, and by the types of the arguments where those are known. */
    int likeness(SqlExpression other, Function<SqlExpression, Optional<Type>> types) {
        int likeness = 0;
        for (int at = 0; at < call.arguments().size(); at++) {
            SqlExpression own = call.arguments().get(at);
            SqlExpression its = other.arguments().get(at);
            if (own.kind() == SqlExpression.Kind.COLUMN) {
                Type wanted = COLUMNS.find(own.name()).orElseThrow().type();
                likeness += types.apply(its)
                        .map(type -> type.kind() == wanted.kind() ? 4 : type.isLike(wanted) ? -1 : -100)
                        .orElse(0);
            } else if (own.kind() == SqlExpression.Kind.OTHER) {
                likeness += own.key().equals(its.key()) ? 2 : backslashes(own).equals(backslashes(its)) ? 1 : -1;
            }
        }
        return likeness;
    }

    private static String backslashes(SqlExpression literal) {
        return literal.text().replaceFirst("(?s)[^\\\\]*(\\\\*).*", "$1");
    }

    /** What to write on an engine in place of a call of its shape. */
    public Optional<String> mend(Side.Engine engine, SqlExpression other) {
        return Optional.ofNullable(mends.get(engine))
                .map(template -> SLOT.matcher(template).replaceAll(slot -> {
                    int place = Integer.parseInt(slot.group(1));
                    SqlExpression part = place == 0 ? other : other.arguments().get(place - 1);
                    boolean enclosed = template.substring(0, slot.start()).matches(".*(\\(|, )")
                            && template.substring(slot.end()).matches("([,)]| AS ).*");
                    return Matcher.quoteReplacement(
                            part.isOperation() && !enclosed ? "(" + part.text() + ")" : part.text());
                }));
    }
}
