package tidemark.flink.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.bytebuddy.agent.ByteBuddyAgent;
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
import tidemark.flink.harness.clock.Progress;
import tidemark.history.Results;
import tidemark.history.Step;
import tidemark.job.Clock;
import tidemark.job.Idleness;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.job.OutputSettings;
import tidemark.job.Rules;
import tidemark.job.Side;
import tidemark.job.Source;
import tidemark.job.StepFormat;
import tidemark.job.StreamInput;
import tidemark.job.Surroundings;
import tidemark.job.Traits;
import tidemark.logs.LogFormat;
import tidemark.logs.Request;
import tidemark.notation.Names;
import tidemark.records.RawRecord;
import tidemark.rows.Schema;
import tidemark.runfolder.Layout;
import tidemark.runfolder.StepFolder;
import tidemark.side.Deployment;
import tidemark.side.Driver;
import tidemark.side.Engine;
import tidemark.side.Task;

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
        "flink-datastream, append, native, 1",
        "flink-datastream, update, shared, 4",
        "flink-table, append, shared, 4",
        "flink-table, update, native, 1"
    })
    void aJobIsItsReadersAndThenKeyedTasksThatCommit(String side, String mode, String clock, int readers)
            throws Exception {
        Task task = task(Side.parse(side), Names.parse(Mode.class, mode), Names.parse(Clock.class, clock));
        StreamExecutionEnvironment streams = new StreamExecutionEnvironment(new Configuration()).setParallelism(4);
        new Wiring(task, new Progress(folder.toUri(), task.journal())).connect(streams, Wiring.Purpose.STEPS);
        List<JobVertex> tasks = streams.getStreamGraph().getJobGraph().getVerticesSortedTopologicallyFromSources();

        assertThat(tasks).extracting(JobVertex::getParallelism).containsExactly(readers, 4);

        assertThat(tasks.get(0).getName())
                .containsSubsequence(
                        "steps",
                        "turns",
                        side.equals("flink-table") && clock.equals("shared") ? "WatermarkAssigner" : "clock");
        assertThat(tasks.get(1).getName())
                .containsSubsequence(mode.equals("append") ? List.of("tap", "Committer") : List.of("tap"));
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
    void aBoundedSourceFlushesOpenWindowsSoTheDrainHasNoSink() throws Exception {
        Task task = task(Side.FLINK_DATASTREAM, Mode.APPEND, Clock.SHARED);
        try (StepFolder.Records lines = task.steps().stage(new Step(0, 0))) {
            lines.add(LogFormat.write(new Request(61_000, "/", 200, 5)));
        }
        task.steps().release(List.of(new Step(0, 0)));
        try (Engine engine = FlinkEngine.deployed(new Deployment(1, null));
                Engine.Run run = engine.start(task, repaired -> {})) {
            for (boolean last : List.of(false, true)) {
                Results results = new Driver(task, run).catchUp(last, done -> {});
                assertThat(results.committed().list()).isEmpty();
                assertThat(results.history().drained().named())
                        .singleElement()
                        .matches(window -> window.get("requests").equals(1L)
                                && window.get("p95_ms").equals(5L));
            }
        }
    }

    @Test
    void inDataStreamAWindowWithNoWatermarkIsAcceptedAndClosesOnlyWhenTheInputEnds() throws Exception {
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

    @Test
    void sqlRefusesAWindowWithNoTimeAttribute() {
        assertThatThrownBy(() -> lastRow("""
                        WITH orders AS (SELECT * FROM (VALUES (TIMESTAMP '2024-01-15 08:00:00.000')) AS rows_(ts))
                        SELECT COUNT(*) FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
                        GROUP BY window_start, window_end""")).hasStackTraceContaining("time attribute");
    }

    /** TP 10, as the comparison describes it to a side. */
    private Task task(Side side, Mode mode, Clock clock) throws IOException {
        ByteBuddyAgent.install();
        String main = "tidemark.flink.logs." + (side.equals(Side.FLINK_TABLE) ? "Table" : "DataStream")
                + (mode == Mode.APPEND ? "Logs" : "LogsVariants");
        String file = main.replace('.', '/') + ".java";
        Source program = new Source(
                file,
                new String(getClass().getResourceAsStream("/" + file).readAllBytes(), UTF_8),
                List.of(),
                Map.of(),
                new Source.Launch(file, main, List.of("--mode", mode.toString())));
        Set<Traits.Flag> flags = mode == Mode.APPEND
                ? Set.of(Traits.Flag.IGNORES_ORDER, Traits.Flag.WRITES_PARQUET)
                : Set.of(Traits.Flag.IGNORES_ORDER);
        Job job = new Job(
                "logs",
                "",
                "",
                List.of(new StreamInput("logs", new Schema(List.of()), null, null, null, Idleness.NEVER)),
                Map.of(),
                new Surroundings(Files.createDirectories(folder.resolve("job")).toString(), Map.of(), Map.of(), false),
                new OutputSettings(
                        null, mode, List.of("window_start", "window_end", "endpoint"), true, Rules.NONE, null),
                ZoneId.of("UTC"),
                clock,
                Map.of(side, program),
                new Traits(StepFormat.bare(".log", RawRecord.Form.TEXT, 3, true), Map.of(), 1, flags));
        return new Task(side, job, new Layout(folder));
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
