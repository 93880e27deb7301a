package tidemark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.Cli;
import tidemark.EditedClone;
import tidemark.Fixtures;
import tidemark.io.Fingerprint;

/** What a participant sees after changing a job. */
class EditedJobsTest {
    private static final String SPARK_COUNT = "count(\"*\").as(\"requests\"),";
    private static final String SPARK_P95 = "\"CAST(p95 AS INT) AS p95_ms\"";
    private static final String TABLE_COUNT = "lit(1).count().as(\"requests\"),";

    @TempDir
    Path folder;

    private EditedClone clone;

    @BeforeEach
    void cloneTheBuild() throws IOException {
        clone = new EditedClone(folder.resolve("clone"));
    }

    @Test
    void aWrongRateOnWindowsWithNoAlertDiffers() throws IOException {
        clone.edit("DataStreamLogs", "return window;", "window.error_rate *= window.alert ? 1 : 0; return window;");

        assertThat(compare(1, "--sides", "flink-datastream,flink-table"))
                .contains("DIFFER  Flink DataStream differs from the model.", ", on error_rate", "error_rate=0.0 ");
        assertThat(Fixtures.summary(out()).at("/differences/0").toString())
                .contains("\"window_start\":\"2024-01-15T", "\"columns\":[\"error_rate\"]");
        assertThat(out().resolve("junit.xml")).content(UTF_8).contains("failures=\"2\"");
    }

    @Tag("slow")
    @Test
    void aNewColumnThatTwoSidesComputeDifferentlyDiffers() throws IOException {
        addColumn("max(latency)", "$(\"latency\").min()");

        assertThat(compare(1)).contains("DIFFER  The sides differ on extra", "Column extra", ", on extra");
    }

    @Tag("slow")
    @Test
    void aNewColumnOnEverySideAgreesBeyondTheModel() throws IOException {
        addColumn("avg(latency)", "$(\"latency\").cast(DataTypes.DOUBLE()).avg()")
                .edit("DataStreamLogs", "public boolean alert;", "public boolean alert; public double extra;")
                .edit("DataStreamLogs", "out.collect(result);", """
                        tally.latencies.forEach((latency, count) -> result.extra += latency * count);
                        result.extra /= tally.requests;
                        out.collect(result);""");

        assertThat(compare(0)).contains("AGREE", "The model does not cover extra");
    }

    @Tag("slow")
    @Test
    void anotherRuleOnEverySidePointsToTheModel() throws IOException {
        for (String job : List.of("SparkLogs", "DataStreamLogs", "TableLogs")) {
            clone.edit(job, ">= 500", ">= 400");
        }
        String screen = compare(1);

        assertThat(screen).contains("DIFFER  The sides agree with each other, and not with the model.");
        assertThat(Fixtures.HOME.resolve(screen.replaceFirst("(?s).*in the model too: (\\S+).*", "$1")))
                .isRegularFile();
    }

    @Test
    void aChangedJobIsReplayedOnResumeAndItsOldStateStaysUntilThatSucceeds() throws IOException {
        List<String> side = List.of("--sides", "flink-datastream");
        compare(0, side);
        Map<Path, Fingerprint> before = Fixtures.snapshot(out());
        clone.edit("DataStreamLogs", ">= 500", "> 500 / (request.status() % 2)");
        assertThat(clone.run("compare", "logs", side, "--resume", "--out", out())
                        .expect(2)
                        .err())
                .contains("/ by zero");
        assertThat(Fixtures.snapshot(out())).isEqualTo(before);

        clone.edit("DataStreamLogs", " / (request.status() % 2)", "");
        assertThat(compare(1, side, "--resume")).contains("The code of Flink DataStream has changed");
        assertThat(compare(1, side, "--resume")).doesNotContain("has changed");
    }

    @Test
    void allowedLatenessWritesAWindowTwiceAndTheModelDoesNotSpeakForIt() throws IOException {
        clone.edit("DataStreamLogs", "windows.aggregate(", "windows.allowedLateness(Duration.ofHours(1)).aggregate(");

        assertThat(compare(1, "--sides", "flink-datastream,flink-table"))
                .contains("written twice")
                .doesNotContainPattern("[ =]-\\d");
        assertThat(Fixtures.summary(out()).at("/sides/flink-datastream/late").asText())
                .isEqualTo("0");
        assertThat(Cli.run("explain", out()).expect(0).out())
                .contains("Flink DataStream differs from the model", "it dropped 0", "Flink Table dropped 25")
                .doesNotContain("Each engine", "Flink dropped");
    }

    @Tag("slow")
    @Test
    void aWatchedTpRunsEachSaveAndIsHeldToItsExpectedTable() throws Exception {
        compare(0, "--sides", "flink-datastream");
        Path expected = Files.copy(out().resolve("flink-datastream/result.csv"), folder.resolve("expected.csv"));

        try (Cli.Running watch = clone.start(
                "compare", "logs", "--sides", "flink-datastream", "--watch", "--expect", expected, "--out", out())) {
            watch.awaitOutput("AGREE");
            clone.edit("DataStreamLogs", ">= 500", "> 500");
            watch.awaitOutput("DIFFER  Flink DataStream differs from the model");
            clone.edit("DataStreamLogs", "> 500", ">= 500");
            Files.write(expected, Files.readAllLines(expected).subList(0, 100));
            watch.awaitOutput("not with what was expected");
        }
        assertThat(Fixtures.summary(out()).at("/differences/0/subject").asText())
                .isEqualTo("expected");
    }

    @Tag("slow")
    @Test
    void aRenamedColumnDiffersAndOneThatCannotBeComparedIsNamed() throws IOException {
        clone.edit("SparkLogs", "window.start AS window_start", "window.start AS opens");
        assertThat(compare(1, "--sides", "spark")).contains("Spark differs from the model", "Column window_start");

        clone.edit("SparkLogs", "window.start AS opens", "INTERVAL '1' DAY AS window");
        assertThat(clone.run("compare", "logs", "--sides", "spark", "--out", out())
                        .expect(2)
                        .err())
                .contains("its column window is of type interval day");
    }

    private EditedClone addColumn(String inSpark, String inTable) throws IOException {
        return clone.edit("SparkLogs", SPARK_COUNT, SPARK_COUNT + "expr(\"" + inSpark + "\").as(\"extra\"),")
                .edit("SparkLogs", SPARK_P95, SPARK_P95 + ", \"extra\"")
                .edit("TableLogs", TABLE_COUNT, TABLE_COUNT + inTable + ".as(\"Extra\"),");
    }

    private String compare(int status, Object... options) {
        return clone.run("compare", "logs", List.of(options), "--out", out())
                .expect(status)
                .out();
    }

    private Path out() {
        return folder.resolve("out");
    }
}
