package tidemark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.io.Disk;
import tidemark.io.Fingerprint;
import tidemark.logs.LogStream;
import tidemark.storedrun.RunFolder;

class CompareCommandTest {
    @TempDir
    Path folder;

    @Test
    void withNoArgumentBothJobsAgreeAndTheRunCanBeExplained() throws IOException {
        String screen = Cli.runAlone("compare", "--out", folder).expect(0).out();

        assertThat(screen)
                .containsSubsequence(
                        "AGREE",
                        "Manhattan",
                        "AGREE",
                        "4 alerts: the error rate is above 10% on /payment, 08:22–08:26.",
                        "08:27–08:28",
                        "08:29–08:30");
        Path logs = folder.resolve("logs");
        assertThat(logs.resolve("flink-table/windows.csv")).content().contains("\n2024-01-15T07:52:00.000Z,");
        assertThat(Fixtures.summary(logs).at("/sides/spark/read").asLong()).isEqualTo(12_000);
        assertThat(Fixtures.summary(folder.resolve("trips")).at("/verdict").asText())
                .isEqualTo("agree");
        assertThat(ProcessHandle.current().descendants()).isEmpty();

        assertThat(Cli.run("explain", logs, "--window", "08:22", "--endpoint", "/payment")
                        .expect(0)
                        .out())
                .contains("The alert appeared");
        assertThat(Cli.run("explain", logs, "--window", "08:28").expect(0).out())
                .contains("It is not written yet", "a line dated 08:31:00 or later");
        assertThat(Cli.run("explain", logs, "--line", "app-00000.log:1", "--lang", "fr")
                        .expect(0)
                        .out())
                .contains("est arrivée au batch 0");
        assertThat(Cli.run("explain", logs, "--line", "app-00000.log:401")
                        .expect(2)
                        .err())
                .contains("past the end");
        Cli.run("check", "logs", "--results", logs.resolve("flink-table/parquet"), "--input", logs.resolve("simulated"))
                .expect(0);
    }

