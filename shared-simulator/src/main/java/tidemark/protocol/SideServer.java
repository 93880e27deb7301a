package tidemark.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Causes;
import tidemark.errors.Refusal;
import tidemark.io.Disk;
import tidemark.job.Side;
import tidemark.side.Deployment;
import tidemark.side.Engine;
import tidemark.side.HeapWatchdog;
import tidemark.side.Interrupts;

/** The main loop of an engine's JVM under the comparison, with a thread for each side that it serves: orders on standard input, replies on standard output. */
public final class SideServer {
    public static final String ARGUMENT = "--serve";

    /** Names a temporary folder that is this process's alone, and goes with it. */
    public static final String SCRATCH_PROPERTY = "tidemark.scratch";

    private static final Duration TIME_TO_LEAVE_A_CLUSTER = Duration.ofSeconds(10);

    private final PrintStream replies = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    private final BlockingQueue<String> orders = new LinkedBlockingQueue<>();
    private final AtomicReference<@Nullable Engine> started = new AtomicReference<>();
    private final Map<Side, SideWorker> workers = new ConcurrentHashMap<>();

    public interface EngineStarter {
        Engine start(Deployment deployment) throws Exception;
    }

    private SideServer() {}

    public static void serve(String[] arguments, EngineStarter starter) {
        if (arguments.length == 0 || !arguments[0].equals(ARGUMENT)) {
            throw new Refusal(
                    "To run a program of this jar, name its class. To compare the sides on this cluster, give tidemark compare --spark-master or --flink-cluster.");
        }
        Deployment deployment = Deployment.fromArguments(Arrays.copyOfRange(arguments, 1, arguments.length));
        SideServer server = new SideServer();
        System.setOut(System.err);
        // Ctrl-C reaches the whole process group. What it means is for the comparison to decide.
        Interrupts.onInterrupt(() -> {});
        Runtime.getRuntime().addShutdownHook(new Thread(server::tellOfExit));
        HeapWatchdog.watch(() -> {}, SideServer::log, 1);
        Thread worker = new Thread(() -> server.work(starter, deployment), "engine");
        worker.start();
        server.listen(deployment);
    }

    /** Standard input ends when the comparison does, however it dies. No engine outlives that. */
    private void listen(Deployment deployment) {
        try {
            new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(orders::add);
            if (deployment.cluster() != null) {
                CompletableFuture.runAsync(this::leaveCluster)
                        .get(TIME_TO_LEAVE_A_CLUSTER.toSeconds(), TimeUnit.SECONDS);
            }
            Disk.delete(Path.of(System.getProperty(SCRATCH_PROPERTY)));
        } catch (IOException | InterruptedException | ExecutionException | TimeoutException failure) {
            log(failure);
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    /** This process halts, so only a user's code can have asked it to exit. */
    private void tellOfExit() {
        Thread.getAllStackTraces().values().stream()
                .flatMap(calls -> Stream.of(calls)
                        .dropWhile(call -> !call.getMethodName().equals("exit"))
                        .dropWhile(call -> call.getClassName().matches("(java|jdk|sun|scala)\\..*"))
                        .limit(1))
                .findFirst()
                .ifPresent(
                        call -> reply(
                                Reply.ALL,
                                Reply.Kind.BROKEN,
                                call.getFileName() + ":" + call.getLineNumber()
                                        + ": it calls System.exit. If it needs arguments, give them as 'args' under 'sides' in job.yaml"));
    }

    private void leaveCluster() {
        workers.values().forEach(SideWorker::stopJob);
        Engine engine = started.get();
        if (engine != null) {
            engine.close();
        }
    }

    private void work(EngineStarter starter, Deployment deployment) {
        try {
            Engine engine = starter.start(deployment);
            started.set(engine);
            reply(Reply.ALL, Reply.Kind.PROGRESS, "0");
            Map<Side, Executor> threads = new HashMap<>();
            while (true) {
                Order order = Order.parse(orders.take());
                SideWorker worker = workers.computeIfAbsent(
                        order.side(), side -> new SideWorker(engine, (kind, text) -> reply(side.name(), kind, text)));
                threads.computeIfAbsent(order.side(), side -> Executors.newSingleThreadExecutor())
                        .execute(() -> {
                            try {
                                worker.attempt(order);
                            } catch (Throwable failure) {
                                giveUp(order.side().name(), failure);
                            }
                        });
            }
        } catch (Throwable failure) {
            giveUp(Reply.ALL, failure);
        }
    }

    private void giveUp(String side, Throwable failure) {
        log(failure);
        reply(side, Reply.Kind.BROKEN, Causes.describe(failure));
    }

    private void reply(String side, Reply.Kind kind, String text) {
        replies.println(new Reply(side, kind, text).toLine());
    }

    /** Standard error is the side's log. */
    static void log(Throwable failure) {
        failure.printStackTrace(System.err);
    }
}
