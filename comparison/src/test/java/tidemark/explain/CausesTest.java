package tidemark.explain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.io.Disk;
import tidemark.io.Json;

/** Late records, watermarks and sinks as causes, and what {@code explain} says, on the real engines. */
class CausesTest {
    private static final String ORDERS = """
            inputs:
              orders: {path: orders, columns: {id: int, amount: int, ms: bigint, ts: timestamp}, time: ts, watermark: 1m}
            """;
    private static final String SPARK_WINDOWS =
            "SELECT window.start AS window_start, count(*) AS n FROM orders GROUP BY window(ts, '1 minute')";
    private static final String FLINK_WINDOWS =
            "SELECT window_start, count(*) AS n FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(ts), INTERVAL '1' MINUTE)) GROUP BY window_start, window_end";

    @TempDir
    Path folder;

    /** Each as its kind, name, side, column and lines. */
    static List<String> causes(Path run) throws IOException {
        List<String> causes = new ArrayList<>();
        for (JsonNode cause : Fixtures.summary(run).path("causes")) {
            causes.add(Stream.of("kind", "name", "side", "column")
                            .map(field -> cause.path(field).asText("-"))
                            .collect(Collectors.joining(" "))
                    + " " + Json.MAPPER.convertValue(cause.path("lines"), List.class));
        }
        return causes;
    }

    /** A batch is its orders' times, with spaces between. */
    private void orders(String spark, String flink, String... batches) throws IOException {
        JobFolders.write(folder, "job.yaml", ORDERS, "spark.sql", spark, "flink.sql", flink);
        int id = 0;
        for (int at = 0; at < batches.length; at++) {
            StringBuilder lines = new StringBuilder();
            for (String time : batches[at].split(" ", -1)) {
                lines.append("{\"id\": %s, \"amount\": %s, \"ms\": %s, \"ts\": \"2024-01-15T%sZ\"}\n"
                        .formatted(++id, id % 2, Fixtures.at(time), time));
            }
            JobFolders.write(folder, "orders/" + at + ".jsonl", lines.toString());
        }
    }

    private String compare(int status, Object... options) {
        return Cli.run("compare", folder, List.of(options), "--out", out())
                .expect(status)
                .out();
    }

    private String explain(Object... options) {
        return Cli.run("explain", out(), List.of(options)).expect(0).out();
    }

    private Path out() {
        return folder.resolve("out");
    }

    @Tag("slow")
    @Test
    void aLateRecordIsFoundUnderAKeyThatTheJobRewritesAndAfterAMend() throws IOException {
        UnaryOperator<String> edited =
                query -> query.replace("AS n FROM", "AS n, sum(amount) / 2 AS half, 'all' AS id FROM");
        orders(
                edited.apply(SPARK_WINDOWS),
                edited.apply(FLINK_WINDOWS),
                "08:00:10 08:01:05",
                "08:02:30 08:00:20 08:01:10",
                "08:09:00");
        JobFolders.write(folder, "job.yaml", ORDERS + "key: [window_start, id]");

        assertThat(compare(1, "--clock", "native"))
                .contains("flink dropped 1 late record", "the sides agree, with the mends above as well");
        assertThat(causes(out())).contains("late orders flink - [orders/1.jsonl:2]");
    }

    @Test
    void onlyTheRecordThatOneSideDroppedIsNamedWithTheOneThatMovedItsWatermark() throws IOException {
        orders(SPARK_WINDOWS, FLINK_WINDOWS, "08:00:10 08:01:05", "08:02:30 08:00:20 08:01:10", "08:09:00");

        assertThat(compare(1, "--clock", "native"))
                .contains(
                        "flink dropped 1 late record that spark kept", "set by orders/1.jsonl:1 (2024-01-15 08:02:30)");
        assertThat(causes(out())).containsExactly("late orders flink - [orders/1.jsonl:2]");

        assertThat(explain("--line", "1.jsonl:2"))
                .containsSubsequence(
                        "orders/1.jsonl:2 arrived in batch 1",
                        "On spark:",
                        "on time",
                        "It counts in 1 row",
                        "n=2",
                        "in their place",
                        "n=1",
                        "On flink:",
                        "behind the watermark",
                        "dropped as late");
        assertThat(explain("--window", "08:00"))
                .containsSubsequence(
                        "On spark:", "n=2", "Written in batch 2.", "On flink:", "n=1", "Written in batch 1.");
        assertThat(explain("--row", "window_start=08:09"))
                .contains("Not written yet", "It must reach 2024-01-15 08:10:00.");
        assertThat(explain()).contains("cause: flink dropped");
        assertThat(Cli.run("explain", out(), "--row", "m=1").expect(2).err()).contains("No side has a column m");
        JobFolders.edit(folder.resolve("flink.sql"), "count(*)", "count(1)");
        assertThat(explain("--line", "1.jsonl:2"))
                .containsSubsequence("On spark:", "It counts in", "On flink:", "code has changed");
    }

