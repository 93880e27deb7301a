package tidemark.definition;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.intake.Address;
import tidemark.intake.Batching;
import tidemark.intake.Delivery;
import tidemark.intake.InputSpec;
import tidemark.intake.Intake;
import tidemark.intake.formats.DuckDb;
import tidemark.intake.formats.Entry;
import tidemark.io.Disk;
import tidemark.job.Side;
import tidemark.notation.Percent;
import tidemark.recording.Recorder;
import tidemark.recording.Recording;
import tidemark.recording.Schedule;
import tidemark.records.RecordLine;
import tidemark.rows.Values;
import tidemark.run.job.ComparedJob;
import tidemark.runfolder.Layout;

/** Reading a job folder and its inputs. No engine starts. */
class JobFolderTest {
    private static final String TIME = "\"ts\": \"2024-01-15T08:00:00Z\"";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            watermark: 2m      | watermark: soon   | job.yaml:7: 'soon' is not a duration
            watermark: 2m      | watermak: 2m      | job.yaml:7: 'watermak' is not a field here
            watermark: 2m      | only: x           | job.yaml:4: the input orders needs 'watermark'
            time: ts           | time: when        | job.yaml:6: 'when' is not a column of orders
            time: ts           | time: items       | job.yaml:6: the time must be a timestamp
            time: ts           | only: x           | job.yaml:3: a job needs 'inputs', and among them a stream
            items: int         | items: integer    | job.yaml:5: 'integer' is not a type
            "decimal(10,2)"    | decimal(10,2)     | A type with a comma needs its quotes
            key: [window_start, customer] | mode: update  | job.yaml:8: update mode needs 'key'
            key: [window_start, customer] | zone: Mars    | job.yaml:8: 'Mars' is not a time zone
            key: [window_start, customer] | key: [a       | not valid YAML
            """)
    void aMistakeNamesItsLine(String from, String to, String message) throws IOException {
        JobFolders.edit(JobFolders.start(folder, "orders").resolve("job.yaml"), from, to);

        assertThatThrownBy(() -> JobFolders.read(folder)).hasMessageContaining(message);
    }

    @Test
    void aSideIsKnownByItsFilesName() throws IOException {
        JobFolders.start(folder, "orders", "FLINK2.SQL", "", "SparkJob.java", "", "my-spark.sql", "", "flink.sql~", "");
        assertThat(JobFolders.read(folder).job().sides())
                .map(Side::name)
                .containsExactly("spark", "SparkJob", "flink", "FLINK2");

        JobFolders.write(folder, "flink.java", "");
        assertThatThrownBy(() -> JobFolders.read(folder)).hasMessageContaining("sides of the same name");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            int            | 161.0        | 161
            double         | "12.5"       | 12.5
            decimal(4,2)   | 1.5          | 1.50
            string         | 7            | "7"
            string         | ""           | ""
            boolean        | null         | null
            timestamp      | "1960-01-01 00:00:00.1239" | "1960-01-01T00:00:00.123900Z"
            array<int>     | [1,null]     | [1,null]
            row<a int>     | {"A":1,"b":2} | {"a":1}
            int            | 1.5          |
            int            | 3000000000   |
            int            | "n/a"        |
            int            | ""           |
            bigint         | 1e999999999  |
            double         | true         |
            decimal(4,2)   | 1.234        |
            decimal(4,2)   | 100          |
            boolean        | "yes"        |
            date           | "2024-02-30" |
            timestamp      | "noon"       |
            array<int>     | [1,"x"]      |
            row<a int>     | 5            |
            """)
    void aValueFitsItsColumnOrIsRejectedAndNeverTurnsIntoNull(String type, String value, String read)
            throws IOException {
        Entry entry = entries(
                        "columns: {v: \"" + type + "\", ts: timestamp}",
                        "in.jsonl",
                        "{\"v\": " + value + ", " + TIME + "}")
                .get(0);

        if (read == null) {
            assertThat(entry)
                    .isInstanceOfSatisfying(
                            Entry.Rejected.class,
                            bad -> assertThat(bad.reason()).startsWith("v: "));
        } else {
            assertThat(json(entry)).startsWith("{\"v\":" + read + ",");
        }
    }

