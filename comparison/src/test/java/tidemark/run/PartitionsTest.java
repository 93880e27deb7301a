package tidemark.run;

import static org.assertj.core.api.Assertions.assertThat;
import static tidemark.Fixtures.logLine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.Cli;
import tidemark.JobFolders;
import tidemark.WarmSides;
import tidemark.intake.Batching;
import tidemark.job.Clock;
import tidemark.job.Side;
import tidemark.report.Report;

/** Partitions of files and of job folders, on the real engines. */
@Tag("slow")
class PartitionsTest {
    private static final WarmSides SIDES = new WarmSides();

    private static final String JOB = """
            inputs:
              orders: {path: orders, columns: {shop: string, ts: timestamp}, time: ts, watermark: 2m, partition: shop}
              %s
            """;
    private static final String ON_SPARK =
            "SELECT window.start AS window_start, count(*) AS n FROM %s GROUP BY window(ts, '1 minute')";
    private static final String ON_FLINK =
            "CREATE VIEW v AS SELECT ts FROM %s; SELECT window_start, count(*) AS n FROM TABLE(TUMBLE(TABLE v, DESCRIPTOR(ts), INTERVAL '1' MINUTE)) GROUP BY window_start, window_end";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "never, 5, 'partition web2.log has only reached 08:07:50, while partition web1.log has reached 08:19:50'",
        "1, 17, ''"
    })
    void aServerThatFallsSilentHoldsFlinkBackUntilItIsIdle(String idleness, int closed, String said)
            throws IOException {
        Path input = Files.createDirectories(folder.resolve("in"));
        Files.write(input.resolve("web1.log"), lines(20));
        Files.write(input.resolve("web2.log"), lines(8));
        Path out = folder.resolve("out");

        Report report = WarmSides.agreed(SIDES.compare(
                out,
                WarmSides.plan(
                        Map.of("clock", "native", "idleness", idleness), input, null, new Batching.ByLines(24))));

        assertThat(WarmSides.jobReport(report).windows(Side.FLINK_TABLE).closed())
                .hasSize(closed);
        assertThat(WarmSides.jobReport(report).windows(Side.SPARK).closed()).hasSize(17);
        assertThat(List.of(
                        JobFolders.screen(report),
                        Cli.run("explain", out).expect(0).out(),
                        Cli.run("explain", out, "--window", "08:09").expect(0).out()))
                .allMatch(text -> text.contains(said) && text.contains("slowest partition:") == !said.isEmpty());
    }

    @Test
    void aColumnSplitsAFolderAndAnIdlePartitionStaysSoAfterAResume() throws IOException {
        Path job = JobFolders.write(
                folder,
                "job.yaml",
                JOB.formatted(""),
                "spark.sql",
                ON_SPARK.formatted("orders"),
                "flink.sql",
                ON_FLINK.formatted("orders"),
                "orders/1.jsonl",
                order("a", "08:00:10") + order("b", "08:00:20"),
                "orders/2.jsonl",
                order("a", "08:05:00"));

        Report waiting = WarmSides.agreed(SIDES.folder(job, Clock.NATIVE, false));
        assertThat(closedOnFlink(waiting)).isZero();
        assertThat(JobFolders.screen(waiting))
                .contains("Flink has closed nothing: partition b has only reached 2024-01-15 08:00:20");
        assertThat(closedOnFlink(WarmSides.agreed(SIDES.folder(job)))).isOne();

        JobFolders.write(job, "job.yaml", JOB.formatted("") + "idleness: 2");
        assertThat(closedOnFlink(SIDES.folder(job, Clock.NATIVE, false))).isOne();
        JobFolders.write(job, "orders/3.jsonl", order("a", "08:09:00") + order("b", "08:05:30"));
        Report resumed = SIDES.folder(job, Clock.NATIVE, true);

        assertThat(resumed.outcome().history(flink(resumed)).result().list())
                .map(row -> row.get(1))
                .containsExactly(2L, 1L, 1L);
        assertThat(JobFolders.rows(resumed))
                .as("Spark keeps the straggler")
                .anyMatch(row -> row.endsWith("08:05:00.000Z 2"));
        assertThat(resumed.outcome().report(flink(resumed)).answer().firstStep())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({"'', 0", "'idleness: 1', 1"})
    void anInputThatIsAllIdleHoldsNoOtherBack(String idleness, int closed) throws IOException {
        String both = "(SELECT ts FROM orders UNION ALL SELECT ts FROM refunds)";
        Path job = JobFolders.write(
                folder,
                "job.yaml",
                JOB.formatted("refunds: {path: refunds, columns: {ts: timestamp}, time: ts, watermark: 2m}") + idleness,
                "spark.sql",
                ON_SPARK.formatted(both),
                "flink.sql",
                ON_FLINK.formatted(both),
                "refunds/1.jsonl",
                order("a", "08:00:05"),
                "orders/1.jsonl",
                order("a", "08:00:10"),
                "orders/2.jsonl",
                order("a", "08:05:00"),
                "orders/3.jsonl",
                order("a", "08:05:10"));

        assertThat(closedOnFlink(WarmSides.agreed(SIDES.folder(job, Clock.NATIVE, false))))
                .isEqualTo(closed);
    }

    @Test
    void aStaticTableClosesNothingWhenTheStreamIsIdle() throws IOException {
        Path job = JobFolders.write(
                folder,
                "job.yaml",
                JOB.formatted("shops: {path: shops.csv}") + "idleness: 1",
                "shops.csv",
                "shop,city\na,Lyon\n",
                "spark.sql",
                ON_SPARK.formatted("orders"),
                "orders/1.jsonl",
                order("a", "08:00:10"),
                "FlinkShops.java",
                """
                import java.time.*;
                import java.util.Map;
                import org.apache.flink.streaming.api.datastream.DataStream;
                import org.apache.flink.streaming.api.functions.co.CoProcessFunction;
                import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
                import org.apache.flink.types.Row;
                import org.apache.flink.util.Collector;

                public class FlinkShops {
                    public record Count(Instant window_start, long n) {}

                    public static DataStream<Count> define(Map<String, DataStream<Row>> inputs) {
                        return inputs.get("orders").connect(inputs.get("shops")).process(new CoProcessFunction<Row, Row, Count>() {
                            public void processElement1(Row order, Context context, Collector<Count> out) {
                                out.collect(new Count(Instant.ofEpochMilli(context.timestamp() / 60_000 * 60_000), 1));
                            }

                            public void processElement2(Row shop, Context context, Collector<Count> out) {}
                        }).windowAll(TumblingEventTimeWindows.of(Duration.ofMinutes(1))).reduce((one, other) -> new Count(one.window_start(), one.n() + other.n()));
                    }
                }
                """);
        assertThat(closedOnFlink(WarmSides.agreed(SIDES.folder(job, Clock.NATIVE, false))))
                .isZero();

        JobFolders.write(job, "orders/2.jsonl", order("a", "08:05:00"));
        assertThat(closedOnFlink(WarmSides.agreed(SIDES.folder(job, Clock.NATIVE, false))))
                .isOne();
    }

    private static List<String> lines(int minutes) {
        return IntStream.range(0, 6 * minutes)
                .mapToObj(at -> logLine(String.format(Locale.ROOT, "08:%02d:%d0", at / 6, at % 6), "/", 200))
                .toList();
    }

    private static String order(String shop, String time) {
        return "{\"shop\": \"" + shop + "\", \"ts\": \"2024-01-15T" + time + "Z\"}\n";
    }

    private static Side flink(Report report) {
        return report.outcome().sides().get(1);
    }

    private static int closedOnFlink(Report report) {
        return report.outcome().history(flink(report)).current().list().size();
    }
}
