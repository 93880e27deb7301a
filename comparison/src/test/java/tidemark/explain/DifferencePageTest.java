package tidemark.explain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tidemark.Fixtures;
import tidemark.explain.functions.KnownDifference;
import tidemark.installation.Installation;
import tidemark.job.Side;
import tidemark.sides.Spellings;

/** {@code docs/differences.md} is made from the data. If it is out of date, this leaves the right one in {@code target}. */
class DifferencePageTest {
    private static final String OPENING = """
            # Where the same SQL gives other values

            `SELECT i / j` is 3.5 on Spark and 3 on Flink, for 7 and 2. This page lists such calls: both engines accept the text, and
            they disagree. When one is the cause of a difference, `compare` [names it](causes.md) and tries its mend on your job.

            The results are those of Spark %s and Flink %s, in their default settings and in UTC. They hold from Spark 3.5 and
            Flink 1.20 on, except where a cell names an older line. There, *unknown* means that the call does not compile.
            The tests run every example on the oldest and the newest line, and every mend on the newest.
            The page is made from [differences.yaml](../data/differences.yaml). In the examples `i` and `j` are `INT`, `b` is `BIGINT`,
            `d` is `DOUBLE`, `m` is `DECIMAL(10,2)`, `s` and `u` are text, and `t` is a timestamp. A mend makes the engines agree;
            check that it still says what you mean.
            """;

    @Test
    void thePageHasEveryEntryOfTheData() throws IOException {
        StringBuilder page = new StringBuilder(
                OPENING.formatted(Installation.builtFor(Side.Engine.SPARK), Installation.builtFor(Side.Engine.FLINK)));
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
        Map<String, List<String>> lines = new LinkedHashMap<>();
        entry.older()
                .get(engine)
                .forEach((line, value) ->
                        lines.computeIfAbsent(value, first -> new ArrayList<>()).add(line));
        StringBuilder cell = new StringBuilder(shown(entry.results().get(engine)));
        lines.forEach((value, all) ->
                cell.append("<br>").append(String.join(", ", all)).append(": ").append(shown(value)));
        return cell.toString();
    }

    private static String shown(String value) {
        return value.matches("fails|unknown")
                ? value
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