    @Test
    void columnsAreInferredFromAllRecords() throws IOException {
        input(
                "",
                "in.jsonl",
                "{\"n\": 1, \"x\": 1, \"id\": \"7\", \"ts\": 1705305600000}\n{\"x\": 1.5, \"tags\": [{\"k\": true}], \"day\": \"2024-01-15\", \"ts\": 1705305600}");
        assertThat(schema())
                .isEqualTo("n bigint, x double, id string, ts timestamp, tags array<row<k boolean>>, day date");

        input(
                "",
                "in.csv",
                "zip; price ;note;ts\r\n01234;1 000,5;;2024-01-15 08:00:00\r\n75001;2;NULL;2024-01-15 08:00:01\r\n");
        assertThat(schema()).isEqualTo("zip string, price double, note string, ts timestamp");
    }

    @Test
    void parquetKeepsItsTypesItsNestingAndItsEmptyStrings() throws Exception {
        input("", "in.parquet", "");
        try (Connection duck = DuckDb.connect()) {
            duck.createStatement()
                    .execute(
                            "COPY (SELECT 1 AS n, 1.5::DECIMAL(20,2) AS d, '' AS s, [{'a': 1}] AS l, TIMESTAMP '2024-01-15 08:00:00' AS ts) TO '"
                                    + folder.resolve("in.parquet") + "'");
        }
        FolderInput input = JobFolders.read(folder).inputs().get(0);

        assertThat(schema()).isEqualTo("n int, d decimal(20,2), s string, l array<row<a bigint>>, ts timestamp");
        assertThat(json(Fixtures.entries(input, input.address().onDisk().orElseThrow())
                        .get(0)))
                .isEqualTo("{\"n\":1,\"d\":1.50,\"s\":\"\",\"l\":[{\"a\":1}],\"ts\":\"2024-01-15T08:00:00.000Z\"}");
    }

    @Test
    void aLogHasItsOwnColumnsAndThoseThatAreNamedAndItsTimesAreInTheJobsZone() throws IOException {
        input(
                "columns: {zone: int}",
                "in.log",
                "2024-01-15T09:00:00.000 INFO  endpoint=/a status=200 latency_ms=- zone=7");
        Files.writeString(folder.resolve("job.yaml"), "zone: Europe/Paris\n", StandardOpenOption.APPEND);
        FolderInput input = JobFolders.read(folder).inputs().get(0);

        assertThat(json(Fixtures.entries(input, input.address().onDisk().orElseThrow())
                        .get(0)))
                .isEqualTo(
                        "{\"ts\":\"2024-01-15T08:00:00.000Z\",\"endpoint\":\"/a\",\"status\":200,\"latency\":null,\"zone\":7}");
    }

    @Test
    void aPatternOrFieldsNameTheColumns() throws IOException {
        String expected = "{\"order_id\":7,\"ts\":\"2024-01-15T08:00:00.000Z\"}";
        String columns = "columns: {order_id: int, ts: timestamp}, ";

        assertThat(json(entries(
                                columns + "pattern: '(?<ts>.*) #(?<orderId>.*)', time-format: 'dd/MM/yyyy HH:mm'",
                                "in.txt",
                                "15/01/2024 08:00 #7")
                        .get(0)))
                .isEqualTo(expected);
        assertThat(json(entries(
                                columns + "fields: {order_id: order.id}",
                                "in.json",
                                "{\"order\": {\"id\": 7}, " + TIME + "}")
                        .get(0)))
                .isEqualTo(expected);
    }

