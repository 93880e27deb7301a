package tidemark.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.installation.Installation;
import tidemark.io.Disk;

class SyllabusTest {
    @Test
    void everyScenarioIsInAChapterHasItsFrenchAndCanBeRead() throws IOException {
        Syllabus syllabus = Syllabus.of(Installation.current(), Locale.FRENCH);
        long files = Disk.tree(Fixtures.HOME.resolve("data")).stream()
                .filter(file -> file.getParent().endsWith("scenarios"))
                .count();

        assertThat(syllabus.arrange(syllabus.files()))
                .noneMatch(chapter -> chapter.title().isEmpty());
        assertThat(syllabus.files()).hasSize((int) files);
        assertThat(Files.readAllLines(Installation.current().syllabus()))
                .filteredOn(line -> line.startsWith("    - "))
                .hasSize((int) files);
        for (Path file : syllabus.files()) {
            ScenarioFile reader = new ScenarioFile(Fixtures.JOBS.ofScenario(file));
            Scenario english = reader.read(file);
            Scenario french = reader.read(file, Locale.FRENCH);
            assertThat(List.of(english.title(), english.teaches(), french.title(), french.teaches()))
                    .as(file.toString())
                    .doesNotHaveDuplicates()
                    .doesNotContain("");
            assertThat(english.terms().expected()).as(file.toString()).isNotEmpty();
        }
    }

    @Test
    void theListIsInTeachingOrderAndALessonCanBeCopied(@TempDir Path folder) {
        assertThat(Cli.run("scenario", "--list", "--lang", "fr").expect(0).out())
                .containsSubsequence(
                        "Le temps d’événement",
                        "taxi-in-the-tunnel",
                        "Les partitions",
                        "alerts-become-incidents",
                        "[leçon incidents]");
        assertThat(Cli.run("scenario", "--list", "deduplication")
                        .expect(0)
                        .out()
                        .lines())
                .hasSize(3);

        Cli.run("new", folder, "--from", "incidents").expect(0);
        assertThat(Cli.run("scenario", "--list", folder).expect(0).out()).contains("alerts-become-incidents");
    }
}
