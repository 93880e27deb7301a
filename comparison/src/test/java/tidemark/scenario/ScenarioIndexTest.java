package tidemark.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.installation.Installation;
import tidemark.io.Disk;
import tidemark.report.page.IndexPage;
import tidemark.storedrun.RunFolder;

class ScenarioIndexTest {
    @TempDir
    Path folder;

    private ScenarioIndex scenarioIndex;
    private String first;
    private String last;

    @BeforeEach
    void listThreeOutOfOrder() throws IOException {
        Syllabus syllabus = Syllabus.of(Installation.current(), Locale.ENGLISH);
        first = Syllabus.nameOf(syllabus.files().get(0));
        last = Syllabus.nameOf(syllabus.files().get(syllabus.files().size() - 1));
        scenarioIndex = new ScenarioIndex(syllabus, new IndexPage(out(), Fixtures.ENGLISH));
        for (String name : List.of("mine", last, first)) {
            RunFolder.claim(out().resolve(name)).close();
            scenarioIndex.list(entry(name));
        }
    }

    @Test
    void oneLessonRunAgainChangesItsOwnEntryOnly() throws IOException {
        String screen = Cli.run("scenario", first, "--sides", "flink-datastream", "--out", out())
                .expect(0)
                .out();

        List<IndexPage.Entry> listed = scenarioIndex.index().read();
        assertThat(listed).hasSize(3).endsWith(entry(last), entry("mine"));
        assertThat(listed.get(0).outcome()).isEqualTo("the sides agree");
        assertThat(screen).contains("index.html");
    }

    @Test
    void aMistypedNameChangesNothing() throws IOException {
        Cli.run("scenario", "mistyped", "--out", out()).expect(2);

        assertThat(scenarioIndex.index().read()).containsExactly(entry(first), entry(last), entry("mine"));
    }

    @Test
    void oneThatCanNoLongerBeReadStaysWithNoVerdict() throws IOException {
        Cli.run("scenario", Files.writeString(folder.resolve("mine.yaml"), "steps: ["), "--out", out())
                .expect(2);

        assertThat(scenarioIndex.index().read())
                .map(IndexPage.Entry::outcome)
                .containsExactly("as before", "as before", "its last run did not finish");
    }

    @Test
    void oneWhoseFolderWasDeletedGoes() throws IOException {
        Disk.delete(out().resolve(last));

        scenarioIndex.list(entry(first));

        assertThat(scenarioIndex.index().read()).containsExactly(entry(first), entry("mine"));
    }

    @Test
    void anIndexOfTheUsersOwnIsNeverReplaced() throws IOException {
        Files.writeString(scenarioIndex.index().file(), "mine");

        scenarioIndex.list(entry(first));

        assertThat(Cli.run("scenario", first, last, "--out", out()).expect(2).err())
                .contains("did not write");
        assertThat(scenarioIndex.index().file()).content(UTF_8).isEqualTo("mine");
    }

    private static IndexPage.Entry entry(String name) {
        return new IndexPage.Entry(name, "Late & <later> · é", "One line,\nand &lt; another", "as before", true);
    }

    private Path out() {
        return folder.resolve("out");
    }
}
