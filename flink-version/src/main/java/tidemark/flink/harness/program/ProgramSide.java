package tidemark.flink.harness.program;

import static java.util.Objects.requireNonNull;
import static tidemark.program.Interception.PROCEED;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSource;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.ResultKind;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.api.bridge.java.internal.StreamTableEnvironmentImpl;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.api.internal.TableResultImpl;
import org.apache.flink.table.api.internal.TableResultInternal;
import org.apache.flink.table.catalog.Catalog;
import org.apache.flink.table.operations.DescribeTableOperation;
import org.apache.flink.table.operations.ExplainOperation;
import org.apache.flink.table.operations.ModifyOperation;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.operations.ShowOperation;
import org.apache.flink.table.operations.StatementSetOperation;
import tidemark.errors.Refusal;
import tidemark.flink.harness.FlinkJob;
import tidemark.flink.harness.Output;
import tidemark.flink.harness.WallClock;
import tidemark.flink.harness.query.TableStatements;
import tidemark.flink.harness.sql.Feeds;
import tidemark.flink.harness.sql.InputTables;
import tidemark.history.NotTried;
import tidemark.job.Job;
import tidemark.program.Interception;
import tidemark.program.ProgramRun;
import tidemark.program.WorkingFolder;
import tidemark.side.Task;

/** A user's whole Flink program, in DataStream, the Table API or both. It runs until it calls {@code execute} or waits. */
public final class ProgramSide implements FlinkJob {
    /** Settings of the program's environment that shape its job. */
    private static final Pattern APPLIED = Pattern.compile(
            "table\\.(?!exec\\.(resource|source\\.idle-timeout)).*|execution\\.runtime-mode"
                    + "|pipeline\\.(global-job-parameters|object-reuse|serialization-config|generic-types|force-.*|auto-watermark-interval)");

    /** Those that a local environment gives itself. A run has checkpoints too, at the end of each step. */
    private static final Pattern OWN = Pattern.compile(
            "__table\\..*|execution\\.(target|attached|checkpointing\\.interval)|parallelism\\.default|pipeline\\.(name|jars)");

    private final ProgramRun run = new ProgramRun();
    private final Set<StreamExecutionEnvironment> environments = new LinkedHashSet<>();
    private final Map<Object, TableStatements> tables = new HashMap<>();
    private final List<Output<?>> withoutSink = new ArrayList<>();

    /** Only an environment that is executed runs its sinks. */
    private final Set<StreamExecutionEnvironment> executed = new HashSet<>();

    /** The run's, which the program's environments get in place of their own. */
    private int parallelism;

    @Override
    public List<Output<?>> outputs(StreamExecutionEnvironment streams, Feeds feeds, Job job) throws Exception {
        parallelism = streams.getParallelism();
        Task task = feeds.task();
        InputTables connectors = new InputTables(feeds);
        // Sides that share a JVM share its working folder.
        synchronized (ProgramSide.class) {
            WorkingFolder.fill(job, task.layout());
            run.run(calls(connectors, job), ProgramRun.mainOf(task.source()));
        }
        List<Output<?>> all = new ArrayList<>(withoutSink);
        connectors.sinks().forEach(sink -> all.add(Output.of(sink)));
        for (StreamExecutionEnvironment own : environments) {
            if (executed.contains(own)) {
                all.addAll(Sinks.in(own, task));
            }
            adopt(own.getConfiguration().toMap(), streams, feeds);
            // It may be in a static field.
            own.getTransformations().clear();
        }
        tables.values()
                .forEach(each ->
                        adopt(each.tables().getConfig().getConfiguration().toMap(), streams, feeds));
        if (all.isEmpty()) {
            throw new Refusal("it starts no stream. A job ends in a sink and execute(), or in an INSERT");
        }
        tables.values()
                .forEach(each -> job.requireZone(
                        each.tables().getConfig().getLocalTimeZone().getId()));
        job.source(task.side())
                .placeAfter(all.size(), "\\.(executeInsert|sinkTo|addSink)\\(|\\.print\\(\\)|INSERT INTO")
                .ifPresent(place -> task.notes().add(new NotTried(NotTried.Kind.LATER_JOB, place)));
        run.cutShortAt().ifPresent(call -> task.notes().add(new NotTried(NotTried.Kind.CUT_SHORT, call)));
        return all;
    }

    private static void adopt(Map<String, String> settings, StreamExecutionEnvironment streams, Feeds feeds) {
        if (feeds.bounded()) {
            return;
        }
        Configuration applied = new Configuration();
        settings.forEach((key, value) -> {
            if (key.equals("pipeline.time-characteristic")) {
                WallClock.requireEventTime(value);
            } else if (APPLIED.matcher(key).matches()) {
                applied.setString(key, value);
            } else if (!OWN.matcher(key).matches()) {
                feeds.task().notes().add(new NotTried(NotTried.Kind.SETTING, key));
            }
        });
        if (applied.get(ExecutionOptions.RUNTIME_MODE) != RuntimeExecutionMode.STREAMING) {
            throw WallClock.batchMode();
        }
        streams.configure(applied);
    }