    @Test
    void rowsThatComeOnlyInTheDrainAreExplainedThoughTheSidesAgree() throws IOException {
        orders(SPARK_WINDOWS, FLINK_WINDOWS, "08:00:10 08:01:05");

        assertThat(compare(0))
                .containsSubsequence(
                        "On spark and flink, every row came only in the drain",
                        "stands at 2024-01-15 08:00:05, set by orders/0.jsonl:2",
                        "waits for it to reach 2024-01-15 08:01:00",
                        "help: ");
        assertThat(causes(out())).containsExactly("watermark orders - - [orders/0.jsonl:2]");
        assertThat(compare(0, "--lang", "fr")).doesNotContainPattern("\\b(the|shared|any|drain|help|with)\\b");
    }

    /** The one record left has no later one to close its window, which is not why the sides differ. */
    @Tag("slow")
    @Test
    void aHuntFindsAThresholdThatTheSampleLacksAndDoesNotBlameTheDrain() throws IOException {
        orders(
                SPARK_WINDOWS.replace("count(*)", "count_if(amount >= 100)"),
                FLINK_WINDOWS.replace("count(*)", "count(*) FILTER (WHERE amount > 100)"),
                "08:00:10 08:01:05");

        assertThat(Cli.run("hunt", folder, "--out", out()).expect(1).out())
                .contains("Shrunk to 1 event", "\"amount\":100,")
                .doesNotContain("every row came only in the drain");
    }

    @Tag("slow")
    @Test
    void theInputThatHoldsTheWatermarkBackIsNamed() throws IOException {
        String join =
                "SELECT o.id FROM orders o LEFT JOIN payments p ON o.id = p.id AND p.ts BETWEEN o.ts AND o.ts + INTERVAL '1' MINUTE";
        orders(join, join, "08:00:10", "08:30:00");
        JobFolders.write(
                folder,
                "job.yaml",
                ORDERS + "  payments: {path: payments.jsonl, time: ts, watermark: 1m}\n",
                "payments.jsonl",
                "{\"id\": 9, \"ts\": \"2024-01-15T07:59:00Z\"}\n");

        assertThat(compare(0)).contains("payments holds it back, while orders has reached orders/1.jsonl:1");
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            TO_TIMESTAMP_LTZ(ms, 3)           | 5 | has a delay of 1m on spark, and of 5m on flink
            TO_TIMESTAMP_LTZ(ms + 3600000, 3) | 1 | at 2024-01-15 09:00:10, which is ts, moved 1h ahead
            """)
    void otherDelaysAndEventTimesAreNamed(String time, int delay, String said) throws IOException {
        orders(SPARK_WINDOWS, """
                CREATE TABLE orders (ms BIGINT, ts AS %s,
                  WATERMARK FOR ts AS ts - INTERVAL '%s' MINUTE) WITH ('connector' = 'kafka', 'format' = 'json');
                """.formatted(time, delay) + FLINK_WINDOWS, "08:00:10", "08:07:13");

        assertThat(compare(1)).contains(said, "flink.sql:2");
        assertThat(causes(out())).singleElement().asString().startsWith("watermark orders flink");
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            id INT, amount INT, PRIMARY KEY (amount) NOT ENFORCED | amount            | ON CONFLICT DO DEDUPLICATE | Replaced by a row with the same amount: id=1 amount=1
            id INT, amount INT NOT NULL                           | nullif(amount, 0) | ""                         | Refused: id=2 amount=null
            """)
    void rowsThatASinkMergesOrRefusesAreNamed(String columns, String amount, String conflict, String said)
            throws IOException {
        String query = "SELECT id, " + amount + " AS amount FROM orders ";
        orders(query, """
                SET 'table.exec.sink.not-null-enforcer' = 'DROP';
                CREATE TABLE latest (%s) WITH ('connector' = 'jdbc');
                INSERT INTO latest %s""".formatted(columns, query + conflict), "08:00:10 08:00:20 08:00:30");

        assertThat(compare(1)).contains("The sink latest of flink does not hold 1 row", said, "flink.sql:2");
        assertThat(causes(out())).singleElement().asString().startsWith("sink latest flink");
    }

    @Test
    void withNoKeyTheRowsThatOnlyEachSideHasAreCounted() throws IOException {
        String sql = "SELECT id / 2 AS h FROM orders";
        orders(sql, sql, "08:00:10 08:00:20 08:00:30");

        assertThat(compare(1))
                .contains("Row h=0.5, only on spark", "Rows only on spark: 2.", "Rows only on flink: 2.")
                .doesNotContain("Row ,");
    }

