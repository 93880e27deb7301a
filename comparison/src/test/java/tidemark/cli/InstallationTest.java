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
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.model.Window;
import tidemark.io.Disk;
import tidemark.io.Fingerprint;
import tidemark.scenario.Scenario;
import tidemark.scenario.ScenarioFile;
import tidemark.installation.Installation;

/** Tidemark as users get it: an archive or a clone, in a path with a space, run from another folder. */
@Tag("slow")
class InstallationTest {
    @TempDir
    Path folder;

    @Test
    void theArchiveRunsReadOnlyAndGivesTheSameBytesInNewYorkInFrench() throws Exception {
        Path installed = Files.createDirectories(folder.resolve("Program Files"));
        String name = "tidemark-" + Installation.version();
        Cli.finish(Cli.process("unzip", "-q", Fixtures.HOME.resolve("target/" + name + ".zip"), "-d", installed))
                .expect(0);
        assertThat(Files.size(Fixtures.HOME.resolve("target/" + name + ".zip"))).isLessThan(500_000_000);
        Cli.finish(Cli.process("chmod", "-R", "a-w", installed)).expect(0);
        Map<Path, Fingerprint> unpacked = Fixtures.snapshot(installed);
        ProcessBuilder command = inWorkFolder(installed.resolve(name + "/tidemark"), "compare");
        command.environment()
                .putAll(Map.of(
                        "TZ",
                        "America/New_York",
                        "JAVA_TOOL_OPTIONS",
                        "-Duser.language=fr -Duser.country=FR",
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
        assertThat(Cli.finish(inWorkFolder(launcher, "compare", "logs"))
                        .expect(1)
                        .out())
                .contains("Flink Table differs from the model");
        assertThat(Disk.list(cache))
                .filteredOn(file -> Disk.name(file).endsWith(".jsa"))
                .hasSize(2)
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
    void theCommandSavesItsOwnClassesAfterAVerdictAndDoesWithoutAnArchiveThatIsDamaged() throws Exception {
        Path cache = folder.resolve("my cache");
        Path input = Files.writeString(folder.resolve("one.log"), Fixtures.logLine("08:00:00", "/a", 200));
        Cli.finish(withCache(cache, "compare", "--help")).expect(0);
        Cli.finish(withCache(cache, "compare", "logs", "--input", input, "--sides", "flink-datastream"))
                .expect(0);
        assertThat(Disk.list(cache)).map(Disk::name).isNotEmpty().noneMatch(name -> name.endsWith(".jsa"));

        Cli.finish(withCache(cache, "compare", "--help")).expect(0);

        ProcessBuilder traced = withCache(cache, "--version");
        traced.environment().put("JAVA_TOOL_OPTIONS", "-verbose:class");
        assertThat(Cli.finish(traced).expect(0).out()).contains("tidemark.Main source: shared objects file");

        Path archive = Disk.list(cache).stream()
                .filter(file -> Disk.name(file).endsWith(".jsa"))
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
