package tidemark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.format.Fingerprint;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.job.Window;
import tidemark.recording.Json;
import tidemark.scenario.Scenario;
import tidemark.scenario.ScenarioFile;
import tidemark.sides.Installation;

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
        for (Job job : Job.values()) {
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

        Path job = clone.resolve("flink-version/src/main/java/tidemark/flink/table/TableLogs.java");
        String right = edit(job, ">= 500", "> 500");
        assertThat(Cli.finish(inWorkFolder(launcher, "compare", "logs"))
                        .expect(1)
                        .out())
                .contains("Flink Table differs from the model");

        edit(job, "class TableLogs", "clas TableLogs");
        assertThat(Cli.finish(inWorkFolder(launcher, "--help")).expect(2).err())
                .contains("TableLogs.java", "The build failed");

        Files.writeString(job, right);
        edit(
                clone.resolve("flink-version/src/main/java/tidemark/flink/clock/WatermarkClock.java"),
                "!isLateBeforeMerging(request)",
                "true");
        Cli.finish(inWorkFolder(launcher, "hunt", "--runs", 500, "--sides", "flink-datastream"))
                .expect(1);
        Scenario found = ScenarioFile.read(folder.resolve("my work/out/hunt/shared-seed-1.yaml"));
        assertThat(found.settings().window()).isInstanceOf(Window.Session.class);
        assertThat(found.events()).hasSizeLessThanOrEqualTo(5);
    }

    @ParameterizedTest
    @CsvSource({
        "SPARK, spark.job.SparkLogs, /payment", "SPARK, spark.job.SparkTrips, Manhattan",
        "FLINK_DATASTREAM, flink.datastream.DataStreamLogs, /payment",
                "FLINK_DATASTREAM, flink.datastream.DataStreamTrips, Manhattan",
        "FLINK_TABLE, flink.table.TableLogs, /payment", "FLINK_TABLE, flink.table.TableTrips, Manhattan"
    })
    void eachJobStartsFromItsOwnMainWithNoArgument(Side side, String job, String printed) throws Exception {
        ProcessBuilder java =
                inWorkFolder(Installation.java(), "-cp", Installation.current().classPath(side), "tidemark." + job);

        assertThat(Cli.finish(java).expect(0).out()).contains(printed, side.title());
    }

    @Test
    void theBenchmarkMeasuresEverythingOnASmallStream() throws IOException {
        Cli.run("bench", "--runs", 1, "--lines", 500, "--out", folder).expect(0);

        JsonNode figures = Json.read(folder.resolve("bench.json")).path("figures");
        assertThat(figures.findValuesAsText("measure"))
                .contains("seconds", "start-up-seconds", "lines-per-second", "checkpoint-kb", "live-delay-ms");
        assertThat(figures.findValues("median")).allMatch(median -> median.asDouble() > 0);
        assertThat(folder.resolve("bench.svg")).content().contains("Course Spark", "typed lambdas");
    }

    private ProcessBuilder inWorkFolder(Object program, Object... arguments) throws IOException {
        return Cli.process(program, arguments)
                .directory(Files.createDirectories(folder.resolve("my work")).toFile());
    }

    private static String edit(Path file, String from, String to) throws IOException {
        String before = Files.readString(file);
        assertThat(before).contains(from);
        Files.writeString(file, before.replace(from, to));
        return before;
    }
}
