package tidemark.sides;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.job.Durations;
import tidemark.job.Refusal;
import tidemark.job.Settings;
import tidemark.job.Side;
import tidemark.side.Order;
import tidemark.side.Reply;
import tidemark.side.Task;

/** The sides of a comparison. They start together, work at the same time, and serve one run after another. */
public final class Sides implements Closeable {
    public static final String LOG = "engine.log";

    public interface Listener {
        Listener NONE = (side, stepsDone) -> {};

        void onProgress(Side side, int stepsDone);
    }

    private record Message(Side side, Reply reply, long nanoTime) {}

    private final Installation installation;
    private final Engines engines;
    private final BiFunction<Side, Settings, Settings> settingsOfSide;
    private final Map<Side, SideProcess> processes = new EnumMap<>(Side.class);
    private final Map<Side, ClassArchive> archives = new EnumMap<>(Side.class);
    private final Map<Side, String> versions = new EnumMap<>(Side.class);
    private BlockingQueue<Message> messages = new LinkedBlockingQueue<>();
    private Workload workload = Workload.SHORT;
    private long openedAt;
    private boolean finishedARun;

    public Sides(Installation installation, Engines engines) {
        this(installation, engines, (side, settings) -> settings);
    }

    /** @param settingsOfSide lets a test give one side other settings than the run's, and see it caught */
    public Sides(Installation installation, Engines engines, BiFunction<Side, Settings, Settings> settingsOfSide) {
        this.installation = installation;
        this.engines = engines;
        this.settingsOfSide = settingsOfSide;
    }

    public Engines engines() {
        return engines;
    }

    /** Starts the JVMs unless they are running, and sends their logs to this run's folder. Does not wait for them. */
    public void open(Path runFolder, Workload expected) throws IOException {
        workload = expected;
        openedAt = System.nanoTime();
        for (Side side : engines.sides()) {
            Path log = runFolder.resolve(side.toString()).resolve(LOG);
            SideProcess process = processes.get(side);
            if (process == null) {
                process = start(side, log);
                processes.put(side, process);
            }
            process.logTo(log);
        }
    }

    private SideProcess start(Side side, Path log) throws IOException {
        ClassArchive archive = new ClassArchive(installation, side);
        archives.put(side, archive);
        BlockingQueue<Message> queue = messages;
        List<String> tuning = Stream.concat(workload.jvmOptions().stream(), archive.jvmOptions().stream())
                .toList();
        return new SideProcess(
                side,
                installation,
                engines.deployment(side),
                tuning,
                log,
                reply -> queue.add(new Message(side, reply, System.nanoTime())));
    }

    /** Gives every side the order and waits for them all. One that fails or stalls is refused, with its log's path. */
    public Map<Side, SideReport> ask(Order.Verb verb, Path runFolder, Settings settings, Listener listener) {
        processes.forEach((side, process) ->
                process.send(new Order(verb, new Task(side, settingsOfSide.apply(side, settings), runFolder))));
        Map<Side, SideReport> reports = new EnumMap<>(Side.class);
        await(
                Reply.Kind.DONE,
                listener,
                done -> reports.put(
                        done.side(),
                        new SideReport(
                                requireNonNull(versions.get(done.side())),
                                Integer.parseInt(done.reply().text()),
                                Duration.ofNanos(done.nanoTime() - openedAt))));
        finishedARun |= verb == Order.Verb.FINISH;
        return reports;
    }

    /** Kills each side outright as it reaches its crash point, and then starts them all again. */
    public void killAtCrashPoint(Path runFolder) throws IOException {
        await(
                Reply.Kind.KILL_ME,
                Listener.NONE,
                message -> process(message.side()).kill());
        stop();
        open(runFolder, workload);
    }

    private void await(Reply.Kind awaited, Listener listener, Consumer<Message> arrived) {
        Map<Side, Long> lastHeard = new EnumMap<>(Side.class);
        engines.sides().forEach(side -> lastHeard.put(side, System.nanoTime()));
        while (!lastHeard.isEmpty()) {
            Map.Entry<Side, Long> quietest = Collections.min(lastHeard.entrySet(), Map.Entry.comparingByValue());
            Message message = poll(quietest.getValue() + engines.timeout().toNanos() - System.nanoTime());
            if (message == null) {
                throw refusal(
                        quietest.getKey(),
                        "stalled",
                        "no progress for " + Durations.format(engines.timeout()) + " (--timeout)");
            }
            Reply reply = message.reply();
            if (lastHeard.replace(message.side(), System.nanoTime()) == null) {
                // It has answered, and has died since: on purpose, or the next order must know.
                if (awaited != Reply.Kind.KILL_ME) {
                    throw refusal(message.side(), "failed", reply.text());
                }
                continue;
            }
            if (reply.kind() == awaited) {
                lastHeard.remove(message.side());
                arrived.accept(message);
            } else if (reply.kind() == Reply.Kind.READY) {
                versions.put(message.side(), reply.text());
                listener.onProgress(message.side(), 0);
            } else if (reply.kind() == Reply.Kind.PROGRESS) {
                listener.onProgress(message.side(), Integer.parseInt(reply.text()));
            } else {
                throw refusal(message.side(), "failed", reply.text());
            }
        }
    }

    private @Nullable Message poll(long nanos) {
        try {
            return messages.poll(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new Refusal("Interrupted.", interrupted);
        }
    }

    private Refusal refusal(Side side, String what, String cause) {
        return new Refusal(side.title() + " " + what + ": " + cause.replaceFirst("\\.$", "") + ". Its log is "
                + process(side).log());
    }

    private SideProcess process(Side side) {
        return requireNonNull(processes.get(side));
    }

    /** Ends the JVMs. The next {@link #open} starts new ones. */
    public void stop() throws IOException {
        processes.values().forEach(SideProcess::askToEnd);
        for (SideProcess process : processes.values()) {
            process.awaitEnd();
        }
        processes.clear();
        messages = new LinkedBlockingQueue<>();
    }

    /** After a side's first run on this machine, stops the JVMs and archives their classes. */
    public void speedUpNextStart(Runnable announcement) throws IOException {
        stop();
        List<ClassArchive> listed =
                archives.values().stream().filter(ClassArchive::isListed).toList();
        if (finishedARun && !listed.isEmpty()) {
            announcement.run();
            listed.parallelStream().forEach(ClassArchive::make);
        }
    }

    @Override
    public void close() throws IOException {
        stop();
        for (ClassArchive archive : archives.values()) {
            archive.forgetList();
        }
    }
}