    @Test
    void aJobWhoseInputIsMissingGetsAPageThatSaysSo() throws IOException {
        JobFolders.write(
                folder,
                "job.yaml",
                "inputs: {orders: {path: gone, time: ts, watermark: 1m}}",
                "spark.sql",
                SPARK_WINDOWS);
        compare(2);

        assertThat(out().resolve("report.html")).content(UTF_8).contains("gone does not exist");
    }

    @Tag("slow")
    @Test
    void aLargeRunIsCutDownToTheRecordsOfOneRow() throws IOException {
        String[] batches = IntStream.range(0, 3)
                .mapToObj(batch -> IntStream.range(0, 9_000)
                        .mapToObj(at -> "%02d:%02d:00".formatted(8 + batch, at / 150))
                        .collect(Collectors.joining(" ")))
                .toArray(String[]::new);
        orders(
                SPARK_WINDOWS.replace("count(*)", "avg(amount)"),
                FLINK_WINDOWS.replace("count(*)", "avg(amount)"),
                batches);

        assertThat(compare(1)).contains("cause: avg(amount) gives 0.5 on spark and 0 on flink");
    }

    @Tag("slow")
    @Test
    void basketsNamesAvg() throws IOException {
        JobFolders.shared("baskets", folder);

        assertThat(compare(1))
                .contains(
                        "help: in flink-word-for-word.sql, write avg(CAST(items AS DOUBLE))",
                        "With that, the sides agree.");
        assertThat(causes(out()))
                .singleElement()
                .asString()
                .startsWith("function avg flink-word-for-word basket [orders/part-");
    }

    @Tag("slow")
    @Test
    void paidNamesTheLateRecords() throws IOException {
        JobFolders.shared("paid", folder);

        assertThat(compare(1))
                .contains("those rows of spark stay the same, and the sides agree", "CURRENT_WATERMARK(ts)");
        assertThat(causes(out()))
                .singleElement()
                .asString()
                .startsWith("late ")
                .contains(" spark - [", "orders/part-", "payments/part-");
    }

    @Tag("slow")
    @Test
    void clicksNamesTheEventThatMovedTheWatermark() throws IOException {
        Fixtures.pySpark();
        Disk.copy(Fixtures.shared("programs/clicks"), folder);
        compare(1, "--sides", "spark,flink-word-for-word", "--output", "revenue");

        List<String> causes = causes(out());
        assertThat(causes).hasSize(2);
        assertThat(causes.get(1)).startsWith("late events flink-word-for-word");
        String[] mover = causes.get(0)
                .replaceFirst("watermark events flink-word-for-word - \\[(.*?)[],].*", "$1")
                .split(":", -1);
        String store = Json.exactly(Files.readAllLines(folder.resolve(mover[0])).get(Integer.parseInt(mover[1]) - 1))
                .path("store_id")
                .asText();
        assertThat(Files.readAllLines(folder.resolve("stores.csv"))).noneMatch(line -> line.startsWith(store + ","));
    }

    @Tag("slow")
    @Test
    void aRecordThatOneSideFiltersOutIsNotCalledLate() throws IOException {
        orders(
                "SELECT id FROM orders WHERE id <> 4",
                "SELECT id FROM orders",
                "08:00:10",
                "08:09:00",
                "08:10:00",
                "08:00:20");

        assertThat(compare(1, "--files-per-batch", 1)).contains("No cause was shown", "Not lateness");
        assertThat(causes(out())).isEmpty();
    }

    @Tag("slow")
    @Test
    void aCallIsNotBlamedForARecordThatCannotBeRead() throws IOException {
        orders(
                "SELECT abs(id) AS v FROM orders",
                "CREATE TABLE orders (id INT) WITH ('connector' = 'kafka', 'format' = 'json'); SELECT abs(id) AS v FROM orders",
                "08:00:10 ".repeat(20).strip());
        Files.writeString(folder.resolve("orders/0.jsonl"), "{not json\n", StandardOpenOption.APPEND);
        compare(2);

        assertThat(causes(out())).isEmpty();
    }

    @Tag("slow")
    @Test
    void delaysAreNamedInALongRunWhoseRowsAreTheSame() throws IOException {
        orders("SELECT id FROM orders", """
CREATE TABLE orders (id INT, ms BIGINT, ts AS TO_TIMESTAMP_LTZ(ms, 3), WATERMARK FOR ts AS ts - INTERVAL '5' MINUTE)
WITH ('connector' = 'kafka', 'format' = 'json');
SELECT id FROM orders WHERE CURRENT_WATERMARK(ts) IS NULL OR id > 0""", Collections.nCopies(31, "08:00:10").toArray(String[]::new));

        assertThat(compare(1))
                .contains("has a delay of 1m on spark, and of 5m on flink")
                .doesNotContain("No cause");
    }
}