    private Interception calls(InputTables connectors, Job job) {
        Sources sources = new Sources(connectors.feeds(), requireNonNull(connectors.names()));
        return RefusedCalls.all()
                .on(StreamExecutionEnvironment.class, "setParallelism", call -> {
                    if (call.<Integer>argument(0) != parallelism) {
                        connectors.feeds().task().notes().add(new NotTried(NotTried.Kind.SETTING, "setParallelism"));
                    }
                    return call.target();
                })
                .on(
                        StreamExecutionEnvironment.class,
                        "fromSource",
                        call -> call.arguments().size() < 4 ? PROCEED : fromSource(sources, call))
                .on(
                        StreamExecutionEnvironment.class,
                        "addSource",
                        call -> call.arguments().size() < 4 ? PROCEED : addSource(sources, call))
                .on(StreamExecutionEnvironment.class, "execute executeAsync", call -> {
                    executed.add(environment(call.target()));
                    throw run.waits();
                })
                .on(
                        DataStream.class,
                        "assignTimestampsAndWatermarks",
                        // Flink 1 makes a strategy of an older assigner, and comes back here.
                        call -> call.first(WatermarkStrategy.class).isEmpty()
                                ? PROCEED
                                : sources.assign((DataStream<?>) call.target(), call.argument(0)))
                .on(DataStream.class, "executeAndCollect", call -> {
                    withoutSink.add(Output.of((DataStream<?>) call.target(), job, List.of("collect"), null));
                    throw run.waits();
                })
                .on(
                        TableEnvironmentImpl.class,
                        "create",
                        call -> tables(connectors, job, StreamExecutionEnvironment.getExecutionEnvironment(), call))
                .on(StreamTableEnvironmentImpl.class, "create", call -> tables(connectors, job, call.argument(0), call))
                .on(TableEnvironmentImpl.class, "executeInternal", this::execute)
                .on(TableEnvironmentImpl.class, "explainInternal", call -> "")
                .on(TableEnvironmentImpl.class, "registerCatalog createCatalog", call -> {
                    requireNonNull(tables.get(call.target()))
                            .addCatalog(
                                    call.argument(0),
                                    call.first(Catalog.class)
                                            .map(Catalog::getDefaultDatabase)
                                            .orElse("default"));
                    return null;
                });
    }

    private StreamExecutionEnvironment environment(Object target) {
        StreamExecutionEnvironment own = (StreamExecutionEnvironment) target;
        environments.add(own);
        return own.setParallelism(parallelism);
    }

    /** Flink's own call is made too, since it tells the type. What it builds leads to no output. */
    @SuppressWarnings("unchecked")
    private <T> DataStreamSource<T> fromSource(Sources sources, Interception.Call call) {
        StreamExecutionEnvironment streams = environment(call.target());
        WatermarkStrategy<T> strategy = streams.clean(call.argument(1));
        TypeInformation<T> type = streams.fromSource(call.argument(0), strategy, call.argument(2), (TypeInformation<T>)
                        call.arguments().get(3))
                .getType();
        return sources.read(streams, call.argument(0), call.argument(2), type, strategy);
    }

    @SuppressWarnings({"unchecked", "deprecation"}) // Programs still have source functions.
    private <T> DataStreamSource<T> addSource(Sources sources, Interception.Call call) {
        StreamExecutionEnvironment streams = environment(call.target());
        TypeInformation<T> type = streams.addSource(call.argument(0), call.argument(1), (TypeInformation<T>)
                        call.arguments().get(2))
                .getType();
        Object function = call.argument(0);
        return sources.read(
                streams,
                LegacyKafka.source(function, sources.feeds().task().notes()),
                call.argument(1),
                type,
                LegacyKafka.watermarks(function));
    }

    private StreamTableEnvironment tables(
            InputTables connectors, Job job, StreamExecutionEnvironment streams, Interception.Call call) {
        EnvironmentSettings settings = call.first(EnvironmentSettings.class)
                .orElseGet(() -> EnvironmentSettings.newInstance()
                        .withConfiguration(call.argument(0))
                        .build());
        if (!settings.isStreamingMode()) {
            throw WallClock.batchMode();
        }
        if (connectors.feeds().bounded()) {
            settings = EnvironmentSettings.newInstance()
                    .withConfiguration(settings.getConfiguration())
                    .inBatchMode()
                    .build();
        }
        StreamTableEnvironment own = StreamTableEnvironmentImpl.create(environment(streams), settings);
        connectors.takeOver(own);
        tables.put(own, new TableStatements(own, connectors, job, withoutSink));
        return own;
    }

    /** An {@code INSERT} returns at once, as it does in production. To ask for its result, or a query's, is to wait. */
    private Object execute(Interception.Call call) {
        if (call.first(ShowOperation.class).isPresent()
                || call.first(DescribeTableOperation.class).isPresent()) {
            return PROCEED;
        }
        if (run.hasEnded()) {
            throw run.waits();
        }
        List<Operation> statements = call.first(Operation.class).map(List::of).orElseGet(() -> call.argument(0));
        statements.stream()
                .filter(statement -> !(statement instanceof ExplainOperation))
                .forEach(requireNonNull(tables.get(call.target()))::apply);
        if (statements.stream()
                .noneMatch(each -> each instanceof ModifyOperation
                        || each instanceof QueryOperation
                        || each instanceof StatementSetOperation)) {
            return TableResultImpl.TABLE_RESULT_OK;
        }
        run.started();
        return Proxy.newProxyInstance(
                TableResultInternal.class.getClassLoader(),
                new Class<?>[] {TableResultInternal.class},
                (self, method, arguments) -> switch (method.getName()) {
                    case "toString" -> "submitted";
                    case "getResultKind" -> ResultKind.SUCCESS_WITH_CONTENT;
                    default -> throw run.waits();
                });
    }
}
