package tidemark.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.installation.Installation;
import tidemark.io.Disk;

/** Inputs through the command line. */
class InputsTest {
    @TempDir
    Path folder;

    @Test
    void aReplayWithNoReadableRowFails() throws IOException {
        Path trips = Files.writeString(folder.resolve("trips.csv"), "PULocationID,total_amount\nx,y\n");

        assertThat(Cli.run("simulate", "trips", "--from", trips, "--all", "--out", folder.resolve("out"))
                        .expect(2)
                        .err())
                .contains("trips.csv");
    }

    @Test
    void simulatedFilesHaveRisingDates() throws IOException {
        Cli.run("simulate", "logs", "--all", "--out", folder).expect(0);

        assertThat(Disk.visible(folder))
                .map(file -> file.toFile().lastModified())
                .hasSize(30)
                .doesNotHaveDuplicates()
                .isSorted();
    }

    @Test
    void aPipeIsReadAndWhatIsSetAsideComesFirst() throws Exception {
        List<String> lines = new ArrayList<>(Collections.nCopies(20, Fixtures.logLine("08:00:00", "/a", 500)));
        lines.addAll(List.of("garbage", "2024-01-18T08:00:00.000 INFO  endpoint=/a status=200 latency_ms=-1"));
        Path log = Files.write(folder.resolve("app.log"), lines);
        String script =
                "cat \"$1\" | \"$0\" compare logs --input /dev/stdin --sides flink-datastream --window tumbling:1d --out \"$2\"";

        String screen = Cli.finish(
                        Cli.process("sh", "-c", script, Installation.current().launcher(), log, folder.resolve("out")))
                .expect(0)
                .out();

        assertThat(screen.substring(0, screen.indexOf("\n\n"))).contains("stdin:21", "no latency");
        assertThat(screen).containsPattern("2024-01-15 00:00.2024-01-16 00:00");
        assertThat(Fixtures.summary(folder.resolve("out"))
                        .at("/input/withoutLatency")
                        .asInt())
                .isEqualTo(1);
    }
}
