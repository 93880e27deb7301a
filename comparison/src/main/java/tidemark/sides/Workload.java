package tidemark.sides;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tidemark.collections.Lists;
import tidemark.io.Disk;
import tidemark.job.Job;
import tidemark.job.Side;

/** How much a side's JVM has to do, which decides how it is tuned. */
public enum Workload {
    /** So few records that Spark would spend more on generating code and compressing than it saves. */
    TINY,
    /** Seconds of work, most of it start-up. The optimising compiler would cost more than it gives back. */
    SHORT,
    LONG;

    private static final long SHORT_FROM_BYTES = 5_000_000;
    private static final long LONG_FROM_BYTES = 60_000_000;
    private static final long BYTES_OF_A_RECORD = 100;

    /** A job on some files, and so many records of topics. */
    public static Workload of(Job job, List<Path> files, long records) throws IOException {
        long bytes = records * BYTES_OF_A_RECORD;
        for (Path file : files) {
            bytes += Files.size(file) * (Disk.name(file).matches(".*\\.(gz|bz2|xz|zstd?|parquet)") ? 10 : 1);
        }
        bytes *= job.traits().rowsPerRecord();
        return bytes < SHORT_FROM_BYTES ? TINY : bytes < LONG_FROM_BYTES ? SHORT : LONG;
    }

    /**
     * How far a side yields the processors, as {@code nice} counts. Each is mostly one thread, so if the slowest goes first, no
     * core stands idle at the end. Spark is slow to start, and Flink SQL at each record.
     */
    int niceness(Side side) {
        if (side.engine() == Side.Engine.SPARK) {
            return this == LONG ? 3 : 0;
        }
        return this != LONG ? 10 : side.equals(Side.FLINK_DATASTREAM) ? 4 : 0;
    }

    List<String> jvmOptions() {
        return switch (this) {
            case TINY ->
                Lists.join(
                        SHORT.jvmOptions(),
                        List.of(
                                "-Dspark.sql.codegen.wholeStage=false",
                                "-Dspark.broadcast.compress=false",
                                "-Dspark.shuffle.compress=false"));
            case SHORT -> List.of("-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=128m", "-Xms160m", "-Xmn64m");
            case LONG ->
                Lists.join(
                        List.of(
                                "-Xms384m",
                                "-Xmn192m",
                                // The optimising compiler takes what runs for each record, and leaves the planners
                                // alone.
                                "-XX:Tier4InvocationThreshold=100000",
                                "-XX:Tier4MinInvocationThreshold=20000",
                                "-XX:Tier4CompileThreshold=200000",
                                "-XX:Tier4BackEdgeThreshold=400000"),
                        System.getProperty("os.name").equals("Linux")
                                ? List.of("-XX:+UseTransparentHugePages")
                                : List.of());
        };
    }
}
