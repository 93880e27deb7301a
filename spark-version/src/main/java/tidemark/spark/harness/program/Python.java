package tidemark.spark.harness.program;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import py4j.ClientServer;
import tidemark.collections.Lists;
import tidemark.errors.Refusal;
import tidemark.job.Side;
import tidemark.job.Source;
import tidemark.program.ProgramRun;
import tidemark.usercode.Mistake;

/**
 * The Python process of a PySpark program, joined to this JVM's session as {@code spark-submit} would join it. It stays for
 * as long as the job's functions may be called, and ends when its standard input does, so it cannot outlive this process.
 */
public final class Python implements AutoCloseable {
    /** The executable, whose PySpark this JVM runs on. */
    private static final String EXECUTABLE = System.getProperty(Side.PYTHON_PROPERTY, "python3");

    private final Source source;
    private final Path copy;
    private final ZoneId zone;
    private final SparkSession spark;
    private final ProgramRun run;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final CompletableFuture<Mistake> place = new CompletableFuture<>();
    private volatile @Nullable ClientServer gateway;
    private volatile @Nullable Process process;

    Python(Source source, Path copy, ZoneId zone, SparkSession spark, ProgramRun run) {
        this.source = source;
        this.copy = copy;
        this.zone = zone;
        this.spark = spark;
        this.run = run;
    }

    /** Returns when the process has ended. */
    void start() throws IOException, InterruptedException {
        String secret = UUID.randomUUID().toString();
        ClientServer server = new ClientServer.ClientServerBuilder(this)
                .authToken(secret)
                .javaPort(0)
                .javaAddress(InetAddress.getLoopbackAddress())
                .build();
        gateway = server;
        Path runner = Files.createTempFile("run_program", ".py");
        try (InputStream text = requireNonNull(Python.class.getResourceAsStream("run_program.py"))) {
            Files.copy(text, runner, StandardCopyOption.REPLACE_EXISTING);
        }
        Source.Launch launch = requireNonNull(source.launch());
        ProcessBuilder python = new ProcessBuilder(
                        Lists.join(List.of(EXECUTABLE, "-u", runner.toString()), launch.arguments()))
                .redirectErrorStream(true);
        python.environment()
                .putAll(Map.of(
                        "PYSPARK_GATEWAY_PORT",
                        Integer.toString(server.getJavaServer().getListeningPort()),
                        "PYSPARK_GATEWAY_SECRET",
                        secret,
                        "PYSPARK_PYTHON",
                        EXECUTABLE,
                        "PYTHONDONTWRITEBYTECODE",
                        "1",
                        "PYTHONUTF8",
                        "1",
                        "TZ",
                        posix(zone)));
        Process started = python.start();
        process = started;
        started.getInputStream().transferTo(System.err);
        throw new Refusal("its Python ended with status " + started.waitFor());
    }

    /** In that spelling, an offset has the other sign. */
    private static String posix(ZoneId zone) {
        return zone.normalized() instanceof ZoneOffset fixed && fixed.getTotalSeconds() != 0
                ? "UTC" + ZoneOffset.ofTotalSeconds(-fixed.getTotalSeconds())
                : zone.getId();
    }

    // What run_program.py calls.

    public SparkSession session() {
        return spark;
    }

    public String path() {
        return requireNonNull(source.launch()).path();
    }

    public String text() {
        return source.text();
    }

    public String copy() {
        return copy.toString();
    }

    public boolean hasStarted() {
        return run.hasStarted();
    }

    public void ended() {
        run.end();
    }

    public void slept() {
        run.takeForAWait("sleep");
        run.end();
    }

    public void failed(String file, int line, String what) {
        run.fail(new Mistake(file, line, what));
    }

    public void isAt(String file, int line) {
        place.complete(new Mistake(file, line, ProgramRun.Stuck.MESSAGE));
    }

    /** A line on its standard input makes it tell. */
    Refusal whereItIs(Refusal stuck) throws IOException {
        if (process != null) {
            process.getOutputStream().write('\n');
            process.getOutputStream().flush();
        }
        return place.<Refusal>thenApply(mistake -> mistake)
                .completeOnTimeout(stuck, 2, TimeUnit.SECONDS)
                .join();
    }

    void awaitClose() {
        try {
            closed.await();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        if (process != null) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().onExit().join();
        }
        closed.countDown();
        if (gateway != null) {
            gateway.getJavaServer().shutdown();
        }
    }
}