    @Test
    void eachInputIsCutApartAndARunCanBeReplayedFromItsSchedule() throws IOException {
        String line = "{" + TIME + "}\n";
        JobFolders.write(
                folder, "spark.sql", "", "a.jsonl", line.repeat(25), "b.jsonl", line.repeat(4), "job.yaml", """
                inputs:
                  a: {path: a.jsonl, time: ts, watermark: 1m}
                  b: {path: b.jsonl, time: ts, watermark: 1m}
                """);

        Schedule first = record("first", null);

        assertThat(first.entries()).map(Schedule.Entry::records).containsExactly(4L, 4L, 4L, 4L, 3L, 3L, 3L, 3L, 1L);
        assertThat(record("again", new Batching.AsScheduled(first))).isEqualTo(first);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.1 1.10                     | string
            7 7.0                        | string
            1.10 2.20 1.10               | double
            10.5 3.20 4                  | double
            9007199254740993 0.5         | decimal(38,1)
            0.12345678901234567890 1     | decimal(38,19)
            0.30000000000000004 0.1      | double
            9007199254740993 0.5 NaN     | string
            2024-01-15T08:00:00.123456   | timestamp
            2024-01-15T08:00:00.1234567  | string
            """)
    void inferenceNeverMergesOrChangesValues(String cells, String type) throws IOException {
        input("", "in.csv", "ts,v\n" + cells.replaceAll("(\\S+) ?", "2024-01-15T08:00:00Z,$1\n"));

        assertThat(schema()).isEqualTo("ts timestamp, v " + type);
    }

    @Test
    void inJsonOneNumberMayBeWrittenInTwoWays() throws IOException {
        input("", "in.jsonl", "{" + TIME + ", \"v\": 1.1}\n{" + TIME + ", \"v\": 1.10}\n");

        assertThat(schema()).isEqualTo("ts timestamp, v double");
    }

    @Test
    void onlyTheEventTimeIsCutAndWhatWouldChangeIsRejected() throws IOException {
        List<Entry> entries = entries("columns: {ts: timestamp, paid: timestamp, x: double}", "in.csv", """
                ts,paid,x
                2024-01-15T08:00:00.000900001Z,2024-01-15T08:00:00.0004Z,0.1
                1705305600000900,1705305600000400,1e30
                2024-01-15T08:00:00Z,2024-01-15T08:00:00.0000004Z,0.1
                2024-01-15T08:00:00Z,,9007199254740993
                """);

        for (Entry entry : entries.subList(0, 2)) {
            assertThat(json(entry))
                    .startsWith("{\"ts\":\"2024-01-15T08:00:00.000Z\",\"paid\":\"2024-01-15T08:00:00.000400Z\"");
        }
        assertThat(((Entry.Rejected) entries.get(2)).reason()).contains("finer than the microsecond");
        assertThat(((Entry.Rejected) entries.get(3)).reason()).contains("does not fit the type double");
    }

    @Test
    void aSideThatParsesGetsEachLineAsItStandsReadableOrNot() throws IOException {
        JobFolders.write(folder, "flink.sql", "CREATE TABLE t (a INT)");
        input("columns: {ts: timestamp, n: int}", "in.csv", "");
        Files.write(
                folder.resolve("in.csv"),
                "ts,n,note\r\n1705305600, 1,\"a\r\nb\"\r\n\r\n1705305601,x,\ttab\r\n1705305602,3,é\r\n"
                        .getBytes(ISO_8859_1));

        List<String> lines =
                Fixtures.entries(JobFolders.read(folder).inputs().get(0), folder.resolve("in.csv")).stream()
                        .map(entry -> entry instanceof Entry.Accepted good
                                ? good.record()
                                : ((Entry.Rejected) entry).record())
                        .toList();

        assertThat(lines)
                .map(line -> new String(RecordLine.raw(line).value(), ISO_8859_1))
                .containsExactly("1705305600, 1,\"a\nb\"", "1705305601,x,\ttab", "1705305602,3,é");
        assertThat(lines).map(RecordLine::isTyped).containsExactly(true, false, true);
    }

    @Test
    void newOverwritesNothing() throws IOException {
        JobFolders.write(folder, "zones.csv", "mine");

        Cli.run("new", folder, "--from", "trips").expect(2);

        assertThat(Disk.list(folder))
                .singleElement()
                .satisfies(file -> assertThat(file).hasContent("mine"));
    }

    private Schedule record(String name, Batching batching) throws IOException {
        JobFolder read = JobFolders.read(folder);
        Layout layout = new Layout(folder.resolve(name));
        Recorder recorder = new Recorder(Recording.open(layout, read.job()));
        try (Intake intake = new Intake(recorder, Percent.parse("0%"), false)) {
            List<Delivery> all = new ArrayList<>();
            for (InputSpec spec : ComparedJob.of(read).specs(new Address.OnDisk(folder))) {
                List<Path> files = List.of(spec.address().onDisk().orElseThrow());
                all.add(new Delivery(spec, files, batching != null ? batching : intake.standard(spec, files), false));
            }
            intake.take(all);
        }
        recorder.commit();
        return Schedule.read(layout.schedule());
    }

    private void input(String options, String file, String text) throws IOException {
        JobFolders.write(
                folder,
                "spark.sql",
                "",
                file,
                text,
                "job.yaml",
                "inputs:\n  in: {path: " + file + ", time: ts, watermark: 1m, " + options + "}\n");
    }

    private String schema() throws IOException {
        return JobFolders.read(folder).inputs().get(0).schema().toString();
    }

    private List<Entry> entries(String options, String file, String text) throws IOException {
        input(options, file, text);
        return Fixtures.entries(JobFolders.read(folder).inputs().get(0), folder.resolve(file));
    }

    private String json(Entry entry) throws IOException {
        return Values.text(JobFolders.read(folder).job().input("in").values(((Entry.Accepted) entry).record()));
    }
}
