package tidemark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tidemark.installation.Installation;
import tidemark.io.Disk;

/** What the manual links to, quotes and tells its reader to run is there. */
class DocsTest {
    private static final Pattern LINK = Pattern.compile("]\\((?!http)([^)#]*)(?:#([^)]*))?\\)");
    private static final Pattern QUOTED = Pattern.compile("]\\((\\.\\./[^)]*)\\)[^`\\[]*```\\w+\\n([^`]*)```");

    static Stream<Path> pages() throws IOException {
        return Stream.concat(Disk.list(Fixtures.HOME).stream(), Disk.tree(Fixtures.HOME.resolve("docs")).stream())
                .filter(file -> Disk.name(file).endsWith(".md"));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkAndScenarioIsThere(Path page) throws IOException {
        String text = Files.readString(page);
        for (MatchResult link : LINK.matcher(text).results().toList()) {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (link.group(2) != null) {
                assertThat(Files.readAllLines(target))
                        .filteredOn(line -> line.startsWith("#"))
                        .map(title -> title.toLowerCase(Locale.ROOT)
                                .replaceAll("^#+ |[^\\p{L}\\d -]", "")
                                .replace(' ', '-'))
                        .as(link.group())
                        .contains(link.group(2));
            }
        }
        String syllabus = Files.readString(Installation.current().syllabus());
        assertThat(Pattern.compile("scenario ([a-z]+(?:-[a-z]+)+)")
                        .matcher(text)
                        .results()
                        .map(name -> name.group(1)))
                .allMatch(name -> syllabus.contains("- " + name + "\n"));
    }

    @Test
    void thePortingGuideQuotesLessonsAsTheyAre() throws IOException {
        Path guide = Fixtures.HOME.resolve("docs/porting.md");
        String text = Files.readString(guide);
        List<MatchResult> quotes = QUOTED.matcher(text).results().toList();

        assertThat(quotes).hasSize(text.split("```", -1).length / 2);
        for (MatchResult quote : quotes) {
            assertThat(guide.resolveSibling(quote.group(1))).content().containsIgnoringWhitespaces(quote.group(2));
        }
    }
}
