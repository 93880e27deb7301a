package tidemark.explain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tidemark.Fixtures;
import tidemark.explain.functions.KnownDifference;
import tidemark.job.Side;
import tidemark.installation.Installation;
import tidemark.sides.Spellings;

/** {@code docs/differences.md} is made from the data. If it is out of date, this leaves the right one in {@code target}. */
class DifferencePageTest {
    private static final String OPENING = """
            # Where the same SQL gives other values

            `SELECT i / j` is 3.5 on Spark and 3 on Flink, for 7 and 2. This page lists such calls: both engines accept the text, and
            they disagree. When one is the cause of a difference, `compare` [names it](causes.md) and tries its mend on your job.

            Every row and every mend is run on both engines by the tests, with Spark %s and Flink %s in their default settings, in UTC.
            The page is made from [differences.yaml](../data/differences.yaml). In the examples `i` and `j` are `INT`, `b` is `BIGINT`,
            `d` is `DOUBLE`, `m` is `DECIMAL(10,2)`, `s` and `u` are text, and `t` is a timestamp. A mend makes the engines agree;
            check that it still says what you mean.
            """;

    @Test
    void thePageHasEveryEntryOfTheData() throws IOException {
        StringBuilder page = new StringBuilder(OPENING.formatted(version("spark"), version("flink")));
        String section = "";
        for (KnownDifference entry : KnownDifference.all(Installation.current())) {
            if (!entry.section().equals(section)) {
                section = entry.section();
                page.append("\n## ")
                        .append(section)
                        .append(
                                "\n\n| Call | For | Spark | Flink | Why | Write instead |\n|---|---|---|---|---|---|\n");
            }
            page.append(row(
                    code(entry.call().text()),
                    values(entry),
                    result(entry, Side.Engine.SPARK),
                    result(entry, Side.Engine.FLINK),
                    entry.why().english(),
                    mend(entry)));
        }
        page.append(
                "\n## Other spellings\n\nThese do not compile on the other engine. Its error ends with the other column.\n\n| Spark | Flink |\n|---|---|\n");
        Spellings.all(Installation.current())
                .forEach(each -> page.append(row(
                        code(each.texts().get(Side.Engine.SPARK)),
                        code(each.texts().get(Side.Engine.FLINK)))));
        Path made = Files.writeString(Fixtures.HOME.resolve("target/differences.md"), page);

        assertThat(Fixtures.HOME.resolve("docs/differences.md"))
                .as("copy %s there", made)
                .content(UTF_8)
                .isEqualTo(page.toString());
    }

    private static String version(String engine) throws IOException {
        return Files.readString(Fixtures.HOME.resolve("pom.xml"))
                .replaceFirst("(?s).*?<" + engine + "\\.version>(.*?)<.*", "$1");
    }

    private static String values(KnownDifference entry) {
        return entry.values().entrySet().stream()
                .map(column -> code(column.getKey() + " = "
                        + column.getValue().stream()
                                .map(value -> "sut".contains(column.getKey()) && !value.isNull()
                                        ? "'" + value.asText() + "'"
                                        : value.asText())
                                .collect(Collectors.joining(", "))))
                .collect(Collectors.joining(", "));
    }

    private static String result(KnownDifference entry, Side.Engine engine) {
        String value = entry.results().get(engine);
        return entry.failsOn(engine)
                ? "fails"
                : code(value.isEmpty() || value.endsWith(" ") ? "'" + value + "'" : value);
    }

    private static String mend(KnownDifference entry) {
        Optional<String> spark = entry.mend(Side.Engine.SPARK, entry.call());
        Optional<String> flink = entry.mend(Side.Engine.FLINK, entry.call());
        return spark.equals(flink)
                ? "Both: " + code(spark.orElseThrow())
                : Stream.concat(
                                spark.map(text -> "Spark: " + code(text)).stream(),
                                flink.map(text -> "Flink: " + code(text)).stream())
                        .collect(Collectors.joining("<br>"));
    }

    private static String code(String text) {
        return "`" + text.replace("|", "\\|") + "`";
    }

    private static String row(String... cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }
}
