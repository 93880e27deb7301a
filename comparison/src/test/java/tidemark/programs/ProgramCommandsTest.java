package tidemark.programs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.collections.Lists;
import tidemark.installation.Installation;
import tidemark.io.Disk;

/** The commands, on programs with two outputs. */
@Tag("slow")
class ProgramCommandsTest {
    private static final List<String> NO_FOLDER =
            List.of("compare", "spark.py", "FlinkClicks.java", "--input", "events");

    @TempDir
    Path folder;

    @BeforeEach
    void copyTheJob() throws IOException {
        Fixtures.pySpark();
        Disk.copy(Fixtures.shared("programs/clicks"), folder);
    }

    @Test
    void onlyTheWordForWordSideIsNamedAndAFewRecordsShowIt() throws Exception {
        Path out = folder.resolve("run");
        assertThat(Cli.run("compare", folder, "--out", out).expect(1).out())
                .contains("flink-word-for-word differs from the other sides", "agree: 1 of 2");

        for (String side : List.of("spark", "FlinkClicks")) {
            assertExpected(out.resolve("revenue/" + side), "revenue");
            assertExpected(out.resolve("large/" + side), "large");
        }
        assertThat(Fixtures.summary(out).path("outputs")).hasToString("{\"revenue\":\"differ\",\"large\":\"agree\"}");
        assertThat(out.resolve("junit.xml")).content().contains("tests=\"2\" failures=\"1\"");
        assertThat(out.resolve("report.html")).content(UTF_8).contains("./revenue/report.html", "./large/report.html");

        assertThat(Cli.run("compare", folder, "--out", out, "--resume", "--output", "large", "--sides", "FlinkClicks")
                        .expect(2)
                        .err())
                .contains("the run had the outputs large, revenue");

        Cli.run("shrink", out).expect(1);
        assertThat(Fixtures.summary(out.resolve("revenue"))
                        .at("/smallest/lines")
                        .size())
                .isBetween(1, 5);
        assertThat(Cli.run(
                                "scenario",
                                out.resolve("revenue/smallest.yaml"),
                                "--sides",
                                "FlinkClicks,flink-word-for-word",
                                "--out",
                                folder.resolve("again"))
                        .expect(1)
                        .out())
                .contains("country=");
    }

    @Test
    void aRunWithNoFolderIsKilledResumedAndHunted() throws Exception {
        Path last = Files.move(folder.resolve("events/part-4.jsonl"), folder.resolve("last"));
        List<String> revenue = Lists.join(NO_FOLDER, List.of("--input", "stores.csv", "--output", "revenue"));
        assertThat(Cli.runIn(folder, revenue, "--crash-at", 2).expect(0).out())
                .contains("spark resumed", "FlinkClicks resumed");

        Files.move(last, folder.resolve("events/part-4.jsonl"));
        Cli.runIn(folder, revenue, "--resume", "--expect", "expected-revenue.csv")
                .expect(0);
        assertThat(Fixtures.summary(folder.resolve("out/spark"))
                        .at("/sides/spark/firstStep")
                        .asInt())
                .isEqualTo(5);

        assertThat(Cli.runIn(folder, "compare", "spark.py", "flink-word-for-word.sql", "--resume")
                        .expect(2)
                        .err())
                .contains("the run had other programs");

        assertThat(Cli.runIn(folder, "hunt", "out/spark", "--output", "revenue", "--clock", "native", "--runs", 2)
                        .expect(0)
                        .out())
                .contains("No disagreement in 2 schedules");
    }

    @Test
    void aWatchSeesASavedProgramAndNoPythonOutlivesItsKill() throws Exception {
        List<ProcessHandle> started;
        try (Cli.Running watch =
                Cli.start(Cli.process(Installation.current().launcher(), NO_FOLDER, "--output", "large", "--watch")
                        .directory(folder.toFile()))) {
            watch.awaitOutput("AGREE");
            JobFolders.edit(folder.resolve("spark.py"), "cents > 9000", "cents > 9600");
            watch.awaitOutput("DIFFER");
            started = watch.process().descendants().toList();
            assertThat(started)
                    .anyMatch(process -> process.info().command().orElse("").contains("python"));
            watch.signal("KILL");
            for (ProcessHandle process : started) {
                assertThat(process.onExit()).succeedsWithin(Duration.ofMinutes(1));
            }
        }
    }

    @Test
    void newWritesTheSourcesThatTheProgramsAskFor() throws Exception {
        Cli.runIn(folder, "new", "job", "spark.py", "flink-word-for-word.sql").expect(0);

        assertThat(folder.resolve("job/job.yaml")).hasContent("""
                working-folder: ..
                inputs:
                  events: {path: ../events, stream: true}
                  stores: {path: ../stores.csv}
                sides:
                  spark: {file: ../spark.py}
                  flink-word-for-word: {file: ../flink-word-for-word.sql}
                """);
    }

    private void assertExpected(Path side, String output) {
        assertThat(side.resolve("result.csv")).hasSameTextualContentAs(folder.resolve("expected-" + output + ".csv"));
    }
}
