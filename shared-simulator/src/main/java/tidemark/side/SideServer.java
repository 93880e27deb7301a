package tidemark.side;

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
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import tidemark.code.Mistake;
import tidemark.files.Disk;
import tidemark.files.Json;
import tidemark.history.Results;
import tidemark.text.Causes;
import tidemark.text.Refusal;

/** The main loop of a side under the comparison: orders on standard input, replies on standard output. */
public final class SideServer {
    public static final String ARGUMENT = "--serve";

    /** Names a temporary folder that is this process's alone, and goes with it. */
    public static final String SCRATCH_PROPERTY = "tidemark.scratch";

    private static final Duration TIME_TO_LEAVE_A_CLUSTER = Duration.ofSeconds(10);

    private final PrintStream replies = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    private final BlockingQueue<String> orders = new LinkedBlockingQueue<>();
    private final AtomicReference<@Nullable Engine> started = new AtomicReference<>();
    private volatile @Nullable Driver driver;

    public interface EngineStarter {
        Engine start(Deployment deployment) throws Exception;
    }

    private SideServer() {}

    public static boolean isAskedFor(String[] arguments) {
        return arguments.length > 0 && arguments[0].equals(ARGUMENT);
    }

    public static void serve(String[] arguments, EngineStarter starter) {
        Deployment deployment = Deployment.fromArguments(Arrays.copyOfRange(arguments, 1, arguments.length));
        SideServer server = new SideServer();
        System.setOut(System.err);
        // Ctrl-C reaches the whole process group. What it means is for the comparison to decide.
        Interrupts.onInterrupt(() -> {});
        Headroom.watch(SideServer::log, 1);
        Thread worker = new Thread(() -> server.work(starter, deployment), "side");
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

    private void leaveCluster() {
        Driver current = driver;
        if (current != null) {
            current.run().close();
        }
        Engine engine = started.get();
        if (engine != null) {
            engine.close();
        }
    }

    private void work(EngineStarter starter, Deployment deployment) {
        try {
            Engine engine = starter.start(deployment);
            started.set(engine);
            reply(Reply.Kind.PROGRESS, 0);
            while (true) {
                attempt(Order.parse(orders.take()), engine);
            }
        } catch (Throwable failure) {
            log(failure);
            reply(Reply.Kind.BROKEN, Causes.describe(failure));
        }
    }

    /** A job that fails is stopped, and the engine serves the next order. */
    private void attempt(Order order, Engine engine) {
        try {
            reply(Reply.Kind.DONE, Json.MAPPER.writeValueAsString(obey(order, engine)));
        } catch (Exception | LinkageError | AssertionError | StackOverflowError failure) {
            log(failure);
            Driver failed = driver;
            driver = null;
            if (failed != null) {
                failed.run().close();
            }
            reply(
                    Reply.Kind.FAILED,
                    order.job()
                            .source(order.side())
                            .filter(source -> order.verb() != Order.Verb.CHECK)
                            .map(source -> Mistake.describe(source, order.side().engine(), failure))
                            .orElseGet(() -> Causes.describe(failure)));
        }
    }

    private Answer obey(Order order, Engine engine) throws Exception {
        Task task = order.task();
        Thread.currentThread().setContextClassLoader(task.compiled().loader());
        Stamp stamp = Stamp.of(task, engine);
        int firstStep = 0;
        Stamp.Mismatch mismatch = null;
        switch (order.verb()) {
            case AWAIT_KILL -> CrashPoint.arm(() -> reply(Reply.Kind.KILL_ME, ""));
            case CHECK -> mismatch = check(task, stamp, engine);
            case ADVANCE, FINISH -> firstStep = advance(task, stamp, engine, order.verb() == Order.Verb.FINISH);
        }
        return new Answer(stamp.version(), stamp.code(), firstStep, mismatch);
    }

    private static Stamp.@Nullable Mismatch check(Task task, Stamp stamp, Engine engine) {
        try {
            Stamp.Mismatch mismatch = stamp.against(task.folder());
            if (mismatch == null) {
                engine.checkCheckpoint(task);
            }
            return mismatch;
        } catch (Exception damaged) {
            throw new Refusal(
                    "it cannot resume, as its checkpoint is damaged (" + Causes.describe(damaged)
                            + "). To start afresh, run without --resume",
                    damaged);
        }
    }

    private int advance(Task task, Stamp stamp, Engine engine, boolean last) throws Exception {
        Driver current = driver;
        if (current == null) {
            Json.write(task.folder().stamp(), stamp);
            if (!task.job().resumes(task.side())) {
                Disk.delete(task.folder().checkpoint());
            }
            current = new Driver(task, engine.start(task, file -> reply(Reply.Kind.REPAIRED, file)));
            driver = current;
        }
        Results results = current.catchUp(last, done -> reply(Reply.Kind.PROGRESS, done));
        task.folder().write(task.job(), results);
        if (last) {
            driver = null;
            Json.write(task.folder().stamp(), stamp.sealed(task.folder()));
        }
        return current.run().firstStep();
    }

    private void reply(Reply.Kind kind, Object text) {
        replies.println(new Reply(kind, text.toString()).toLine());
    }

    /** Standard error is the side's log. */
    private static void log(Throwable failure) {
        failure.printStackTrace(System.err);
    }
}
