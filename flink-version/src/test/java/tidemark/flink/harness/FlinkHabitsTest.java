package tidemark.flink.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tidemark.flink.clock.Progress;
import tidemark.flink.sink.ChangelogSink;
import tidemark.flink.sink.WindowSink;
import tidemark.format.LogFormat;
import tidemark.format.Request;
import tidemark.job.Job;
import tidemark.job.Settings;
import tidemark.job.Side;
import tidemark.result.WindowKey;
import tidemark.result.WindowRow;
import tidemark.schedule.Step;
import tidemark.side.Task;
import tidemark.simulator.TripStream;

/** What our harness relies on in Flink, and what the docs say of it beyond our own jobs. */
class FlinkHabitsTest {
    private static final Configuration ON_LOOPBACK = Configuration.fromMap(Map.of(
            "jobmanager.bind-host", "127.0.0.1",
            "taskmanager.bind-host", "127.0.0.1",
            "rest.bind-address", "127.0.0.1",
            "parallelism.default", "1"));

    @TempDir
    Path folder;

    /** Records spread over tasks before the keyed operator would pass their watermarks, and commits their reports. */
    @ParameterizedTest
    @CsvSource({
        "FLINK_DATASTREAM, logs, append", "FLINK_DATASTREAM, logs, update", "FLINK_DATASTREAM, trips, append",
        "FLINK_TABLE, logs, append", "FLINK_TABLE, logs, update", "FLINK_TABLE, trips, append"
    })
    void aJobIsOneOrderedTaskAndThenKeyedTasksThatCommit(Side side, String job, String mode) throws IOException {
        Task task = new Task(side, Settings.fromMap(Map.of("job", job, "mode", mode)), folder);
        TripStream.zones().write(folder.resolve(Task.ZONES));
        StreamExecutionEnvironment streams = new StreamExecutionEnvironment(new Configuration()).setParallelism(4);
        new Wiring(task, new Progress(folder.toUri()), new ChangelogSink(folder)).connect(streams, true);

        List<JobVertex> tasks = streams.getStreamGraph().getJobGraph().getVerticesSortedTopologicallyFromSources();

        assertThat(tasks).extracting(JobVertex::getParallelism).containsExactly(1, 4);
        assertThat(tasks.get(0).getName()).containsSubsequence("steps", "parse", "clock");
        assertThat(tasks.get(1).getName())
                .containsSubsequence(
                        task.settings().appendsWindows() ? "flush gate" : "last of each step", "Committer");
    }

    @Test
    void anExactDistinctCountRunsOnAStream() throws Exception {
        assertThat(lastRow("SELECT COUNT(DISTINCT name) FROM (VALUES ('ann'), ('bob'), ('ann')) AS users(name)")
                        .getField(0))
                .isEqualTo(2L);
    }

    @Test
    void theBuiltInPercentileInterpolates() throws Exception {
        assertThat(lastRow("SELECT PERCENTILE(latency, 0.75) FROM (VALUES (100), (200)) AS requests(latency)")
                        .getField(0))
                .isEqualTo(175.0);
    }

    @Test
    void aBoundedSourceFlushesOpenWindowsWhichTheGateKeepsFromTheParquet() throws Exception {
        Task task = new Task(Side.FLINK_DATASTREAM, Settings.course(Job.LOGS), folder);
        try (Writer lines = task.steps().stage(new Step(0, 0))) {
            lines.write(LogFormat.write(new Request(61_000, "/", 200, 5)) + "\n");
        }
        task.steps().release(List.of(new Step(0, 0)));
        try (LocalCluster cluster = new LocalCluster(1)) {
            StreamExecutionEnvironment streams = cluster.environment(new Configuration());
            new Wiring(task, new Progress(folder.toUri()), new ChangelogSink(folder)).connect(streams, false);
            cluster.submit(streams).getJobExecutionResult().get();
        }

        assertThat(new WindowSink(task).closed()).isEmpty();
        assertThat(new WindowSink(task).takeOpen())
                .containsExactly(new WindowRow(new WindowKey(60_000, 120_000, "/"), 1, 0, 5));
    }

    @Test
    void aWindowWithNoWatermarkIsAcceptedAndClosesOnlyWhenTheInputEnds() throws Exception {
        StreamExecutionEnvironment streams = StreamExecutionEnvironment.createLocalEnvironment(ON_LOOPBACK);
        List<Long> counts = streams.fromData(0L, 3_600_000L, 1L)
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Long>noWatermarks().withTimestampAssigner((time, none) -> time))
                .map(time -> 1L)
                .windowAll(TumblingEventTimeWindows.of(Duration.ofMinutes(1)))
                .reduce(Long::sum)
                .executeAndCollect(9);

        assertThat(counts).containsExactly(2L, 1L);
    }

    private static Row lastRow(String sql) throws Exception {
        List<Row> changelog = new ArrayList<>();
        try (CloseableIterator<Row> rows = StreamTableEnvironment.create(
                        StreamExecutionEnvironment.createLocalEnvironment(ON_LOOPBACK))
                .executeSql(sql)
                .collect()) {
            rows.forEachRemaining(changelog::add);
        }
        return changelog.get(changelog.size() - 1);
    }
}
