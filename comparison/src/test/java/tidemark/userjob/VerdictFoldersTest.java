package tidemark.userjob;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tidemark.JobFolders;
import tidemark.WarmSides;
import tidemark.errors.Refusal;
import tidemark.intake.formats.Yaml;
import tidemark.report.Report;

/** Folders on which a verdict could mislead, and their relatives. {@code verdicts/cases.yaml} has the right ones. */
class VerdictFoldersTest {
    private static final WarmSides SIDES = new WarmSides();

    @TempDir
    Path folder;

    static Stream<Arguments> cases() throws IOException {
        JsonNode all = Yaml.read(
                        Path.of("cases.yaml"), VerdictFoldersTest.class.getResourceAsStream("verdicts/cases.yaml"))
                .json();
        return all.propertyStream()
                .flatMap(each -> IntStream.range(0, each.getValue().size())
                        .mapToObj(at ->
                                Arguments.of(each.getKey(), at, each.getValue().get(at))));
    }

    static Stream<Arguments> folders() throws IOException {
        return cases().filter(each -> each.get()[1].equals(0));
    }

    static Stream<Arguments> relatives() throws IOException {
        return cases().filter(each -> !each.get()[1].equals(0));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("folders")
    void aFolderEndsAsItShould(String name, int number, JsonNode right) throws IOException {
        check(name, right);
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("relatives")
    @Tag("slow")
    void soDoItsRelatives(String name, int number, JsonNode right) throws IOException {
        check(name, right);
    }

    private void check(String name, JsonNode right) throws IOException {
        JobFolders.verdict(name, folder);
        for (JsonNode edit : right.path("edits")) {
            if (edit.get(1).asText().isEmpty()) {
                JobFolders.write(folder, edit.get(0).asText(), edit.get(2).asText());
            } else {
                JobFolders.edit(
                        folder.resolve(edit.get(0).asText()),
                        edit.get(1).asText(),
                        edit.get(2).asText());
            }
        }

        String said;
        try {
            Report report = SIDES.folder(folder);
            said = report.verdict().status().exitCode() + " " + JobFolders.screen(report);
        } catch (Refusal refusal) {
            said = "2 " + refusal.getMessage();
        }

        assertThat(said)
                .as(name)
                .startsWith(right.get("status").asText())
                .containsPattern(right.path("says").asText("."))
                .doesNotContain(right.path("lacks").asText("\tat "));
    }
}
