package tidemark.installation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.job.Side;

/** The oldest line of each engine. All other tests run on the newest. */
@Tag("slow")
class OlderEnginesTest {
    private static final List<String> OLDEST = List.of("--spark-version", "3.5", "--flink-version", "1.20");

    @TempDir
    Path folder;

    @Test
    void oneScriptOnTwoVersionsShowsWhatAnUpgradeChanges() throws IOException {
        Path job = JobFolders.write(
                folder.resolve("upgrade"),
                "job.yaml",
                """
                inputs:
                  texts: {path: texts.csv, columns: {s: string, ts: timestamp}, time: ts, watermark: 1m}
                sides:
                  old: {file: spark.sql, version: 3.5}
                  new: {file: spark.sql}
                """,
                "texts.csv",
                "s,ts\n7,2024-01-15T08:00:00Z\n",
                "spark.sql",
                "SELECT typeof(s + 1) AS type FROM texts");

        assertThat(Cli.run("compare", job, "--out", folder.resolve("out"))
                        .expect(1)
                        .out())
                .contains(
                        "typeof(s + 1) gives 'bigint' on new and 'double' on old",
                        "Spark 3.5.10",
                        "Spark " + Installation.builtFor(Side.Engine.SPARK));
        assertThat(folder.resolve("out/summary.md"))
                .content(UTF_8)
                .startsWith("### ❌ DIFFER `upgrade`")
                .contains("cause: typeof(s + 1)", "old 3.5.10");
    }

    @Test
    void theTpsGiveTheSameFiles() throws IOException {
        Cli.run("compare", OLDEST, "--out", folder.resolve("oldest")).expect(0);
        Cli.run("compare", "--out", folder.resolve("newest")).expect(0);

        for (String job : List.of("logs", "trips")) {
            assertThat(Fixtures.results(folder.resolve("oldest/" + job)))
                    .isEqualTo(Fixtures.results(folder.resolve("newest/" + job)));
        }
    }

    @Test
    void aDeclaredTableHasItsOwnWatermarkAndLaterCommandsKeepTheRunsVersion() throws IOException {
        Path job = JobFolders.write(
                folder.resolve("declared"),
                "job.yaml",
                "inputs: {orders: {path: orders.jsonl, columns: {n: int, at: bigint, ts: timestamp}, time: ts, watermark: 90s}}\nlines-per-batch: 1",
                "orders.jsonl",
                """
                {"n": 3, "at": 1705305600000, "ts": "2024-01-15T08:00:00Z"}
                {"n": 4, "at": 1705305610000, "ts": "2024-01-15T08:00:10Z"}
                """,
                "flink-halved.sql",
                "SELECT n / 2.0 AS half FROM orders",
                "flink.sql",
                """
                CREATE TABLE orders (n INT, `at` BIGINT, ts AS TO_TIMESTAMP_LTZ(`at`, 3), WATERMARK FOR ts AS ts - INTERVAL '1:30' MINUTE TO SECOND)
                WITH ('connector' = 'kafka', 'topic' = 'orders', 'format' = 'json');
                SELECT n / 2 AS half FROM orders""");
        Path out = folder.resolve("out");

        assertThat(Cli.run("compare", job, OLDEST, "--out", out).expect(1).out())
                .contains("ts − 1m30s", "Flink 1.20.3");
        assertThat(Cli.run("compare", job, "--resume", "--out", out).expect(1).out())
                .contains("Flink 1.20.3");
        assertThat(Cli.run("shrink", out).expect(1).out())
                .contains("smallest.yaml --spark-version 3.5 --flink-version 1.20");

        assertThat(out.resolve("smallest/summary.json"))
                .content(UTF_8)
                .contains("\"1.20.3\"")
                .doesNotContain(Installation.builtFor(Side.Engine.FLINK));

        JobFolders.edit(
                job.resolve("flink.sql"),
                "WATERMARK FOR ts AS ts",
                "other AS TO_TIMESTAMP_LTZ(n, 3), WATERMARK FOR ts AS other");
        assertThat(Cli.run("compare", job, OLDEST, "--out", out).expect(2).err())
                .contains("only as its column less an interval");
    }

    @Test
    void aPythonSideIsNotSaidToRunOnAnotherVersionThanItsPySparks() throws IOException {
        Fixtures.pySpark();
        Path job = JobFolders.start(folder.resolve("python"), "orders", "spark-script.py", "import pyspark");

        assertThat(Cli.run("compare", job, "--sides", "spark-script", OLDEST, "--out", folder.resolve("out"))
                        .expect(2)
                        .err())
                .contains("runs on the PySpark of", "and not 3.5");
    }
}
