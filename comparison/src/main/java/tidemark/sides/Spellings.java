package tidemark.sides;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tidemark.installation.Installation;
import tidemark.intake.formats.Yaml;
import tidemark.job.Side;
import tidemark.job.Source;
import tidemark.notation.Names;
import tidemark.usercode.Statement;

/** What to write where a side's SQL has the other engine's word. The top of {@code data/spellings.yaml} explains its fields. */
public final class Spellings {
    /** Its words are those that only that engine knows. */
    public record Spelling(Map<Side.Engine, List<String>> words, Map<Side.Engine, String> texts, boolean aggregate) {}

    private Spellings() {}

    public static List<Spelling> all(Installation installation) throws IOException {
        Path file = installation.spellings();
        List<Spelling> all = new ArrayList<>();
        for (Yaml entry : Yaml.read(file, Files.newInputStream(file)).items()) {
            Map<String, Yaml> fields = entry.fields(List.of("words", "aggregate", "spark", "flink"));
            Spelling spelling = new Spelling(
                    new EnumMap<>(Side.Engine.class),
                    new EnumMap<>(Side.Engine.class),
                    fields.containsKey("aggregate"));
            for (Side.Engine engine : Side.Engine.values()) {
                Yaml own = requireNonNull(fields.get("words")).entries().get(Names.of(engine));
                spelling.words()
                        .put(
                                engine,
                                Yaml.oneOrMore(own).stream().map(Yaml::text).toList());
                spelling.texts()
                        .put(
                                engine,
                                requireNonNull(fields.get(Names.of(engine))).text());
            }
            all.add(spelling);
        }
        return all;
    }

    /** A sentence for a mistake that names such a word, or is in the statement that has it. Otherwise nothing. */
    static String help(Installation installation, Source source, Side.Engine engine, String mistake)
            throws IOException {
        Side.Engine other = engine == Side.Engine.SPARK ? Side.Engine.FLINK : Side.Engine.SPARK;
        Matcher place = Pattern.compile(":(\\d{1,6}): ").matcher(mistake);
        int line = place.find() ? Integer.parseInt(place.group(1)) : 0;

        String code = !source.isSql()
                ? source.text()
                : source.text().isBlank()
                        ? ""
                        : Statement.split(source, engine).stream()
                                .filter(statement -> statement.line() <= line)
                                .reduce((earlier, later) -> later)
                                .map(Statement::text)
                                .orElse("");
        for (Spelling spelling : all(installation)) {
            for (String word : requireNonNull(spelling.words().get(other))) {
                if (Pattern.compile("(?i)(?<![.\\w])" + word + "\\s*[('\"]")
                                .matcher(code)
                                .find()
                        && (source.isSql()
                                || Pattern.compile("(?i)\\b" + word + "\\b")
                                        .matcher(mistake)
                                        .find())) {
                    String foreign = requireNonNull(spelling.texts().get(other));
                    return " help: for %s, write it as in: %s."
                            .formatted(
                                    foreign.startsWith("SELECT") ? word + "(…)" : foreign,
                                    spelling.texts().get(engine));
                }
            }
        }
        return "";
    }
}
