package tidemark.intake.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.WarmSides;
import tidemark.collections.Lists;
import tidemark.history.History;
import tidemark.installation.Installation;
import tidemark.io.Json;
import tidemark.job.Side;
import tidemark.storedrun.Outcome;
import tidemark.verdict.expected.ExpectedTable;

/** The table that is compared is the one that the same script leaves on a real Flink, with its real connectors. */
@Tag("slow")
class RealConnectorsTest {
    @RegisterExtension
    static final Broker BROKER = new Broker();

    private static final WarmSides SIDES = new WarmSides();

    private static final String KAFKA = "'properties.bootstrap.servers' = '{broker}', ";
    private static final String TOPIC = KAFKA + "'topic' = '{name}', 'scan.bounded.mode' = 'latest-offset', ";
    private static final String READ = "'connector' = 'kafka', 'scan.startup.mode' = 'earliest-offset', " + TOPIC;
    private static final String WRITE = KAFKA + "'topic' = '{name}-out', ";
    private static final String KEY = ", PRIMARY KEY (id) NOT ENFORCED";
    private static final String UPSERTS =
            KEY + ") WITH ('connector' = 'upsert-kafka', " + WRITE + "'key.format' = 'json', 'value.format' = 'json')";
    private static final String APPENDS = ") WITH ('connector' = 'kafka', " + WRITE + "'format' = 'json')";
    private static final String FILES = ") WITH ('connector' = 'filesystem', 'path' = '{sink}', 'format' = '%s')";
    private static final String ALL = "SELECT id, n FROM src";
    private static final String SUMS = "SELECT COALESCE(id, 0), sum(n) FROM src GROUP BY COALESCE(id, 0)";
    private static final List<String> JSON =
            List.of("{\"id\":1,\"n\":10}", "{\"id\":1,\"n\":\"25\"}", "{\"ID\":3,\"n\":4}", "{\"id\":2,\"n\":7.9}");

    private static Cli.Running flink;

    @TempDir
    static Path folder;

    /** A record is its value, or its key, an arrow and its value. After the arrow, nothing is a tombstone. */
    record Case(String name, String source, List<String> records, String sink, String query) {
        @Override
        public String toString() {
            return name;
        }
    }

    static Stream<Case> cases() {
        String columns = "id INT, n INT";
        Function<String, String> topic = format -> columns + ") WITH (" + READ + "'format' = '" + format + "')";
        Function<String, String> file = format ->
                columns + ") WITH ('connector' = 'filesystem', 'path' = '{input}', 'format' = '" + format + "')";
        String first = "{\"id\":1,\"n\":10}";
        String changed = "{\"id\":1,\"n\":25}";
        String second = "{\"id\":2,\"n\":7}";
        return Stream.of(
                new Case("json", topic.apply("json"), JSON, APPENDS, ALL),
                new Case("json-files", file.apply("json"), JSON, FILES.formatted("csv"), ALL),
                new Case("csv", topic.apply("csv"), List.of("1,10", "\"2\", 7", "1,10"), FILES.formatted("json"), ALL),
                new Case("csv-files", file.apply("csv"), List.of("1,10", "\"2\", 7"), FILES.formatted("parquet"), ALL),
                new Case(
                        "raw-and-metadata",
                        "v STRING, o BIGINT METADATA FROM 'offset', t TIMESTAMP_LTZ(3) METADATA FROM 'timestamp') WITH ("
                                + READ + "'format' = 'raw')",
                        List.of("é", " two "),
                        APPENDS,
                        "SELECT CAST(o * 100 + CHAR_LENGTH(v) AS INT), CAST(SECOND(t) AS INT) FROM src"),
                new Case(
                        "upsert",
                        columns + KEY + ") WITH ('connector' = 'upsert-kafka', " + TOPIC
                                + "'key.format' = 'raw', 'key.raw.endianness' = 'big-endian', 'value.format' = 'json',"
                                + " 'value.fields-include' = 'EXCEPT_KEY')",
                        List.of("\0\0\0\1->{\"n\":10}", "\0\0\0\2->{\"n\":7}", "\0\0\0\1->{\"n\":25}", "\0\0\0\2->"),
                        UPSERTS,
                        ALL),
                new Case(
                        "debezium",
                        topic.apply("debezium-json"),
                        changes(
                                "{\"op\":\"c\",\"after\":%s}",
                                "{\"op\":\"u\",\"before\":%s,\"after\":%s}",
                                "{\"op\":\"d\",\"before\":%s}",
                                first,
                                changed,
                                second),
                        UPSERTS,
                        SUMS),
                new Case(
                        "canal",
                        topic.apply("canal-json"),
                        changes(
                                "{\"type\":\"INSERT\",\"data\":[%s]}",
                                "{\"type\":\"UPDATE\",\"old\":[%s],\"data\":[%s]}",
                                "{\"type\":\"DELETE\",\"data\":[%s]}",
                                first,
                                changed,
                                second),
                        UPSERTS,
                        SUMS),
                new Case(
                        "maxwell",
                        topic.apply("maxwell-json"),
                        changes(
                                "{\"type\":\"insert\",\"data\":%s}",
                                "{\"type\":\"update\",\"old\":%s,\"data\":%s}",
                                "{\"type\":\"delete\",\"data\":%s}",
                                first,
                                changed,
                                second),
                        UPSERTS,
                        SUMS),
                new Case(
                        "ogg",
                        topic.apply("ogg-json"),
                        changes(
                                "{\"op_type\":\"I\",\"after\":%s}",
                                "{\"op_type\":\"U\",\"before\":%s,\"after\":%s}",
                                "{\"op_type\":\"D\",\"before\":%s}",
                                first,
                                changed,
                                second),
                        ") WITH ('connector' = 'kafka', " + WRITE + "'format' = 'debezium-json')",
                        SUMS),
                new Case(
                        "deduplicate",
                        topic.apply("json"),
                        JSON,
                        UPSERTS,
                        ALL + " WHERE id > 0 ON CONFLICT DO DEDUPLICATE"));
    }

