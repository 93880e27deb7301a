package tidemark.verdict.expected;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.Fixtures;
import tidemark.JobFolders;
import tidemark.errors.Refusal;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.intake.formats.DuckDb;
import tidemark.job.Rules;
import tidemark.job.Side;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.rows.Type;
import tidemark.rows.Values;
import tidemark.verdict.Matching;

/** The files' text is as Spark 4.3 and Flink 2.3 write it, for a job in Paris. */
class ExpectedTableTest {
    private static final ZoneId PARIS = ZoneId.of("Europe/Paris");
    private static final Path PARQUET = Fixtures.HOME.resolve("comparison/src/test/resources/sinks");
    private static final Schema SALES = Schema.of("ts timestamp, store string, note string, n bigint");
    private static final String SPARKS = "part-00000-1e2e52b3.c000";
    private static final List<String> ROWS =
            List.of("2024-01-15T08:00:00.000Z|a/b|say \"hi\", a\\b|10", "2024-01-15T08:01:00.123Z|null|'c:\\d|null");

    @TempDir
    Path folder;

    @Test
    void sparksCsvHasNoHeaderAndOnlyItsListedFilesCount() throws IOException {
        JobFolders.write(
                folder,
                "store=a%2Fb/" + SPARKS + ".csv",
                "2024-01-15T09:00:00.000+01:00,\"say \\\"hi\\\", a\\\\b\",10\n",
                "store=a%2Fb/." + SPARKS + ".csv.crc",
                "crc\0",
                "store=a%2Fb/part-00000-killed.c000.csv",
                "2024-01-15T09:00:00.000+01:00,again,10\n",
                "store=__HIVE_DEFAULT_PARTITION__/" + SPARKS + ".csv",
                "2024-01-15T09:01:00.123+01:00,'c:\\d,\n",
                "checkpoint/offsets/0",
                "v1\n",
                "_spark_metadata/0",
                "v1\n{\"path\":\"s3a://lake/sales/store=a%252Fb/" + SPARKS + ".csv\"}\n");

        assertThat(rows(folder, SALES)).hasSameElementsAs(ROWS).hasSize(2);
    }

    @Test
    void sparksJsonLeavesOutNulls() throws IOException {
        JobFolders.write(
                folder,
                "_SUCCESS",
                "",
                "_temporary/0/" + SPARKS + ".json",
                "{\"n\":1}\n",
                "part-00001-1e2e52b3-c000.json",
                "",
                SPARKS + ".json",
                "{\"ts\":\"2024-01-15T09:00:00.000+01:00\",\"note\":\"\"}\n");

        assertThat(rows(folder, SALES)).containsExactly("2024-01-15T08:00:00.000Z|null||null");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "2024-01-15 09:00:00",a/b,"say ""hi"", a\\b",10  | "2024-01-15 09:01:00.123",,"'c:\\d",
            "2024-01-15 08:00:00Z",a/b,"say ""hi"", a\\b",10 | "2024-01-15 08:01:00.123Z",,"'c:\\d",
            {"ts":"2024-01-15 09:00:00","store":"a/b","note":"say \\"hi\\", a\\\\b","n":1E+1} | {"ts":"2024-01-15 08:01:00.123Z","store":null,"note":"'c:\\\\d","n":null}
            """)
    void flinksFilesHaveNoEndingAndThoseInProgressDoNotCount(String first, String second) throws IOException {
        JobFolders.write(
                folder,
                "2024-01-15--08/part-0850386b-0",
                first + "\n",
                "2024-01-15--08/.part-0850386b-1.inprogress.57cc",
                first + "\n",
                "2024/01/16/compacted-part-0850386b-2",
                second + "\n");

        assertThat(rows(folder, SALES)).isEqualTo(ROWS);
    }

    @Test
    void aHeaderInEachFileGivesTheOrder() throws IOException {
        JobFolders.write(
                folder, "part-0.csv", "N,note\n1,\"\"\n", "part-1.csv", "N,note\n", "part-2.csv", "N,note\n2,\n");

        assertThat(rows(folder, Schema.of("note string, n int"))).containsExactly("|1", "null|2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "2024-01-15 09:00:00.123456;1","a;b c"
            {"window":{"start":"2024-01-15 09:00:00.123456","n":1},"tags":["a","b c"]}
            """)
    void nestedValuesKeepTheirPartsAndTimesTheirMicroseconds(String line) throws IOException {
        Schema nested = new Schema(List.of(
                new Schema.Column("window", Type.row(Schema.of("start timestamp, n int"))),
                new Schema.Column("tags", Type.array(Type.STRING))));

        assertThat(rows(JobFolders.write(folder, "part-0", line), nested))
                .containsExactly("{\"n\":1,\"start\":\"2024-01-15T08:00:00.123456Z\"}|[\"a\",\"b c\"]");
    }

