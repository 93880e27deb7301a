package tidemark.sides;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tidemark.files.Disk;
import tidemark.text.Lists;

/** How much a side's JVM has to do, which decides how it is tuned. */
public enum Workload {
    /** Seconds of work, most of it start-up. The optimising compiler would cost more than it gives back. */
    SHORT,
    LONG;

    private static final long LONG_FROM_BYTES = 200_000_000;

    private static final long BYTES_OF_A_RECORD = 100;

    /** Some files, and so many records of topics. */
    public static Workload of(List<Path> files, long records) throws IOException {
        long bytes = records * BYTES_OF_A_RECORD;
        for (Path file : files) {
            bytes += Files.size(file) * (Disk.name(file).matches(".*\\.(gz|bz2|xz|zstd?|parquet)") ? 10 : 1);
        }
        return bytes < LONG_FROM_BYTES ? SHORT : LONG;
    }

    List<String> jvmOptions() {
        if (this == SHORT) {
            return List.of("-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=128m", "-Xms160m", "-Xmn64m");
        }
        List<String> heap = List.of("-Xms384m", "-Xmn192m");
        return System.getProperty("os.name").equals("Linux")
                ? Lists.join(heap, List.of("-XX:+UseTransparentHugePages"))
                : heap;
    }
}
