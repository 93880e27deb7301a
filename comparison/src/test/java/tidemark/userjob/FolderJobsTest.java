package tidemark.userjob;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tidemark.JobFolders.rows;
import static tidemark.WarmSides.agreed;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.WarmSides;
import tidemark.course.logs.model.LogViews;
import tidemark.course.trips.BoroughModel;
import tidemark.logs.LogFormat;
import tidemark.logs.Request;
import tidemark.report.Headline;
import tidemark.report.Report;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.storedrun.Outcome;

/** Job folders on the real engines. */
class FolderJobsTest {
    private static final WarmSides SIDES = new WarmSides();

    private static final String WRONG = "flink-word-for-word";

    @TempDir
    Path folder;

    @Test
    void oneSideWithNothingToHoldItAgainstIsNoAgreementAndNoCrash() throws IOException {
        Files.delete(JobFolders.start(folder, "orders").resolve("spark.sql"));

        assertThat(JobFolders.screen(SIDES.folder(folder))).startsWith("DIFFER  There is nothing to compare");
        assertThat(folder.resolve("out/junit.xml")).content(UTF_8).contains("There is nothing to compare");
    }

    @ParameterizedTest
    @ValueSource(strings = {"baskets", "paid"})
    void onlyTheWordForWordPortIsNamed(String name) throws IOException {
        Report report = SIDES.folder(JobFolders.shared(name, folder));

        assertThat(new Headline(report).verdict()).isEqualTo(WRONG + " differs from the other sides.");
        assertThat(report.verdict().differences())
                .allMatch(each ->
                        each.apart().stream().allMatch(pair -> pair.toString().contains(WRONG)));
        assertThat(JobFolders.screen(report)).contains("tidemark shrink");
        assertThat(folder.resolve("out/junit.xml")).content().contains("tests=\"4\" failures=\"2\"");
        assertExpected("spark", "flink");
    }

    @Test
    @Tag("slow")
    void javaAndSqlAgreeOnOnceThoughOneWritesLater() throws IOException {
        assertThat(JobFolders.screen(agreed(SIDES.folder(JobFolders.shared("once", folder)))))
                .containsPattern("flink writes \\d+ rows later than SparkOnce");
        assertExpected("SparkOnce", "FlinkOnce", "flink");
    }

    @Test
    void theLogsJobInSqlGivesTheCoursesWindows() throws IOException {
        JobFolders.start(folder, "logs-sql");
        JobFolders.edit(folder.resolve("job.yaml"), "path: logs", "path: " + Fixtures.shared("course/logs"));
        Report report = agreed(SIDES.folder(folder));
        Rows course = Rows.read(Fixtures.shared("course/expected/windows.csv"), LogViews.WITH_STATE);

        assertThat(rows(report)).hasSize(170);
        assertThat(report.outcome()
                        .history(report.outcome().shownSide())
                        .current()
                        .select(LogViews.COUNTS)
                        .list())
                .usingElementComparator(Row::compareTo)
                .isEqualTo(
                        course.where("state", "closed").select(LogViews.COUNTS).list());

        for (String side : List.of("spark.sql", "flink.sql")) {
            JobFolders.edit(folder.resolve(side), "  endpoint,\n", "  zone,\n  max(latency) AS slowest,\n");
            JobFolders.edit(folder.resolve(side), ", endpoint;", ", zone;");
        }
        assertThat(rows(agreed(SIDES.folder(folder)))).hasSizeGreaterThan(170);
    }

    @Test
    void theLogsJobInSqlTakesThousandsOfEqualLatencies() throws IOException {
        List<Integer> latencies = new Random(1).ints(4_000, 0, 100).boxed().toList();
        Files.write(
                JobFolders.start(folder, "logs-sql").resolve("busy.log"),
                latencies.stream()
                        .map(latency -> LogFormat.write(new Request(Fixtures.at("08:00:00"), "/a", 200, latency)))
                        .toList());
        JobFolders.edit(folder.resolve("job.yaml"), "path: logs", "path: busy.log");

        assertThat(rows(agreed(SIDES.folder(folder))))
                .singleElement()
                .asString()
                .contains(" 4000 0 " + latencies.stream().sorted().toList().get(3_799) + " ");
    }

    @Test
    void theTripsJobInSqlGivesTheCoursesBoroughs() throws IOException {
        JobFolders.start(folder, "trips-sql");
        JobFolders.edit(folder.resolve("job.yaml"), "path: trips", "path: " + Fixtures.shared("course/courses"));
        JobFolders.edit(
                folder.resolve("job.yaml"),
                "path: zones.csv",
                "path: " + Fixtures.shared("course/taxi_zone_lookup.csv"));
        Outcome outcome = agreed(SIDES.folder(folder)).outcome();

        outcome.history(outcome.shownSide()).byBatch(BoroughModel.COLUMNS, true).write(folder.resolve("boroughs.csv"));
        assertThat(folder.resolve("boroughs.csv"))
                .hasSameTextualContentAs(Fixtures.shared("course/expected/boroughs.csv"));
    }

