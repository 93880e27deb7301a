package tidemark.userjob;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tidemark.JobFolders.rows;
import static tidemark.WarmSides.agreed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.JobFolders;
import tidemark.WarmSides;
import tidemark.installation.Installation;
import tidemark.job.Clock;
import tidemark.job.Side;
import tidemark.report.Report;

/** Types, zones, modes, clocks and Java, on the real engines. */
@Tag("slow")
class FolderFeaturesTest {
    private static final WarmSides SIDES = new WarmSides();

    private static final String SPARK_JAVA = """
            import java.util.*;
            import org.apache.spark.api.java.function.*;
            import org.apache.spark.sql.*;
            import org.apache.spark.sql.streaming.*;
            public class SparkJob {
                public static Dataset<Row> define(Map<String, Dataset<Row>> inputs) {
                    %s
                }
                %s
            }
            """;
    private static final String FLINK_JAVA = """
            import java.util.*;
            import org.apache.flink.api.common.typeinfo.Types;
            import org.apache.flink.streaming.api.datastream.DataStream;
            import org.apache.flink.types.Row;
            public class FlinkJob {
                public static DataStream<?> define(Map<String, DataStream<Row>> inputs) {
                    %s
                }
                %s
            }
            """;

    @TempDir
    Path folder;

    @Test
    void everyTypeGoesThroughEveryKindOfSideUnchanged() throws IOException {
        String columns =
                "{Ok: boolean, n: int, big: bigint, x: double, d: \"decimal(20,2)\", s: string, born: date, ts: timestamp, l: \"array<row<At timestamp, k int>>\"}";
        String records = """
                {"Ok":true,"n":-1,"big":9007199254740993,"x":0.1,"d":123456789012345678.90,"s":"=é \\"{\\n","born":"1500-01-02","ts":"2024-07-15 10:00:00.5","l":[{"At":"1960-01-01T00:00:00Z","k":null},null]}
                {"x":"NaN","s":"","ts":"2024-01-15T08:00:00Z","l":[]}
                """;
        for (String read : List.of("things", "fixed")) {
            String sql = read.equals("things")
                    ? "SELECT * FROM things"
                    : "SELECT f.* FROM things t JOIN fixed f ON t.ts = f.ts";
            Path job = JobFolders.write(
                    folder.resolve(read),
                    "in.jsonl",
                    records,
                    "spark.sql",
                    sql,
                    "flink.sql",
                    sql,
                    "job.yaml",
                    """
                    inputs:
                      things: {path: in.jsonl, columns: %1$s, time: ts, watermark: 0s}
                      fixed: {path: in.jsonl, columns: %1$s}
                    zone: Europe/Paris
                    timing: exact
                    """.formatted(columns));
            JobFolders.write(
                    job,
                    "SparkJob.java",
                    SPARK_JAVA.formatted("return inputs.get(\"things\");", ""),
                    "FlinkJob.java",
                    FLINK_JAVA.formatted("return inputs.get(\"things\");", ""));

            assertThat(rows(agreed(SIDES.folder(job))))
                    .containsExactly(
                            "null null null NaN null  null 2024-01-15T08:00:00.000Z []",
                            "true -1 9007199254740993 0.1 123456789012345678.90 =é \"{\n 1500-01-02 2024-07-15T08:00:00.500Z [{\"At\":\"1960-01-01T00:00:00.000Z\",\"k\":null},null]");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Asia/Kolkata", "-05:00"})
    void aTimestampWithNoZoneHasItsWatermarkOnTheSameWall(String zone) throws IOException {
        JobFolders.start(folder, "orders");
        JobFolders.edit(folder.resolve("job.yaml"), "key:", "zone: '" + zone + "'\ntiming: exact\nkey:");
        JobFolders.write(
                folder,
                "flink-word-for-word.sql",
                "CREATE TABLE orders (customer STRING, amount DECIMAL(10, 2), ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '2' MINUTE);"
                        + Files.readString(folder.resolve("flink.sql")));

        assertThat(rows(agreed(SIDES.folder(folder)))).first().asString().startsWith("2024-01-15T08:00:00.000Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"update", "complete"})
    void aChangingTableAgreesAtEveryStep(String mode) throws IOException {
        String sql = "SELECT customer, sum(items) AS items FROM orders GROUP BY customer";
        JobFolders.start(
                folder,
                "orders",
                "spark.sql",
                sql,
                "flink.sql",
                sql,
                "FlinkJob.java",
                FLINK_JAVA.formatted("""
                return inputs.get("orders").map(row -> new Total(row.getFieldAs("customer"), row.<Integer>getFieldAs("items")))
                        .keyBy(Total::customer).reduce((a, b) -> new Total(a.customer(), a.items() + b.items()));
                """, "public record Total(String customer, long items) {}"));
        JobFolders.edit(
                folder.resolve("job.yaml"),
                "key: [window_start, customer]",
                "key: [customer]\ntiming: exact\nmode: " + mode);

        assertThat(rows(agreed(SIDES.folder(folder)))).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            BIGINT | TO_TIMESTAMP_LTZ(ts, 0)
            BIGINT | TO_TIMESTAMP_LTZ(ts, 3)
            STRING | TO_TIMESTAMP(ts)
            """)
    void aScriptMayComputeItsTimeFromANumberOrFromText(String type, String time) throws IOException {
        JobFolders.start(folder, "orders");
        JobFolders.edit(folder.resolve("flink.sql"), "(ts)", "(rt)");
        JobFolders.edit(
                folder.resolve("flink.sql"),
                "SELECT",
                "CREATE TABLE orders (customer STRING, amount DECIMAL(10, 2), ts %s, rt AS %s, WATERMARK FOR rt AS rt - INTERVAL '2' MINUTE); SELECT"
                        .formatted(type, time));

        agreed(SIDES.folder(folder));
    }

    @Test
    void aJobsOwnParallelismAndSlotGroupsYieldToTheRuns() throws IOException {
        JobFolders.start(
                folder,
                "orders",
                "spark.sql",
                "SELECT ts FROM orders",
                "flink.sql",
                "CREATE TABLE t WITH ('connector' = 'kafka') AS SELECT ts FROM orders",
                "FlinkJob.java",
                FLINK_JAVA.formatted("""
                return inputs.get("orders").map(row -> new At(java.sql.Timestamp.from(row.getFieldAs("ts")))).setParallelism(8)
                        .filter(at -> true).slotSharingGroup("a").filter(at -> true).slotSharingGroup("b");
                """, "public record At(java.sql.Timestamp ts) {}"));

        assertThat(rows(agreed(SIDES.folder(folder)))).hasSize(60);
    }

    @Test
    void aSideThatTakesRowsBackInAppendModeIsNamedAndTwoInputsNeverOverlap() throws IOException {
        JobFolders.start(folder, "orders");
        JobFolders.edit(folder.resolve("flink.sql"), "window_end, ", "");
        Files.copy(folder.resolve("orders.jsonl"), folder.resolve("copy.jsonl"));
        JobFolders.edit(
                folder.resolve("job.yaml"), "key:", "  unread: {path: copy.jsonl, time: ts, watermark: 1h}\nkey:");

        assertThat(JobFolders.screen(SIDES.folder(folder)))
                .startsWith("DIFFER")
                .containsPattern("Rows that flink takes back, though the mode is append\\s+flink +rows=\\d+")
                .doesNotContain("begins before", "watermarks part");
    }

    @Test
    void aKeyThatWouldLoseRowsInUpdateModeIsRefused() throws IOException {
        JobFolders.edit(
                JobFolders.start(folder, "orders").resolve("job.yaml"),
                "key: [window_start, customer]",
                "key: [customer]\nmode: update");

        assertThatThrownBy(() -> SIDES.folder(folder))
                .hasMessageContaining("several rows with the same key [customer]");
    }

    @Test
    void aTimerThatAlwaysSetsAnotherIsNamedAsTheCause() throws IOException {
        JobFolders.start(
                folder,
                "orders",
                "FlinkJob.java",
                FLINK_JAVA.formatted("return inputs.get(\"orders\").keyBy(row -> 0).process(new Ticks());", """
                public record Tick(long n) {}
                static class Ticks extends org.apache.flink.streaming.api.functions.KeyedProcessFunction<Integer, Row, Tick> {
                    public void processElement(Row row, Context context, org.apache.flink.util.Collector<Tick> out) {
                        context.timerService().registerEventTimeTimer(context.timestamp());
                    }
                    public void onTimer(long time, OnTimerContext context, org.apache.flink.util.Collector<Tick> out) {
                        context.timerService().registerEventTimeTimer(time + 60_000);
                    }
                }
                """));

        assertThatThrownBy(() -> SIDES.folder(folder)).hasMessageContaining("a timer that always sets another");
    }

    /** On their own clocks, Spark's filter hides the latest record from its watermark, and Flink's clause is 1 ms ahead. */
    @Test
    void theNativeClockIsEachEnginesOwn() throws IOException {
        JobFolders.start(folder, "orders", "orders.jsonl", """
                {"customer":"c","items":1,"ts":"2024-01-15T08:02:59.999Z"}
                {"customer":"c","items":1,"ts":"2024-01-15T08:00:10Z"}
                {"customer":"c","items":0,"ts":"2024-01-15T09:00:00Z"}
                {"customer":"c","items":0,"ts":"2024-01-15T09:00:00Z"}
                {"customer":"c","items":1,"ts":"2024-01-15T08:30:00Z"}
                """);
        for (String side : List.of("spark.sql", "flink.sql")) {
            JobFolders.edit(folder.resolve(side), "GROUP BY", "WHERE items > 0 GROUP BY");
        }
        assertThat(rows(agreed(SIDES.folder(folder))))
                .map(row -> row.substring(11, 16))
                .containsExactly("08:00", "08:02");

        Report own = SIDES.folder(folder, Clock.NATIVE, false);

        assertThat(rows(own)).map(row -> row.substring(11, 16)).containsExactly("08:00", "08:02", "08:30");
        assertThat(own.outcome().history(own.outcome().sides().get(1)).size()).isEqualTo(1);
    }

    @Test
    void aJoinOnTheNativeClockIsRepeatableAndResumesToTheSameHistory() throws IOException {
        JobFolders.shared("paid", folder);
        SIDES.folder(folder, Clock.NATIVE, false);
        String whole = Files.readString(folder.resolve("out/flink-word-for-word/history.csv"));
        String spark = Files.readString(folder.resolve("out/spark/history.csv"));

        SIDES.folder(folder, Clock.NATIVE, false);
        assertThat(folder.resolve("out/flink-word-for-word/history.csv")).hasContent(whole);
        assertThat(JobFolders.screen(SIDES.folder(folder, Clock.NATIVE, true)))
                .contains("spark ran all the steps again", "flink resumed");
        assertThat(folder.resolve("out/flink-word-for-word/history.csv")).hasContent(whole);
        assertThat(folder.resolve("out/spark/history.csv")).hasContent(spark);
    }

    @Test
    void anEditedSideIsReplayedOnResume() throws IOException {
        agreed(SIDES.folder(JobFolders.start(folder, "orders")));
        JobFolders.edit(folder.resolve("flink.sql"), "sum(amount)", "max(amount)");

        assertThat(SIDES.folder(folder, Clock.SHARED, true).verdict().differences())
                .isNotEmpty()
                .allMatch(each -> each.columns().equals(List.of("revenue")));
        assertThat(SIDES.said()).contains("The code of flink has changed").doesNotContain("spark");
    }

    @Test
    void transformWithStateRunsWithNoSettingAndAnEditIsSeenByAWarmEngine() throws IOException {
        JobFolders.start(
                folder,
                "orders",
                "flink.sql",
                "SELECT DISTINCT customer FROM orders",
                "SparkJob.java",
                SPARK_JAVA.formatted("""
                return inputs.get("orders").groupByKey((MapFunction<Row, String>) row -> row.getAs("customer"), Encoders.STRING())
                        .transformWithState(new AtTheEnd(), TimeMode.EventTime(), OutputMode.Append(), Encoders.STRING()).toDF("customer");
                """, """
                static class AtTheEnd extends StatefulProcessor<String, Row, String> {
                    public void init(OutputMode output, TimeMode time) {}
                    public scala.collection.Iterator<String> handleInputRows(String key, scala.collection.Iterator<Row> rows, TimerValues timers) {
                        getHandle().registerTimer(4_000_000_000_000L);
                        return scala.jdk.javaapi.CollectionConverters.asScala(Collections.<String>emptyIterator());
                    }
                    public scala.collection.Iterator<String> handleExpiredTimer(String key, TimerValues timers, ExpiredTimerInfo timer) {
                        return scala.jdk.javaapi.CollectionConverters.asScala(List.of(key).iterator());
                    }
                }
                """));
        Files.delete(folder.resolve("spark.sql"));
        assertThat(rows(agreed(SIDES.folder(folder)))).containsExactly("c1", "c2", "c3");

        JobFolders.edit(folder.resolve("SparkJob.java"), "List.of(key)", "List.of(key + \"!\")");
        assertThat(rows(SIDES.folder(folder))).containsExactly("c1!", "c2!", "c3!");
    }

    @Test
    void aJarInLibServesSqlAndJava() throws IOException {
        Path classes = JobFolders.write(
                folder.resolve("build"),
                "Shout.java",
                """
                public class Shout extends org.apache.flink.table.functions.ScalarFunction {
                    public String eval(String text) { return Loud.of(text); }
                }
                """,
                "Loud.java",
                "public class Loud { public static String of(String text) { return text + \"!\"; } }");
        Files.createDirectories(folder.resolve("lib"));
        tool(
                "javac",
                "-proc:none",
                "-cp",
                Installation.current().classPath(Side.FLINK_TABLE),
                classes + "/Shout.java",
                classes + "/Loud.java");
        tool("jar", "cf", folder + "/lib/udf.jar", "-C", classes.toString(), ".");
        JobFolders.start(
                folder,
                "orders",
                "flink.sql",
                "CREATE FUNCTION shout AS 'Shout' USING JAR 'file:///nowhere/udf.jar'; SELECT shout(customer) AS `value` FROM orders",
                "SparkJob.java",
                SPARK_JAVA.formatted(
                        "return inputs.get(\"orders\").map((MapFunction<Row, String>) row -> Loud.of(row.getAs(\"customer\")), Encoders.STRING()).toDF();",
                        ""));
        Files.delete(folder.resolve("spark.sql"));

        assertThat(rows(agreed(SIDES.folder(folder)))).hasSize(60).contains("c1!");

        // Flink's own function comes before a catalog's, and after a temporary system function.
        for (String kind : List.of("", "TEMPORARY", "TEMPORARY SYSTEM")) {
            JobFolders.write(
                    folder,
                    "flink.sql",
                    "CREATE " + kind
                            + " FUNCTION `reverse` AS 'Shout'; SELECT reverse(customer) AS `value` FROM orders");
            Report report = SIDES.folder(folder);
            assertThat(report.verdict().agrees()).as(kind).isEqualTo(kind.endsWith("SYSTEM"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SparkJob | return inputs.got("orders");                                   | SparkJob.java:7: cannot find symbol
            SparkJob | return inputs.get("order").toDF();                             | SparkJob.java:7: NullPointerException
            SparkJob | return inputs.get("orders").select("nope");                    | SparkJob.java:7: [UNRESOLVED_COLUMN
            SparkJob | return inputs.get("orders").withWatermark("ts", "1 minute");   | SparkJob.java:7: it sets a watermark of its own
            SparkJob | return inputs.get("orders").filter((FilterFunction<Row>) row -> 1 / (row.size() - 5) > 0); | SparkJob.java:7: ArithmeticException: / by zero
            FlinkJob | return inputs.get("orders").filter(row -> 1 / (row.getArity() - 5) > 0); | FlinkJob.java:7: ArithmeticException: / by zero
            FlinkJob | return inputs.get("orders").map(row -> Row.of(1));             | ROW_NAMED
            FlinkJob | return inputs.get("orders").assignTimestampsAndWatermarks(org.apache.flink.api.common.eventtime.WatermarkStrategy.forMonotonousTimestamps()); | FlinkJob.java:7: it sets a watermark of its own
            """)
    void aMistakeInJavaNamesItsLine(String side, String body, String message) throws IOException {
        JobFolders.start(
                folder,
                "orders",
                side + ".java",
                (side.equals("SparkJob") ? SPARK_JAVA : FLINK_JAVA).formatted(body, ""));
        Files.delete(folder.resolve("spark.sql"));
        Files.delete(folder.resolve("flink.sql"));

        assertThatThrownBy(() -> SIDES.folder(folder)).hasMessageContaining(message);
    }

    private static void tool(String name, String... arguments) {
        assertThat(java.util.spi.ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