    @Test
    void sparksParquetIsInUtcWhateverTheJobsZoneAndAFieldMatchesByItsPath() throws IOException {
        assertThat(rows(PARQUET.resolve("spark"), Schema.of("window_start timestamp, window_n int")))
                .containsExactly("2024-01-15T08:00:00.123456Z|1");
    }

    @Test
    void flinksParquetTellsItsTimesOnlyForAJobInUtc() throws IOException {
        Schema side = Schema.of("window_start timestamp");

        assertThat(texts(
                        ExpectedTable.read(PARQUET.resolve("flink"), ZoneOffset.UTC)
                                .as(side),
                        side))
                .containsExactly("2024-01-15T09:00:00.123456Z");
        assertThatThrownBy(() -> ExpectedTable.read(PARQUET.resolve("flink"), PARIS))
                .hasMessageContaining("does not say whether start is in UTC or in Europe/Paris");
    }

    @Test
    void aColumnThatOnlyOneOfTheTwoHasIsNotMadeUpFor() throws IOException, SQLException {
        Path file = Files.createDirectories(folder.resolve("batch=3")).resolve("part-0");
        try (Connection duck = DuckDb.connect();
                Statement copy = duck.createStatement()) {
            copy.execute("COPY (SELECT 1 AS n, 2 AS extra) TO '" + file + "' (FORMAT parquet)");
        }

        assertThat(ExpectedTable.read(folder, PARIS).as(SALES).schema().names()).containsExactly("extra", "n");
    }

    @ParameterizedTest
    @CsvSource({"1, true", "1 2 3, true", "1 2, false", "2 3, false", "1 1, false", "'', false"})
    void aSinkHoldsAllOfTheDrainOrNoneOfIt(String written, boolean agrees) throws IOException {
        History history = new History(
                Schema.of("n int"),
                List.of(),
                List.of(
                        new Change(0, true, Row.of(1)),
                        new Change(Change.DRAIN, true, Row.of(2)),
                        new Change(Change.DRAIN, true, Row.of(3))));
        JobFolders.write(folder, "part-0", written.replace(' ', '\n'));

        assertThat(ExpectedTable.read(folder, PARIS)
                        .expected()
                        .against(Side.ALL.get(0), history, new Matching(List.of("n"), true, Set.of(), Rules.NONE))
                        .isEmpty())
                .isEqualTo(agrees);
    }

    @Test
    void aValueIsNotRoundedToFitTheSide() throws IOException {
        JobFolders.write(folder, "part-0", "1.5,9007199254740993,maybe\n");

        assertThat(rows(folder, Schema.of("a int, b bigint, c boolean"))).containsExactly("1.5|9007199254740993|maybe");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            .part-0.inprogress.1 | a,b,c,1       | holds no committed file
            _delta_log/0.json    | {}            | says which files count
            part-0               | a;b;c;1       | part-0:1: the row has 1 cells between commas, where the job writes 4: ts, store
            part-0               | {"n":1}~{"n": | part-0:2: not valid JSON
            part-0               | {"other":1}   | has none of the job's columns
            part-0.orc           | ORC\uFFFD     | is not Parquet, nor JSON or CSV
            """)
    void whatCannotBeReadIsRefusedWithItsCause(String name, String text, String cause) throws IOException {
        JobFolders.write(folder, name, text.replace('~', '\n'));

        assertThatThrownBy(() -> rows(folder, SALES))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(cause);
    }

    @Test
    void inAResultFileSpacesAreLayoutOnlyIfTheHeaderHasThem() throws IOException {
        Schema side = Schema.of("n int, note string");
        JobFolders.write(folder, "typed.csv", "n, note\r\n1, a \r\n2, \" b, c\"\r\n", "copied.csv", "n,note\n1, a\n");

        assertThat(rows(folder.resolve("typed.csv"), side)).containsExactly("1|a", "2| b, c");
        assertThat(rows(folder.resolve("copied.csv"), side)).containsExactly("1| a");
    }

    private static List<String> rows(Path path, Schema side) throws IOException {
        return texts(ExpectedTable.read(path, PARIS).as(side), side);
    }

    private static List<String> texts(Rows table, Schema side) {
        assertThat(table.schema().names()).containsAll(side.names());
        return table.stream(side)
                .map(row -> row.values().stream().map(Values::text).collect(Collectors.joining("|")))
                .toList();
    }
}