    @Test
    void aDeployedScriptTouchesNothingThatItNames() throws IOException {
        try (ServerSocket port = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            JobFolders.start(folder, "orders", "flink.sql", """
                    SET 'execution.checkpointing.dir' = 'file://%2$s';
                    SET 'table.exec.state.ttl' = '1 h';
                    ADD JAR 'http://127.0.0.1:%1$s/udf.jar';
                    CREATE CATALOG lake WITH ('type' = 'jdbc', 'base-url' = 'jdbc:postgresql://127.0.0.1:%1$s', 'default-database' = 'shop');
                    USE CATALOG lake;
                    CREATE TABLE orders (
                      customer STRING, amount DECIMAL(12, 2), coupon STRING, `offset` BIGINT METADATA VIRTUAL,
                      sent TIMESTAMP_LTZ(3) METADATA FROM 'timestamp', at_time AS sent,
                      WATERMARK FOR at_time AS at_time - INTERVAL '120' SECOND(3)
                    ) WITH ('connector' = 'socket', 'hostname' = '127.0.0.1', 'port' = '%1$s');
                    CREATE TABLE totals (window_start TIMESTAMP(3), customer STRING, orders BIGINT, revenue DECIMAL(38, 2))
                    WITH ('connector' = 'filesystem', 'path' = 'file://%2$s', 'format' = 'csv');
                    EXECUTE STATEMENT SET BEGIN
                    INSERT INTO totals (customer, window_start, orders, revenue)
                    SELECT customer, window_start, count(*), sum(amount)
                    FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(at_time), INTERVAL '1' MINUTE))
                    GROUP BY window_start, window_end, customer;
                    END;
                    """.formatted(port.getLocalPort(), folder.resolve("sink")));

            agreed(SIDES.folder(folder));

            port.setSoTimeout(1);
            assertThatThrownBy(port::accept).isInstanceOf(SocketTimeoutException.class);
            assertThat(folder.resolve("sink")).doesNotExist();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spark.sql | ~SELECT customer,~ nope FROM orders       | spark.sql:3: [UNRESOLVED_COLUMN
            flink.sql | ~SELECT customer,~ nope FROM orders       | flink.sql:3: Column 'nope' not found
            spark.sql | SET a=b;~SELECT *~FROM orders WHERE > 1   | spark.sql:3: [PARSE_SYNTAX_ERROR]
            flink.sql | SET 'a'='b';~SELECT *~FROM orders WHERE > | flink.sql:3: Encountered ">"
            spark.sql | ~SELECT count(*) AS n FROM orders         | spark.sql:2: [STREAMING_OUTPUT_MODE
            spark.sql | SELECT items,~1 / (items - 1) AS x FROM orders | spark.sql:2: [DIVIDE_BY_ZERO]
            flink.sql | SELECT 1 / (items - 1) AS x FROM orders   | flink.sql:1: ArithmeticException: / by zero
            spark.sql | SELECT INTERVAL '1' DAY AS m FROM orders  | its column m is of type interval day
            spark.sql | SET TIME ZONE 'Asia/Tokyo';~SELECT * FROM orders | spark.sql:1: it sets the time zone Asia/Tokyo, and job.yaml has UTC
            spark.sql | SELECT * FROM text.`job.yaml`             | spark.sql:1: [TABLE_OR_VIEW_NOT_FOUND]
            spark.sql | DROP VIEW orders                          | its last statement must be the query
            flink.sql | CREATE TABLE orders (a INT) WITH ('connector'='blackhole');~DELETE FROM orders | flink.sql:2: this statement is not run here
            flink.sql | VALUES (1)                                | it reads none of the job's streams: orders
            flink.sql | LOAD MODULE hive;~SELECT * FROM orders    | flink.sql:1: this statement is not run here
            flink.sql | CREATE TABLE t (a INT) WITH ('connector'='datagen');~SELECT a FROM t UNION ALL SELECT items FROM orders | it reads t, which no input supplies
            flink.sql | ~CREATE TABLE orders (b INT);~SELECT b FROM orders | flink.sql:2: the table orders declares the column b, which the input lacks
            """)
    void aMistakeNamesItsFileItsLineAndTheEnginesSentence(String file, String script, String message)
            throws IOException {
        JobFolders.start(folder, "orders", file, script.replace('~', '\n'));
        Files.delete(folder.resolve(file.equals("spark.sql") ? "flink.sql" : "spark.sql"));

        assertThatThrownBy(() -> SIDES.folder(folder))
                .hasMessageContaining(message)
                .hasMessageNotContaining("\n");
        assertThat(Fixtures.summary(folder.resolve("out")).path("verdict").asText())
                .isEqualTo("unknown");
    }

    private void assertExpected(String... sides) {
        for (String side : sides) {
            assertThat(folder.resolve("out/" + side + "/result.csv"))
                    .hasSameTextualContentAs(folder.resolve("expected.csv"));
        }
    }
}
