package tidemark.installation;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.intake.formats.Yaml;
import tidemark.job.Side;
import tidemark.notation.Names;

/**
 * A release of Spark or Flink that can run here, with what {@code data/engines.yaml} says to fetch for it.
 *
 * @param scala empty for the usual build of its line
 * @param unpacked for an artifact, the jar inside it that takes its place
 */
public record EngineVersion(
        Side.Engine engine,
        String number,
        String scala,
        List<String> artifacts,
        List<String> leftOut,
        Map<String, String> unpacked) {
    private static final Pattern FORM =
            Pattern.compile("(?<line>\\d+\\.\\d+)(?<patch>\\.\\d+)?(-scala(?<scala>2\\.\\d+))?");

    /** For a text such as {@code 1.20}, {@code 3.5.3} or {@code 3.5.3-scala2.13}. With none, the version that was built for. */
    public static EngineVersion of(Installation installation, Side.Engine engine, @Nullable String asked)
            throws IOException {
        Map<String, Yaml> known;
        try (InputStream bytes = Files.newInputStream(installation.engineVersions())) {
            known = requireNonNull(Yaml.read(installation.engineVersions(), bytes)
                            .entries()
                            .get(Names.of(engine)))
                    .entries();
        }
        Map<String, Yaml> lines = requireNonNull(known.get("lines")).entries();
        String text = Objects.requireNonNullElse(asked, Installation.builtFor(engine));
        Matcher parts = FORM.matcher(text);
        if (!parts.matches() || !lines.containsKey(parts.group("line"))) {
            throw new Refusal(title(engine) + " '" + text + "' is not supported. Give a version such as "
                    + Installation.builtFor(engine) + ", of one of these lines: " + String.join(", ", lines.keySet())
                    + (text.contains("_") ? ". A Scala follows it as in 3.5.3-scala2.13." : "."));
        }
        Map<String, List<String>> line = new HashMap<>();
        requireNonNull(lines.get(parts.group("line")))
                .entries()
                .forEach((field, values) -> line.put(field, texts(values)));
        String number = parts.group("patch") == null
                ? requireNonNull(line.get("usual")).get(0)
                : parts.group("line") + parts.group("patch");
        String name = title(engine) + " " + number;
        // What was built for has been run on this Java by whoever chose both.
        if (!number.equals(Installation.builtFor(engine))) {
            requireJava(name, Integer.parseInt(requireNonNull(line.get("java")).get(0)));
        }
        String scala = otherScala(name, parts.group("scala"), line.getOrDefault("scala", List.of()));
        line.put("version", List.of(number));
        if (!scala.isEmpty()) {
            line.put("scala", List.of(scala));
        }
        Map<String, String> unpacked = new HashMap<>();
        Stream.ofNullable(known.get("unpacked"))
                .forEach(all -> all.entries().forEach((artifact, jar) -> unpacked.put(artifact, jar.text())));
        return new EngineVersion(
                engine,
                number,
                scala,
                texts(known.get("artifacts")).stream()
                        .map(artifact -> filled(artifact, line))
                        .toList(),
                texts(known.get("leftOut")),
                unpacked);
    }

    private static void requireJava(String name, int newest) {
        int ours = Runtime.version().feature();
        if (ours > newest) {
            throw new Refusal(name + " runs on Java " + newest + " at most, and this is Java " + ours
                    + ". Set JAVA_HOME to a JDK " + newest + ".");
        }
    }

    private static String otherScala(String name, @Nullable String asked, List<String> builds) {
        if (asked != null && !builds.contains(asked)) {
            throw new Refusal(name + " has no build for Scala " + asked
                    + (builds.isEmpty()
                            ? ". Leave that out of its version."
                            : ". It has: " + String.join(", ", builds) + "."));
        }
        return asked == null || asked.equals(builds.get(0)) ? "" : asked;
    }

    private static String filled(String artifact, Map<String, List<String>> line) {
        return Pattern.compile("\\$\\{(\\w+)}")
                .matcher(artifact)
                .replaceAll(field -> requireNonNull(line.get(field.group(1))).get(0));
    }

    private static List<String> texts(@Nullable Yaml values) {
        return Yaml.oneOrMore(values).stream().map(Yaml::text).toList();
    }

    /** Whether a version, such as 1.20.3, is of an earlier line than this one, such as 2.0. */
    public static boolean isBefore(String version, String line) {
        return Arrays.compare(lineOf(version), lineOf(line)) < 0;
    }

    private static int[] lineOf(String version) {
        return Stream.of(version.split("\\.", -1))
                .limit(2)
                .mapToInt(Integer::parseInt)
                .toArray();
    }

    /** The name of its folder. */
    public String id() {
        return Names.of(engine) + "-" + number + (scala.isEmpty() ? "" : "-scala" + scala);
    }

    private static String title(Side.Engine engine) {
        return engine == Side.Engine.SPARK ? "Spark" : "Flink";
    }

    @Override
    public String toString() {
        return title(engine) + id().replaceFirst("^\\w+-", " ");
    }
}
