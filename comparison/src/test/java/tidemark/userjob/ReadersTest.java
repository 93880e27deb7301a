package tidemark.userjob;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.Cli;
import tidemark.JobFolders;
import tidemark.io.Disk;
import tidemark.runfolder.SideFolder;

/** With several slots, Flink's readers share a step unless the order of its records could change the rows. */
@Tag("slow")
class ReadersTest {
    @Test
    void aCountIsReadByEachSlotAndAFirstValueOrASessionByOne(@TempDir Path folder) throws IOException {
        String query =
                "SELECT window_start, %s AS n FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(ts), INTERVAL '1' MINUTE)) GROUP BY window_start, window_end";
        Path job = JobFolders.write(
                folder.resolve("job"),
                "job.yaml",
                "inputs: {orders: {path: orders.csv, time: ts, watermark: 1m}}\nlines-per-batch: 100",
                "orders.csv",
                IntStream.range(0, 200)
                        .mapToObj(at -> "200,2024-01-15T08:00:00Z\n")
                        .collect(Collectors.joining("", "n,ts\n", "")),
                "flink-count.sql",
                query.formatted("count(*)"),
                "flink-first.sql",
                query.formatted("FIRST_VALUE(n)"),
                "flink-session.sql",
                query.formatted("count(*)").replace("TUMBLE", "SESSION"));

        Cli.run("compare", job, "--parallelism", 2, "--out", folder.resolve("out"))
                .expect(0);

        assertThat(readers(folder.resolve("out/flink-count"))).containsExactlyInAnyOrder("51", "49");
        assertThat(readers(folder.resolve("out/flink-first"))).containsExactly("100");
        assertThat(readers(folder.resolve("out/flink-session"))).containsExactly("100");
    }

    /** How many records each has read of the first step. */
    private static Stream<String> readers(Path side) throws IOException {
        return Disk.list(new SideFolder(side).work().resolve("journal/0")).stream()
                .filter(file -> Disk.name(file).startsWith("read-"))
                .map(file -> contentOf(file.toFile()));
    }
}
