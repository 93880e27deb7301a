package tidemark.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static tidemark.Fixtures.shared;
import static tidemark.WarmSides.agreed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.WarmSides;
import tidemark.io.Disk;
import tidemark.io.Json;
import tidemark.verdict.Difference;

/** The course's own solutions, cut from its handouts and not edited, against their ports and the model. */
@Tag("slow")
class CourseProgramsTest {
    private static final WarmSides SIDES = new WarmSides();

    @TempDir
    Path folder;

    @BeforeEach
    void layOutAParticipantsFolder() throws IOException {
        Fixtures.pySpark();
        Fixtures.programs("course", folder);
        Disk.copy(shared("course/logs"), folder.resolve("stream/logs"));
        Disk.copy(shared("course/courses"), folder.resolve("stream/courses"));
        Fixtures.copy(
                List.of(shared("course/trips.parquet"), shared("course/taxi_zone_lookup.csv")), folder.resolve("data"));
        for (String tp : List.of("tp9", "tp10")) {
            List<String> handout = Files.readAllLines(shared("course/handouts/" + tp + ".txt"));
            // The solution of TP 9 uses what the handout has imported before it.
            String code = Stream.concat(
                            handout.stream()
                                    .takeWhile(line -> !line.equals("Correction"))
                                    .filter(line -> line.startsWith("from pyspark")),
                            handout.stream()
                                    .dropWhile(line -> !line.equals("Correction"))
                                    .skip(1)
                                    .takeWhile(line -> !line.equals("Résultats attendus")))
                    .collect(Collectors.joining("\n"));
            Files.writeString(folder.resolve(tp + ".py"), code);
            Json.write(
                    folder.resolve(tp + ".ipynb"),
                    Map.of(
                            "cells",
                            Stream.of(("%matplotlib inline\n" + code).split("(?m)^(?=# \\d)", -1))
                                    .map(cell -> Map.of("cell_type", "code", "source", cell))
                                    .toList()));
        }
    }

    @Test
    void tp10NeedsNoFolderAndKeepsTheOutputThatItsScriptDeletes() throws Exception {
        JobFolders.write(folder, "out/tp10/par_minute/mine.parquet", "mine");

        assertThat(Cli.runIn(folder, "compare", "tp10.py", "FlinkTp10.java", "--input", "stream/logs")
                        .expect(0)
                        .out())
                .startsWith("AGREE  tp10 and FlinkTp10")
                .contains("10 batches of up to 3 files");

        assertThat(folder.resolve("out/tp10/par_minute/mine.parquet")).hasContent("mine");
        assertThat(folder.resolve("out/checkpoints")).doesNotExist();
        assertCourseWindows(folder.resolve("out/tp10/tp10"));
    }

    @Test
    void soDoesItsNotebookAndAPortWithAnotherTestOrDelayDiffers() throws IOException {
        job("tp10.ipynb", "FlinkTp10.java", "logs: {path: stream/logs, stream: true}");
        Path port = folder.resolve("FlinkTp10.java");

        assertThat(JobFolders.screen(agreed(SIDES.folder(folder))))
                .contains("the notebook's %matplotlib, which was skipped");
        assertCourseWindows(folder.resolve("out/course"));

        JobFolders.edit(port, ">= 500", "> 500");
        assertThat(SIDES.folder(folder).verdict().differences())
                .isNotEmpty()
                .allSatisfy(row -> assertThat(row.columns()).contains("erreurs"));

        JobFolders.edit(port, "> 500", ">= 500");
        JobFolders.edit(port, "ofMinutes(2)", "ofMinutes(5)");
        assertThat(SIDES.folder(folder).verdict().differences())
                .extracting(Difference::subject)
                .contains(Difference.Subject.ROW, Difference.Subject.DELAY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tp9.py", "tp9.ipynb"})
    void tp9GivesTheCoursesLastTable(String file) throws IOException {
        job(
                file,
                "FlinkTp9.java",
                "courses: {path: stream/courses, stream: true}, taxi_zone_lookup: {path: data/taxi_zone_lookup.csv}");

        List<String> rows = JobFolders.rows(agreed(SIDES.folder(folder)));

        assertThat(rows)
                .isEqualTo(Files.readAllLines(shared("course/expected/boroughs.csv")).stream()
                        .filter(line -> line.startsWith("14,"))
                        .map(line -> line.split(",", -1))
                        .map(cells -> cells[1] + " " + cells[2] + " " + Double.valueOf(cells[3]))
                        .toList())
                .hasSize(6);
    }

    @Test
    void checkRunsTp10AndNamesItsMistake() throws Exception {
        assertThat(Cli.runIn(folder, "check", "logs", "--program", "tp10.py", "--input", "stream/logs")
                        .expect(0)
                        .out())
                .startsWith("RIGHT")
                .contains("155 rows");

        JobFolders.edit(folder.resolve("FlinkTp10.java"), ">= 500", "> 500");
        assertThat(Cli.runIn(folder, "check", "logs", "--program", "FlinkTp10.java")
                        .expect(1)
                        .out())
                .startsWith("WRONG")
                .contains("The status test is > 500");
    }

    @Test
    void checkRunsTp9AndNamesTheBoroughsThatDiffer() throws Exception {
        assertThat(Cli.runIn(
                                folder,
                                "check",
                                "trips",
                                "--program",
                                "tp9.py",
                                "--input",
                                "stream/courses",
                                "--zones",
                                "data/taxi_zone_lookup.csv")
                        .expect(0)
                        .out())
                .startsWith("RIGHT");

        JobFolders.edit(folder.resolve("FlinkTp9.java"), "GROUP BY", "WHERE Borough <> 'Queens' GROUP BY");
        assertThat(Cli.runIn(folder, "check", "trips", "--program", "FlinkTp9.java")
                        .expect(1)
                        .out())
                .startsWith("WRONG")
                .containsPattern("Queens +\\(none\\)")
                .doesNotContain("Manhattan");
    }

    private void job(String spark, String flink, String inputs) throws IOException {
        Files.delete(folder.resolve(flink.equals("FlinkTp9.java") ? "FlinkTp10.java" : "FlinkTp9.java"));
        JobFolders.write(
                folder,
                "job.yaml",
                "inputs: {" + inputs + "}\nsides: {course: {file: " + spark + "}, port: {file: " + flink + "}}");
    }

    /** The expected file has no p95 for the windows that are still open, which here are those of the drain. */
    private static void assertCourseWindows(Path side) throws IOException {
        assertThat(Files.readAllLines(side.resolve("history.csv")).stream()
                        .skip(1)
                        .map(line -> List.of(line.split(",", -1)))
                        .map(cells -> String.join(",", cells.subList(2, 7))
                                + (cells.get(0).equals("drain") ? ",,open" : "," + cells.get(7) + ",closed")))
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(shared("course/expected/windows.csv")).stream()
                        .skip(1)
                        .toList());
    }
}