    @Test
    void expectedAlertsPinTheAlerts() throws IOException {
        Path alerts = Files.writeString(
                folder.resolve("alerts.csv"),
                "window_start,endpoint\n2024-01-15 08:22,/payment\n2024-01-15 08:23,/payment\n2024-01-15 08:24,/payment\n");
        List<Object> command = List.of(
                "compare",
                "logs",
                "--sides",
                "flink-datastream",
                "--expect-alerts",
                alerts,
                "--out",
                folder.resolve("out"));
        assertThat(Cli.run(command).expect(1).out()).contains("Not as expected: alerts /payment 08:25–08:26");

        Files.writeString(alerts, "2024-01-15 08:25,/payment\n", StandardOpenOption.APPEND);
        Cli.run(command).expect(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            logs --input @missing                       | does not exist
            logs --input @empty                         | holds no file to read
            logs --input @junk.txt                      | The first is line 1
            logs --input @half.log                      | 1 of 2 lines were rejected, which is over --max-rejected 10%
            logs --window session:10s --mode update     | append mode only
            logs --input @out/steps                     | lies where this run writes
            logs --expect-alerts @out/spark/alerts.csv  | lies where this run writes
            logs --schedule @other.json                 | names other.log, which is not in the input
            logs --timeout 1ms                          | stalled
            trips --input @half.log                     | give its zone table with --zones
            trips --input @fares.json --zones @z.csv    | --fields amount=COLUMN
            trips --watermark 1m                        | applies to logs only
            """)
    void badInputEndsInStatusTwoAndLeavesNoEarlierVerdict(String arguments, String cause) throws IOException {
        Files.createDirectories(folder.resolve("empty"));
        Files.writeString(folder.resolve("junk.txt"), "hello\n");
        Files.writeString(folder.resolve("half.log"), Fixtures.logLine("08:00:00", "/", 200) + "\nhello\n");
        Files.writeString(folder.resolve("fares.json"), "{\"PULocationID\": 1, \"total\": 2}");
        Files.writeString(folder.resolve("z.csv"), "LocationID,Borough\n1,EWR");
        Files.writeString(folder.resolve("other.json"), "{\"steps\": [{\"files\": [\"other.log\"]}]}");
        Path out = folder.resolve("out");
        RunFolder.claim(out).close();
        Files.writeString(out.resolve("summary.json"), "{\"verdict\": \"agree\"}");
        Files.writeString(out.resolve("report.html"), "AGREE");
        Path mine =
                Files.writeString(Files.createDirectories(out.resolve("spark")).resolve("notes.txt"), "mine");
        List<String> words = Stream.of(arguments.split(" ", -1))
                .map(word -> word.replace("@", folder + File.separator))
                .toList();

        Cli.Ended ended = Cli.run("compare", words, "--sides", "flink-datastream", "--out", out)
                .expect(2);

        assertThat(ended.err()).contains(cause);
        assertThat(ended.out()).isEmpty();
        assertThat(Fixtures.summary(out).path("verdict").asText()).isEqualTo("unknown");
        assertThat(out.resolve("report.html"))
                .content(UTF_8)
                .contains("\"word\":\"FAILED\"")
                .doesNotContain("AGREE");
        assertThat(mine).hasContent("mine");
    }

    @Test
    void anEarlierRunsFilesStayUntilTheNewInputIsAccepted() throws IOException {
        List<Object> command =
                List.of("compare", "logs", "--sides", "flink-datastream", "--out", folder.resolve("out"));
        Cli.run(command).expect(0);
        Path schedule = folder.resolve("out/schedule.json");
        Files.writeString(schedule, Files.readString(schedule).replace("app-00004", "app-00001"));
        Path junk = Files.writeString(folder.resolve("junk.log"), "hello\n");
        Map<Path, Fingerprint> before = Fixtures.snapshot(folder.resolve("out"));
        before.keySet().removeIf(file -> file.toString().matches("summary.*|junit.xml|report.*"));

        assertThat(Cli.run(command, "--schedule", schedule).expect(2).err()).contains("takes app-00001.log twice");
        assertThat(Cli.run(command, "--crash-at", 99).expect(2).err()).contains("names no batch");
        assertThat(Cli.run(command, "--input", junk).expect(2).err()).contains("rejected-refused.csv");

        assertThat(Fixtures.snapshot(folder.resolve("out"))).containsAllEntriesOf(before);
        assertThat(folder.resolve("out/rejected-refused.csv")).content().contains("junk.log,1,");
    }

    @Test
    void aRunFolderThatIsTheInputIsRefusedAndUntouched() throws IOException {
        Path input = Fixtures.simulate(folder.resolve("in"), new LogStream(1, 5), 2);
        Path link = Files.createSymbolicLink(folder.resolve("link"), input);
        List<Path> before = Disk.list(input);

        for (List<Object> options :
                List.<List<Object>>of(List.of(input), List.of(link), List.of(input.resolve("."), "--resume"))) {
            assertThat(Cli.run("compare", "logs", "--input", input, "--out", options)
                            .expect(2)
                            .err())
                    .contains("both the input and the run folder");
        }
        assertThat(Disk.list(input)).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({
        "compare logs --out, hdfs://name-node/out",
        "compare logs --input, s3a://bucket/logs",
        "simulate logs --out, hdfs:/in"
    })
    void aUrlIsNoPath(String command, String url) {
        assertThat(Cli.run(List.of(command.split(" ", -1)), url).expect(2).err())
                .contains("'" + url + "' is a URL");
        assertThat(Path.of("hdfs:")).doesNotExist();
    }

    @Test
    void aFolderWithOtherPeoplesFilesIsLeftAlone() throws IOException {
        Path mine = Files.writeString(folder.resolve("summary.json"), "mine");

        assertThat(Cli.run("compare", "logs", "--out", folder).expect(2).err()).contains("Tidemark did not write");
        assertThat(Disk.list(folder)).containsExactly(mine);
        assertThat(Cli.run("compare", "logs", "--out", mine.resolve("under-a-file"))
                        .expect(2)
                        .err())
                .contains("Cannot write the run folder");
    }

    @Test
    void tripsFromAFileAreReplayedWithAllTheirColumns() throws IOException {
        Path file = Files.writeString(
                folder.resolve("green.csv"), "note,pulocationid,Total_Amount\nx,1.0,2.5\n7,2,\ny,3,4\n");

        Cli.run("simulate", "trips", "--from", file, "--files", 2, "--all", "--out", folder.resolve("stream"))
                .expect(0);

        assertThat(Disk.visible(folder.resolve("stream")))
                .hasSize(2)
                .first()
                .satisfies(
                        first -> assertThat(first)
                                .content()
                                .isEqualTo(
                                        "{\"note\":\"x\",\"PULocationID\":1,\"total_amount\":2.50}\n{\"note\":7,\"PULocationID\":2,\"total_amount\":null}\n"));
    }
}
