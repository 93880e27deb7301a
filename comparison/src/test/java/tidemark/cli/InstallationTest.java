package tidemark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.model.Window;
import tidemark.installation.Installation;
import tidemark.io.Disk;
import tidemark.io.Fingerprint;
import tidemark.scenario.Scenario;
import tidemark.scenario.ScenarioFile;
import tidemark.sides.ClassSaver;

/** Tidemark as users get it: an archive or a clone, in a path with a space, run from another folder. */
@Tag("slow")
class InstallationTest {
    private static final String NAME = "tidemark-" + Installation.version();
    private static final String MIRROR =
            "<mirrors><mirror><id>ours</id><mirrorOf>*</mirrorOf><url>%s</url></mirror></mirrors>";

    @TempDir
    Path folder;

    @Test
    void theArchiveFetchesOlderEnginesAndNamesAVersionThatIsNotThere() throws Exception {
        Path launcher = unpack().resolve(NAME + "/tidemark");
        Path paid = Fixtures.shared("jobs/paid");
        ProcessBuilder command = inWorkFolder(
                launcher,
                "compare",
                paid,
                "--sides",
                "spark,flink",
                "--expect",
                paid.resolve("expected.csv"),
                "--spark-version",
                "3.5",
                "--flink-version",
                "1.20.3");
        command.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());

        assertThat(Cli.finish(command).expect(0).out()).contains("as expected", "Spark 3.5.10", "Flink 1.20.3");

        command.command(command.command().stream()
                .map(word -> word.equals("1.20.3") ? "1.20.99" : word)
                .toList());
        command.environment()
                .put(
                        "JAVA_TOOL_OPTIONS",
                        mavenSettings(MIRROR.formatted(folder.resolve("empty").toUri())));
        assertThat(Cli.finish(command).expect(2).err())
                .contains("Flink 1.20.99 is not in your Maven repositories", "ours")
                .doesNotContain("Fetching Spark", "file:");

