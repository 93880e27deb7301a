package tidemark.userjob;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tidemark.WarmSides.agreed;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.WarmSides;
import tidemark.definition.JobFolder;
import tidemark.report.Report;
import tidemark.run.Plan;
import tidemark.run.job.ComparedJob;
import tidemark.scenario.ScenarioFile;
import tidemark.sides.JobFailure;
import tidemark.storedrun.RunFolder;

/** What a run keeps and says of a script that parses its own records. */
@Tag("slow")
class DeployedScriptsTest {
    private static final WarmSides SIDES = new WarmSides();

    @TempDir
    Path folder;

    @Test
    void aRecordThatKillsASideIsShrunkToAndStillKillsItInTheScenario() throws IOException {
        JobFolders.verdict("epoch-unit", folder);
        String good = "{\"order_id\":1,\"ts\":1705305610}\n".repeat(20);
        JobFolders.write(folder, "orders.jsonl", good + "{\"order_id\": oops}\n" + good);
        Path out = folder.resolve("out");

        assertThatThrownBy(() -> SIDES.folder(folder)).hasMessageContaining("died on the record at orders.jsonl:21");

        assertThat(Cli.run("shrink", out).expect(1).out()).contains("orders.jsonl:21", "Shrunk to 1 record");
        assertThat(out.resolve("smallest.yaml")).content().contains("{\"@raw\":\"{\\\"order_id\\\": oops}\"}");
        assertThatThrownBy(() -> scenario(out.resolve("smallest.yaml"))).hasMessageContaining("'oops'");
    }

    @Test
    void aDeathInAnotherTaskIsShrunkToItsRecordToo() throws IOException {
        JobFolders.verdict("sink-null-key", folder);
        assertThatThrownBy(() -> SIDES.folder(folder)).isInstanceOf(JobFailure.class);

        assertThat(Cli.run("shrink", folder.resolve("out")).expect(1).out())
                .contains("orders.jsonl:2", "Shrunk to 1 record");
    }

    @Test
    void aNameWithABacktickStaysTextThroughAShrinkThatKeepsTheRawRecord() throws IOException {
        JobFolders.write(
                folder,
                "job.yaml",
                "inputs: {t: {path: t.csv, time: ts, watermark: 1m}}",
                "t.csv",
                "ts,a`b.c\n2024-01-15T08:00:00Z,1\n2024-01-15T08:00:01Z,02\n",
                "spark.sql",
                "SELECT `a``b.c` FROM t",
                "flink.sql",
                "CREATE TABLE t (ts STRING, `a``b.c` INT) WITH ('connector' = 'filesystem', 'format' = 'csv');"
                        + "SELECT CAST(`a``b.c` AS STRING) AS `a``b.c` FROM t");
        assertThat(JobFolders.screen(SIDES.folder(folder)))
                .startsWith("DIFFER")
                .contains("the header of the files of t");

        assertThat(Cli.run("shrink", folder.resolve("out")).expect(1).out()).contains("Shrunk to 1 record");

        Report again = scenario(folder.resolve("out/smallest.yaml"));
        assertThat(again.verdict().agrees()).isFalse();
        assertThat(JobFolders.screen(again)).contains("a`b.c=02", "a`b.c=2").doesNotContain("parsing");
    }

    @Test
    void whatWasNotTriedIsInEveryFileOfTheVerdictAndAQueryHasNone() throws IOException {
        JobFolders.start(folder, "orders");
        agreed(SIDES.folder(folder));
        assertThat(Fixtures.summary(folder.resolve("out")).path("notTried")).isEmpty();

        JobFolders.edit(folder.resolve("flink.sql"), "SELECT", """
                SET 'table.exec.source.idle-timeout' = '1 s';
                CREATE TABLE orders (customer STRING, amount DECIMAL(10, 2), ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '2' MINUTE)
                WITH ('connector' = 'kafka', 'format' = 'avro', 'scan.startup.mode' = 'latest-offset');
                CREATE VIEW unused AS SELECT NOW() AS t, 'current_date' AS s;
                SELECT""");
        JobFolders.edit(folder.resolve("spark.sql"), "GROUP BY", "WHERE ts < current_timestamp() GROUP BY");
        agreed(SIDES.folder(folder));

        assertThat(Fixtures.summary(folder.resolve("out")).path("notTried"))
                .map(each -> each.get("side").asText() + " " + each.get("kind").asText() + " "
                        + each.get("name").asText())
                .containsExactly(
                        "spark wall-clock current_timestamp",
                        "flink parsing orders",
                        "flink setting scan.startup.mode",
                        "flink setting table.exec.source.idle-timeout",
                        "flink wall-clock NOW");
        assertThat(Stream.of("junit.xml", "report.html"))
                .allSatisfy(file -> assertThat(folder.resolve("out/" + file))
                        .content(UTF_8)
                        .contains("the parsing of orders (avro)"));
    }

