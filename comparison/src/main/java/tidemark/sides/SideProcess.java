package tidemark.sides;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import tidemark.io.Disk;
import tidemark.job.Side;
import tidemark.protocol.Order;
import tidemark.protocol.Reply;
import tidemark.runfolder.Layout;
import tidemark.secrets.Secrets;

/**
 * The JVM of one side, or of several on one engine. It ends when its standard input does, so it cannot outlive this process.
 * All that it says comes through here, and goes on without the job's secrets.
 */
final class SideProcess {

    private final Side side;
    private final Path scratch;
    private final Process process;
    private final PrintStream orders;
    private final Thread logger;
    private final List<String> unlogged = new ArrayList<>();
    private List<Path> logs = List.of();

    /** Those of every job that it was given, since a line may be logged after its run has ended. */
    private volatile Secrets secrets = Secrets.NONE;

    private volatile boolean outOfMemory;
    private volatile boolean dismissed;

    /** @param replies hears every reply, and a failure when the process ends */
    SideProcess(SideCommand command, Workload workload, List<String> archive, Consumer<Reply> replies)
            throws IOException {
        side = command.side();
        scratch = Files.createTempDirectory("tidemark-" + side.kind()).toAbsolutePath();
        process = command.start(scratch, workload, archive);
        orders = new PrintStream(process.getOutputStream(), true, UTF_8);
        logger = follow(process.getErrorStream(), this::log, () -> {});
        Consumer<Reply> unlessDismissed = reply -> {
            if (!dismissed) {
                replies.accept(withoutSecrets(reply));
            }
        };
        follow(
                process.getInputStream(),
                line -> Reply.parse(line).ifPresentOrElse(unlessDismissed, () -> log(line)),
                () -> unlessDismissed.accept(lastWords()));
        EngineShutdown.waitFor(process, this::dismiss);
    }

    void send(Order order) throws IOException {
        secrets = secrets.and(Secrets.of(order.job()));
        orders.println(order.toLine());
    }

    private Reply withoutSecrets(Reply reply) {
        String text = switch (reply.kind()) {
            case FAILED, BROKEN -> secrets.hide(reply.text());
            case DONE -> secrets.hideInJson(reply.text());
            case REPAIRED, PROGRESS, KILL_ME -> reply.text();
        };
        return new Reply(reply.side(), reply.kind(), text);
    }

    /** One JVM may serve many runs. Each side of each has its own log, and what comes before the first waits for it. */
    synchronized void logTo(Layout run, List<Side> served) throws IOException {
        logs = served.stream().map(each -> run.of(each).log()).toList();
        for (Path file : logs) {
            Files.createDirectories(requireNonNull(file.getParent()));
            Files.write(file, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        }
        log(served.stream().map(Side::title).collect(Collectors.joining(" and ")) + ", process " + process.pid());
    }

    /** What it says from now on waits for the next run's log. */
    synchronized void holdLog() {
        logs = List.of();
    }

    void askToEnd() {
        orders.close();
    }

    /** Its end is then no failure of the side's, and nobody hears of it. */
    private void dismiss() {
        dismissed = true;
        askToEnd();
    }

    void kill() {
        process.destroyForcibly();
    }

    void awaitEnd() throws IOException {
        EngineShutdown.awaitExit(process);
        awaitLogger();
        Disk.delete(scratch);
    }

    private void awaitLogger() {
        try {
            logger.join();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private Reply lastWords() {
        int status = process.onExit().join().exitValue();
        awaitLogger();
        return new Reply(
                Reply.ALL,
                Reply.Kind.BROKEN,
                outOfMemory
                        ? "it ran out of memory; give it more with " + SideCommand.OPTIONS_VARIABLE + "=-Xmx8g"
                        : "its process ended with status " + status);
    }

    private synchronized void log(String line) {
        outOfMemory |= line.contains("OutOfMemoryError");
        unlogged.add(secrets.hide(line));
        try {
            for (Path file : logs) {
                Files.write(file, unlogged, StandardOpenOption.APPEND);
            }
            if (!logs.isEmpty()) {
                unlogged.clear();
            }
        } catch (IOException goneOrDiskFull) {
            // The line waits for the next run's log. On a full disk, the side's own reply gives the cause.
        }
    }

    private Thread follow(InputStream stream, Consumer<String> lines, Runnable atEnd) {
        Thread reader = new Thread(
                () -> {
                    try (BufferedReader text = new BufferedReader(new InputStreamReader(stream, UTF_8))) {
                        text.lines().forEach(lines);
                    } catch (IOException | UncheckedIOException closedByKill) {
                        // The end of the stream, like any other.
                    }
                    atEnd.run();
                },
                side.toString());
        reader.setDaemon(true);
        reader.start();
        return reader;
    }
}