        command.environment()
                .put(
                        "JAVA_TOOL_OPTIONS",
                        mavenSettings("<servers><server><password>tide&mark</password></server></servers>"));
        assertThat(Cli.finish(command).expect(2).err())
                .contains("settings.xml, cannot be read")
                .doesNotContain("tide&");
    }

    private Path unpack() throws Exception {
        Path installed = Files.createDirectories(folder.resolve("Program Files"));
        Path archive = Fixtures.HOME.resolve("target/" + NAME + ".zip");
        assertThat(Files.size(archive)).isLessThan(160_000_000);
        Cli.finish(Cli.process("unzip", "-q", archive, "-d", installed)).expect(0);
        return installed;
    }

    /** The JVM's option for a home folder with these settings, and no local repository yet. */
    private String mavenSettings(String settings) throws IOException {
        Path home = Files.createTempDirectory(folder, "home");
        JobFolders.write(home, ".m2/settings.xml", "<settings>" + settings + "</settings>");
        return "-Duser.home=" + home;
    }

    @Test
    void aBundleRunsOfflineAndReadOnlyAndGivesTheSameBytesInNewYorkInFrench() throws Exception {
        Path installed = unpack();
        String offline = mavenSettings("<offline>true</offline>");
        ProcessBuilder fetch = inWorkFolder(installed.resolve(NAME + "/tidemark"), "fetch", "--bundle");
        fetch.environment().put("JAVA_TOOL_OPTIONS", offline);
        assertThat(Cli.finish(fetch).expect(2).err()).contains("could not be fetched", "offline");
        fetch.environment().remove("JAVA_TOOL_OPTIONS");
        Cli.finish(fetch).expect(0);
        Cli.finish(Cli.process("chmod", "-R", "a-w", installed)).expect(0);
        Map<Path, Fingerprint> unpacked = Fixtures.snapshot(installed);
        ProcessBuilder command = inWorkFolder(installed.resolve(NAME + "/tidemark"), "compare");
        command.environment()
                .putAll(Map.of(
                        "TZ",
                        "America/New_York",
                        "JAVA_TOOL_OPTIONS",
                        "-Duser.language=fr -Duser.country=FR " + offline,
                        "XDG_CACHE_HOME",
                        folder.resolve("cache").toString()));

        Cli.finish(command).expect(0);

        Cli.run("compare", "--out", folder.resolve("here")).expect(0);
        for (String job : List.of("logs", "trips")) {
            assertThat(Fixtures.results(folder.resolve("my work/out/" + job)))
                    .isEqualTo(Fixtures.results(folder.resolve("here/" + job)));
        }
        assertThat(Fixtures.snapshot(installed)).isEqualTo(unpacked);
        Cli.finish(Cli.process("chmod", "-R", "u+w", installed)).expect(0);
    }

    @Test
    void aCloneBuildsItselfAndItsFaultsAreCaughtAfterAnEdit() throws Exception {
        Path clone = folder.resolve("my clone");
        Cli.finish(Cli.process("git", "clone", "--quiet", Fixtures.HOME.toUri(), clone))
                .expect(0);
        Path launcher = clone.resolve("tidemark");
        Cli.finish(inWorkFolder(launcher, "compare", "logs")).expect(0);
        Path cache = clone.resolve("target/cache");
        assertThat(Disk.list(cache)).map(Disk::name).hasSize(3).allMatch(name -> name.endsWith(".classes"));

        Path job = clone.resolve("flink-version/src/main/java/tidemark/flink/logs/TableLogs.java");
        String right = edit(job, ">= 500", "> 500");
        ProcessBuilder edited = inWorkFolder(launcher, "compare", "logs", "--sides", "flink-datastream,flink-table");
        edited.environment().put(ClassSaver.LIMIT_VARIABLE, "1");
        assertThat(Cli.finish(edited).expect(1).out()).contains("Flink Table differs from the model");
        assertThat(Disk.list(cache))
                .filteredOn(file -> Disk.name(file).endsWith(".jsa"))
                .hasSize(1)
                .allMatch(file -> file.toFile().length() > 0);

        edit(job, "class TableLogs", "clas TableLogs");
        assertThat(Cli.finish(inWorkFolder(launcher, "--help")).expect(2).err())
                .contains("TableLogs.java", "The build failed");

        Files.writeString(job, right);
        edit(
                clone.resolve("flink-version/src/main/java/tidemark/flink/logs/DataStreamLogsVariants.java"),
                "options.has(\"drop-before-merging\")",
                "false");
        Cli.finish(inWorkFolder(launcher, "hunt", "--runs", 500, "--sides", "flink-datastream"))
                .expect(1);
        Scenario found = new ScenarioFile(Fixtures.LOGS).read(folder.resolve("my work/out/hunt/shared-seed-1.yaml"));
        assertThat(new LogsSettings(found.job().settings()).window()).isInstanceOf(Window.Session.class);
        assertThat(found.events()).hasSizeLessThanOrEqualTo(5);
    }

    @Test
    void laterRunsSaveTheEnginesClassesAndThenTheCommandsAndDoWithoutAnArchiveThatIsDamaged() throws Exception {
        Path cache = folder.resolve("my cache");
        Path input = Files.writeString(folder.resolve("one.log"), Fixtures.logLine("08:00:00", "/a", 200));
        Cli.finish(withCache(cache, "compare", "--help")).expect(0);
        Cli.finish(withCache(cache, "compare", "logs", "--input", input, "--sides", "flink-datastream"))
                .expect(0);
        assertThat(Disk.list(cache)).map(Disk::name).isNotEmpty().noneMatch(name -> name.endsWith(".jsa"));

        ProcessBuilder again = withCache(cache, "compare", "logs", "--input", input, "--sides", "flink-datastream");
        again.environment().put(ClassSaver.LIMIT_VARIABLE, "one");
        assertThat(Cli.finish(again).expect(2).err()).contains("TIDEMARK_CLASS_ARCHIVES must be a number");
        again.environment().put(ClassSaver.LIMIT_VARIABLE, "1");
        ProcessBuilder refused = withCache(
                cache,
                "compare",
                "logs",
                "--input",
                Files.writeString(folder.resolve("bad.log"), "no line of a log\n"),
                "--sides",
                "flink-datastream");
        refused.environment().put(ClassSaver.LIMIT_VARIABLE, "1");
        Cli.finish(refused).expect(2);
        assertThat(cache)
                .as("a refusal neither waits for them nor rules them out")
                .isDirectoryNotContaining("glob:**.{jsa,draft}");
        Cli.finish(again).expect(0);
        assertThat(cache).isDirectoryContaining("glob:**/tp-*.jsa").isDirectoryNotContaining("glob:**/command-*.jsa");
        Path unlinked = Disk.list(cache).stream()
                .filter(file -> Disk.name(file).endsWith(".unlinked"))
                .findAny()
                .orElseThrow();
        assertThat(Files.readAllLines(unlinked))
                .as("only those of Java 5's time are loaded first")
                .contains("org.slf4j.LoggerFactory")
                .doesNotContain("org.apache.flink.configuration.Configuration");
        Cli.finish(again).expect(0);

        ProcessBuilder traced = withCache(cache, "--version");
        traced.environment().put("JAVA_TOOL_OPTIONS", "-verbose:class");
        assertThat(Cli.finish(traced).expect(0).out()).contains("tidemark.Main source: shared objects file");

        Path archive = Disk.list(cache).stream()
                .filter(file -> Disk.name(file).matches("command-.*\\.jsa"))
                .findAny()
                .orElseThrow();
        byte[] half = Arrays.copyOf(Files.readAllBytes(archive), (int) Files.size(archive) / 2);
        Files.delete(archive);
        Files.write(archive, half);
        assertThat(Cli.finish(withCache(cache, "--version")).expect(0).out())
                .isEqualToIgnoringNewLines("tidemark " + Installation.version());
    }

    @ParameterizedTest
    @ValueSource(strings = {"-Xss1k", "-XX:+NoSuchOption", "-javaagent:missing.jar"})
    void aJavaThatCannotStartIsStatusTwo(String option) throws Exception {
        ProcessBuilder command = inWorkFolder(Installation.current().launcher(), "compare");
        command.environment().put("JDK_JAVA_OPTIONS", option);
        assertThat(Cli.finish(command).expect(2).err()).contains("Java cannot start");
    }

    @Test
    void aMissingLibraryIsStatusTwo() throws Exception {
        String jar = "tidemark-comparison-" + Installation.version() + ".jar";
        Files.copy(
                Fixtures.HOME.resolve("target/lib").resolve(jar),
                Files.createDirectories(folder.resolve("lib")).resolve(jar));
        Files.copy(
                Fixtures.HOME.resolve("data/jvm.options"),
                Files.createDirectories(folder.resolve("data")).resolve("jvm.options"));
        Path launcher = Files.copy(
                Installation.current().launcher(), folder.resolve("tidemark"), StandardCopyOption.COPY_ATTRIBUTES);
        assertThat(Cli.finish(inWorkFolder(launcher, "compare")).expect(2).err())
                .contains("NoClassDefFoundError");
    }

    /** No name node is asked: the scheme has no file system, so any path that went to it would fail. */
    @Test
    void hadoopsDefaultFileSystemNeedNotBeLocal() throws Exception {
        ProcessBuilder command =
                inWorkFolder(Installation.current().launcher(), "compare", "--sides", "spark", "--out", "a 08:00 [1]");
        command.environment().put("TIDEMARK_ENGINE_OPTS", "-Dspark.hadoop.fs.defaultFS=elsewhere:///");
        Cli.finish(command).expect(0);
    }

    private ProcessBuilder withCache(Path cache, Object... arguments) throws IOException {
        return inWorkFolder(Cli.withCache(cache, arguments));
    }

    private ProcessBuilder inWorkFolder(Object program, Object... arguments) throws IOException {
        return inWorkFolder(Cli.process(program, arguments));
    }

    private ProcessBuilder inWorkFolder(ProcessBuilder command) throws IOException {
        return command.directory(
                Files.createDirectories(folder.resolve("my work")).toFile());
    }

    private static String edit(Path file, String from, String to) throws IOException {
        String before = Files.readString(file);
        assertThat(before).contains(from);
        Files.writeString(file, before.replace(from, to));
        return before;
    }
}