    @Test
    void aTimeThatIsMicrosecondsLaterIsLaterOnBothSides() throws IOException {
        String query = "SELECT paid FROM t WHERE paid > ts";
        JobFolders.write(
                folder,
                "job.yaml",
                "inputs: {t: {path: t.csv, time: ts, watermark: 1m}}",
                "t.csv",
                "ts,paid\n2024-01-15T08:00:00Z,2024-01-15T08:00:00.0004Z\n",
                "spark.sql",
                query,
                "flink.sql",
                query);

        assertThat(JobFolders.rows(agreed(SIDES.folder(folder)))).containsExactly("2024-01-15T08:00:00.000400Z");
    }

    @Test
    void aSideThatDiffersOnEveryRowLeavesABoundedSummaryAndAllInACsv() throws IOException {
        JobFolders.write(
                folder,
                "job.yaml",
                "inputs: {t: {path: t.jsonl, time: ts, watermark: 1m}}\nkey: n\nlines-per-batch: 1500",
                "t.jsonl",
                IntStream.range(0, 1_500)
                        .mapToObj(n -> "{\"ts\":1705305600,\"n\":" + n + "}\n")
                        .collect(Collectors.joining()),
                "spark.sql",
                "SELECT n, 1 AS v FROM t",
                "flink.sql",
                "SELECT n, 2 AS v FROM t");

        assertThat(JobFolders.screen(SIDES.folder(folder)))
                .contains("1,494 more, in " + folder.toRealPath().resolve("out/differences.csv"));

        JsonNode summary = Fixtures.summary(folder.resolve("out"));
        assertThat(summary.path("differences")).hasSize(1_000);
        assertThat(summary.path("differenceCount").asInt()).isEqualTo(1_500);
        assertThat(Files.readAllLines(folder.resolve("out/differences.csv")))
                .hasSize(3_001)
                .endsWith("row,,n=1499,v,spark,v=1", "row,,n=1499,v,flink,v=2");
    }

    /** The release at commit 5187ef8 made the folder, and shrank it. */
    @Test
    void aFormatTwoFolderIsShrunkAndResumedAndItsScenarioRuns() throws IOException {
        Fixtures.unzip("format-2.zip", folder);
        Path job = folder.resolve("shop");
        Path out = job.resolve("out/shop");
        JobFolders.edit(out.resolve("run.json"), "/srv/shop", job.toString());
        String history = Files.readString(out.resolve("flink/history.csv"));
        assertThat(scenario(out.resolve("smallest.yaml")).verdict().agrees()).isFalse();
        assertThat(Cli.run("shrink", out).expect(1).out()).contains("Shrunk to 1 record");

        JobFolder read = JobFolders.read(job);
        Plan resuming = WarmSides.plan(ComparedJob.of(read), null, null, true);
        assertThat(JobFolders.screen(SIDES.compare(out, resuming))).contains("the parsing of orders");
        assertThat(out.resolve("flink/history.csv")).hasContent(history);

        JobFolders.write(
                job, "orders/3.jsonl", "{\"customer\":\"new\",\"amount\":1,\"ts\":\"2024-01-15T09:00:00Z\"}\n");
        assertThat(JobFolders.rows(SIDES.compare(out, resuming))).contains("2024-01-15T09:00:00.000Z new 1 1.00");
    }

    private Report scenario(Path file) throws IOException {
        ComparedJob compared = Fixtures.JOBS.ofScenario(file);
        try (RunFolder run = RunFolder.claim(folder.resolve("scenario"))) {
            return SIDES.runner(compared).run(new ScenarioFile(compared).read(file), file, run);
        }
    }
}