    private static List<String> changes(
            String insert, String update, String delete, String first, String changed, String second) {
        return List.of(
                insert.formatted(first),
                insert.formatted(second),
                update.formatted(first, changed),
                delete.formatted(second));
    }

    @BeforeAll
    static void startFlink() throws IOException {
        flink = Cli.start(Cli.process(
                Installation.java(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                Installation.current().classPath(Side.FLINK_TABLE)
                        + File.pathSeparator
                        + Fixtures.HOME.resolve("flink-version/target/test-classes"),
                "tidemark.flink.StockScript"));
    }

    @AfterAll
    static void stopFlink() throws IOException {
        flink.close();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theComparedTableIsWhatTheUntouchedScriptLeaves(Case each) throws Exception {
        Path job = folder.resolve(each.name());
        boolean fromTopic = each.source().contains("kafka");
        String input = fromTopic ? publish(each) : "records";
        // The sides get no typed row of these records, and need none.
        JobFolders.write(
                job,
                "records",
                String.join("\n", each.records()) + "\n",
                "job.yaml",
                "mode: complete\ninputs: {src: {path: '" + input + "', stream: true}}",
                "flink.sql",
                ("CREATE TABLE src (" + each.source() + ";\nCREATE TABLE dst (id INT, n INT" + each.sink()
                                + ";\nINSERT INTO dst " + each.query())
                        .replace("{broker}", BROKER.address())
                        .replace("{name}", each.name())
                        .replace("{input}", job.resolve("records").toString())
                        .replace("{sink}", job.resolve("sink").toString()));
        BROKER.create(each.name() + "-out", 1);

        Outcome outcome = SIDES.folder(job).outcome();
        History compared = outcome.history(outcome.sides().get(0));
        assertThat(job.resolve("sink")).doesNotExist();
        assertThat(written(each.name() + "-out")).isEmpty();

        flink.process().getOutputStream().write((job.resolve("flink.sql") + "\n").getBytes(UTF_8));
        flink.process().getOutputStream().flush();
        flink.awaitOutput("ran " + job.resolve("flink.sql"));
        Path real = each.sink().contains("kafka")
                ? Files.write(job.resolve("real.jsonl"), written(each.name() + "-out"))
                : job.resolve("sink");

        assertThat(compared.result().list())
                .isNotEmpty()
                .isEqualTo(ExpectedTable.read(real, ZoneOffset.UTC)
                        .as(compared.schema())
                        .select(compared.schema())
                        .sorted()
                        .list());
    }

    private static String publish(Case each) throws Exception {
        String url = BROKER.create(each.name(), 1);
        List<ProducerRecord<String, String>> records = new ArrayList<>();
        for (String record : each.records()) {
            String[] parts = record.split("->", -1);
            String value = parts[parts.length - 1];
            records.add(new ProducerRecord<>(
                    each.name(),
                    0,
                    BROKER.at(records.size()).toEpochMilli(),
                    parts.length > 1 ? parts[0] : null,
                    value.isEmpty() ? null : value));
        }
        BROKER.send(records);
        return url;
    }

    /** The rows that a reader of the sink's topic would end up with. */
    private static List<String> written(String topic) {
        Map<String, String> byKey = new HashMap<>();
        List<String> rows = new ArrayList<>();
        try (TopicReader reader = new TopicReader(Topic.parse(BROKER.url(topic), Access.USUAL))) {
            TopicReader.Extent all = reader.look();
            Interleaving messages = reader.read(all.first(), all.end());
            for (Message message = messages.next(); message != null; message = messages.next()) {
                JsonNode value = message.value() == null ? null : Json.exactly(new String(message.value(), UTF_8));
                if (message.key() != null) {
                    byKey.compute(new String(message.key(), UTF_8), (key, earlier) -> Objects.toString(value, null));
                } else if (value.path("op").asText().equals("d")) {
                    rows.remove(value.get("before").toString());
                } else {
                    rows.add((value.has("op") ? value.get("after") : value).toString());
                }
            }
        }
        return Lists.join(rows, List.copyOf(byKey.values()));
    }

    /** Spark stops with its windows open, and Flink's bounded source ends with its drain. */
    @Test
    void soIsThatOfAProgramOnEachEngine() throws Exception {
        Path job = Fixtures.programs("kafka", folder.resolve("programs"));
        String orders = BROKER.create("orders", 1);
        BROKER.create("by-spark", 1);
        BROKER.create("by-flink", 1);
        BROKER.send(IntStream.range(0, 20)
                .mapToObj(at -> new ProducerRecord<>(
                        "orders", 0, BROKER.at(3 * at).toEpochMilli(), "s" + at % 2, "{\"cents\":" + at + "}"))
                .toList());
        JobFolders.write(
                job,
                "job.yaml",
                "inputs: {orders: {path: '%s', stream: true}}\nsides: {SparkOrders: {args: ['%2$s']}, FlinkOrders: {args: ['%2$s']}}"
                        .formatted(orders, BROKER.address()));

        Outcome outcome = WarmSides.agreed(SIDES.folder(job)).outcome();

        for (Side side : outcome.sides()) {
            boolean spark = side.engine() == Side.Engine.SPARK;
            String topic = spark ? "by-spark" : "by-flink";
            assertThat(written(topic)).isEmpty();
            String classPath = Installation.current().classPath(side)
                    + File.pathSeparator
                    + job
                    + (spark ? File.pathSeparator + Fixtures.HOME.resolve("target/kafka/connectors/*") : "");
            assertThat(ToolProvider.getSystemJavaCompiler()
                            .run(
                                    null,
                                    null,
                                    null,
                                    "-proc:none",
                                    "-cp",
                                    Installation.current().classPath(side),
                                    job.resolve(side + ".java").toString()))
                    .isZero();
            assertThat(Cli.finish(Cli.process(
                                            Installation.java(),
                                            "-XX:TieredStopAtLevel=1",
                                            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                                            "--add-opens=java.base/java.util=ALL-UNNAMED",
                                            "-Djava.io.tmpdir=" + folder,
                                            "-cp",
                                            classPath,
                                            side,
                                            BROKER.address())
                                    .directory(job.toFile()))
                            .status())
                    .isZero();
            History compared = outcome.history(side);
            assertThat((spark ? compared.current() : compared.result()).list())
                    .hasSizeGreaterThan(5)
                    .isEqualTo(ExpectedTable.read(
                                    Files.write(job.resolve(topic + ".jsonl"), written(topic)), ZoneOffset.UTC)
                            .as(compared.schema())
                            .select(compared.schema())
                            .sorted()
                            .list());
        }
    }
}
