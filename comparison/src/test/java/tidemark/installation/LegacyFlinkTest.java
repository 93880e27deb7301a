package tidemark.installation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.JobFolders;

/** The APIs that Flink 2 has removed, on Flink 1.20. */
@Tag("slow")
class LegacyFlinkTest {
    private static final String ON_THE_CONSUMER =
            "env.addSource(consumer.assignTimestampsAndWatermarks(new Extractor()))";

    @TempDir
    Path folder;

    /** The order of 4 cents is late. The side has a name of its own, and so its own warm JVM. */
    @BeforeEach
    void writeTheJob() throws IOException {
        JobFolders.write(
                folder,
                "job.yaml",
                """
                inputs: {orders: {path: orders.jsonl, columns: {cents: int, ts: timestamp}, time: ts, watermark: 1m}}
                lines-per-batch: 1
                sides: {legacy: {file: Job.java, version: "1.20"}}
                """,
                "orders.jsonl",
                """
                {"cents":1,"ts":"2024-01-15T08:00:10Z"}
                {"cents":2,"ts":"2024-01-15T08:10:10Z"}
                {"cents":8,"ts":"2024-01-15T08:10:20Z"}
                {"cents":4,"ts":"2024-01-15T08:00:20Z"}
                """,
                "spark.sql",
                "SELECT sum(cents) AS cents FROM orders GROUP BY window(ts, '1 minute')");
        Files.copy(
                Fixtures.HOME.resolve("comparison/src/test/resources/tidemark/installation/Flink1Job.java.txt"),
                folder.resolve("Job.java"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ON_THE_CONSUMER,
                "env.addSource(consumer).assignTimestampsAndWatermarks(new Extractor())",
                "env.addSource(consumer.assignTimestampsAndWatermarks(WatermarkStrategy.<String>forBoundedOutOfOrderness(Duration.ofMinutes(1)).withTimestampAssigner((order, none) -> time(order))))"
            })
    void aWatermarkCountsWhereverItIsSet(String source) throws IOException {
        assertThat(compare(ON_THE_CONSUMER, source).expect(0).out())
                .contains(
                        "the same 2 rows",
                        "− 1m, with 1 record behind it",
                        "writing to sums (FlinkKafkaProducer)",
                        "the topic of its records")
                .doesNotContain("stood in", "the connector of");
    }

    @Test
    void theProducerTakesAPlainSchemaAndTheConsumerAPatternAndAStart() throws IOException {
        JobFolders.edit(
                folder.resolve("Job.java"),
                "new Writer(), kafka, FlinkKafkaProducer.Semantic.NONE",
                "(SerializationSchema<Integer>) sum -> (\"{\\\"cents\\\":\" + sum + \"}\").getBytes(), kafka");

        assertThat(compare(
                                "\"orders\", new Reader(), kafka)",
                                "java.util.regex.Pattern.compile(\"ord.*\"), new Reader(), kafka).setStartFromLatest()")
                        .expect(0)
                        .out())
                .contains("StartupMode.LATEST, not applied");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            + sum +                            | + 100 * sum +                                        | cents=1000
            return new String(message.value()) | return message.offset() == 1 ? null : new String(message.value()) | cents=8
            """)
    void theProgramsOwnSchemasRun(String right, String wrong, String row) throws IOException {
        assertThat(compare(right, wrong).expect(1).out()).contains(row);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            env.setStreamTimeCharacteristic(TimeCharacteristic.IngestionTime);  | its time characteristic is IngestionTime
            env.setStreamTimeCharacteristic(TimeCharacteristic.ProcessingTime); | its time characteristic is ProcessingTime
            env.socketTextStream("shop.invalid", 1).iterate();                  | it iterates
            org.apache.flink.table.api.bridge.java.StreamTableEnvironment.create(env).executeSql("CREATE TEMPORARY TABLE t (a INT) WITH ('connector.type' = 'filesystem')"); | legacy option 'connector.type'
            """)
    void whatCannotBeReplayedIsRefused(String code, String said) throws IOException {
        assertThat(compare("var kafka", code + " var kafka").expect(2).err()).contains(said);
    }

    @Test
    void aDataSetJobWritesNothing() throws IOException {
        String batch = "var batch = org.apache.flink.api.java.ExecutionEnvironment.getExecutionEnvironment();"
                + "batch.fromElements(1).writeAsText(\"%s\"); batch.execute();".formatted(folder.resolve("written"));

        assertThat(compare("var kafka", batch + " var kafka").expect(2).err()).contains("Job.java:", "such as DataSet");
        assertThat(folder.resolve("written")).doesNotExist();
    }

    private Cli.Ended compare(String from, String to) throws IOException {
        JobFolders.edit(folder.resolve("Job.java"), from, to);
        return Cli.run("compare", folder, "--out", folder.resolve("out"));
    }
}
