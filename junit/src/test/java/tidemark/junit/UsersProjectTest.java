package tidemark.junit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Builds a separate Maven project that uses the artifact, from a local repository of its own. */
@Tag("slow")
class UsersProjectTest {
    private static final Path HOME = Path.of(System.getProperty("tidemark.home"));
    private static final String VERSION = System.getProperty("tidemark.version");

    @TempDir
    Path folder;

    @Test
    void itIsGreenForARightPortAndRedForAWrongOne() throws Exception {
        Path project = copy(HOME.resolve("junit/src/test/resources/project"), folder.resolve("my shop"));
        install("tidemark", HOME.resolve("pom.xml"), "pom");
        install("tidemark-junit", HOME.resolve("junit/pom.xml"), "pom");
        install("tidemark-junit", HOME.resolve("junit/target/tidemark-junit-" + VERSION + ".jar"), "jar");
        Path log = folder.resolve("maven.log");
        ProcessBuilder maven = new ProcessBuilder(
                        "mvn",
                        "--batch-mode",
                        "--no-transfer-progress",
                        "--fail-at-end",
                        "--threads",
                        "2",
                        "test",
                        "-Dmaven.repo.local=" + folder.resolve("repository"),
                        "-Dbuilt="
                                + Path.of(System.getProperty("maven.repository"))
                                        .toUri(),
                        "-Dtidemark.version=" + VERSION)
                .directory(project.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        maven.environment().put("TIDEMARK_CACHE_DIR", folder.resolve("cache").toString());
        maven.environment().put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1");

        int status = maven.start().waitFor();

        String said = Files.readString(log);
        assertThat(status).as(said).isOne();
        assertThat(said).containsPattern("programs \\.+ SUCCESS").contains("Spark 3.5.10", "Flink 1.20.3");
        Map<String, String> failures =
                failures(project.resolve("scripts/target/surefire-reports/TEST-shop.ScriptsTest.xml"));
        assertThat(failures)
                .as(said)
                .containsOnlyKeys("rightPort", "wrongPort", "noEngine", "scenarios()[1]", "scenarios()[2]");
        assertThat(Stream.of("rightPort", "noEngine", "scenarios()[1]"))
                .map(failures::get)
                .containsOnly("");
        assertThat(failures.get("wrongPort")).contains("DIFFER", "1.5", "cause: items / 2");
        assertThat(failures.get("scenarios()[2]")).contains("2.5", "cause: items / 2");
        for (String test : List.of("wrongPort", "scenarios()[2]")) {
            assertThat(Path.of(failures.get(test).replaceFirst("(?s).*Page: (.*?report.html).*", "$1")))
                    .exists();
        }
    }

    private void install(String artifact, Path file, String ending) throws IOException {
        Path place = Files.createDirectories(folder.resolve("repository/tidemark/" + artifact + "/" + VERSION));
        Files.copy(file, place.resolve(artifact + "-" + VERSION + "." + ending));
    }

    /** For each test, its failure's message or nothing. An error is no failure of a comparison, and has no place here. */
    private static Map<String, String> failures(Path report) throws Exception {
        Document results =
                DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(report.toFile());
        assertThat(results.getDocumentElement().getAttribute("errors"))
                .as(Files.readString(report))
                .isEqualTo("0");
        NodeList tests = results.getElementsByTagName("testcase");
        return IntStream.range(0, tests.getLength())
                .mapToObj(at -> (Element) tests.item(at))
                .collect(Collectors.toMap(
                        test -> test.getAttribute("name"),
                        test -> test.getElementsByTagName("failure").item(0) instanceof Element failure
                                ? failure.getAttribute("message")
                                : ""));
    }

    private static Path copy(Path from, Path to) throws IOException {
        Files.copy(from, to);
        for (Path entry : Folders.list(from)) {
            copy(entry, to.resolve(entry.getFileName()));
        }
        return to;
    }
}
