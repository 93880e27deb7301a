package tidemark.sides;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.history.Description;
import tidemark.installation.Installation;
import tidemark.installation.Preparation;
import tidemark.io.Json;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.job.Source;
import tidemark.notation.Durations;
import tidemark.protocol.Answer;
import tidemark.protocol.Order;
import tidemark.protocol.Reply;
import tidemark.runfolder.Layout;
import tidemark.side.Task;

/** The sides of a comparison. They start together, work at the same time, and serve one run after another. */
public final class Sides implements Closeable {
    public interface Listener {
        Listener NONE = (side, stepsDone) -> {};

        void onProgress(Side side, int stepsDone);

        /** The side has removed a file of its engine's, which a kill had left. */
        default void onRepair(Side side, Path file) {}
    }

    private static final Duration TIME_TO_SETTLE = Duration.ofSeconds(20);

    private record Message(Side side, Reply reply, long nanoTime) {}

    private final Installation installation;
    private Engines engines;
    private final SideProcesses processes;

    /** When each side that owes an answer was last heard. */
    private final Map<Side, Long> lastHeard = new HashMap<>();

    private final Set<Side> running = new HashSet<>();
    private final Map<Side, Path> logs = new HashMap<>();
    private List<Side> current = List.of();
    private boolean broken;
    private boolean staysWarm;
    private boolean lastRun;
    private @Nullable KeptResults kept;

    /** Then the run has begun already, and the next {@link #open} does not start its time. */
    private boolean described;

    private volatile @Nullable Refusal calledOff;
    private volatile BlockingQueue<Message> messages = new LinkedBlockingQueue<>();
    private Workload workload = Workload.SHORT;
    private long openedAt;

    public Sides(Installation installation, Engines engines, Preparation preparation) {
        processes = new SideProcesses(installation, engines, preparation);
        this.installation = installation;
        this.engines = engines;
    }

    public Engines engines() {
        return engines;
    }

    /** For the next command that these JVMs serve: the sides that it names, or none for all. */
    public void choose(List<String> names) {
        engines = engines.naming(names);
    }

    /** Starts these sides' JVMs unless they are running, and does not wait for them. Others stay up for later runs. */
    public void open(List<Side> sides, Workload expected) throws IOException {
        current = sides;
        running.clear();
        workload = expected;
        openedAt = described ? openedAt : System.nanoTime();
        described = false;
        BlockingQueue<Message> queue = messages;
        processes.open(sides, workload, (side, reply) -> queue.add(new Message(side, reply, System.nanoTime())));
    }

    /** The sides of the run under way. */
    public List<Side> current() {
        return current;
    }

    /** Call it once the input is accepted, and before any order. */
    public void logTo(Layout layout) throws IOException {
        processes.logTo(layout, current);
        current.forEach(side -> logs.put(side, layout.of(side).log()));
    }

    /**
     * Has the open sides build their job, and tell what it reads and writes. What they print waits for the run's logs.
     *
     * @param scratch holds the job's static tables
     * @param run gets the logs if a side fails
     */
    public Map<Side, Description> describe(Job job, Layout scratch, Layout run) throws IOException {
        for (Side side : current) {
            processes.of(side).holdLog();
            logs.put(side, run.of(side).log());
        }
        Map<Side, Description> descriptions = new LinkedHashMap<>();
        try {
            ask(
                            Order.Verb.DESCRIBE,
                            current.stream()
                                    .map(side -> new Task(side, job, scratch))
                                    .toList(),
                            Listener.NONE)
                    .forEach((side, report) -> descriptions.put(
                            side, requireNonNull(report.answer().description())));
        } catch (Refusal failure) {
            logTo(run);
            abandon();
            throw failure;
        }
        described = true;
        return descriptions;
    }

    /** For a command that goes on after a job has failed. */
    public void stayWarm() {
        staysWarm = true;
    }

    /** For a command that compares the same job again and again. */
    public void keepResults() {
        kept = new KeptResults();
    }

    /** Null unless they are kept. */
    public @Nullable KeptResults kept() {
        return kept;
    }

    /** Says that no run will follow the next one. */
    public void expectLastRun() {
        lastRun = !staysWarm;
    }

    /** After a run's last order. If no run follows, the engines give their memory back before the verdict needs it. */
    public void release() {
        if (lastRun) {
            processes.askToEnd();
        }
    }

    /** After a failure, makes sure that no side is still writing. Those that soon answer may stay up. */
    public void abandon() throws IOException {
        if (staysWarm) {
            settle();
        } else {
            stop();
        }
    }

    /** The same, for a command that has a use for the engines. */
    public void settle() throws IOException {
        long deadline = System.nanoTime() + TIME_TO_SETTLE.toNanos();
        while (!broken && !lastHeard.isEmpty()) {
            Message message = poll(deadline - System.nanoTime());
            broken = message == null || message.reply().kind() == Reply.Kind.BROKEN;
            if (message != null
                    && Set.of(Reply.Kind.DONE, Reply.Kind.FAILED)
                            .contains(message.reply().kind())) {
                lastHeard.remove(message.side());
            }
        }
        if (broken || calledOff != null) {
            stop();
        }
    }

    /** From another thread: ends the wait for the sides at once, with this refusal. */
    public void callOff(Refusal why) {
        calledOff = why;
        messages.add(new Message(current.get(0), new Reply(Reply.ALL, Reply.Kind.BROKEN, ""), System.nanoTime()));
    }

    /** Gives each task's side the order and waits for them all. One that fails or stalls is refused, with its log. */
    public Map<Side, SideReport> ask(Order.Verb verb, List<Task> tasks, Listener listener) throws IOException {
        Map<Side, Message> done = new HashMap<>();
        await(verb, tasks, Reply.Kind.DONE, listener, message -> done.put(message.side(), message));
        Map<Side, SideReport> reports = new LinkedHashMap<>();
        for (Task task : tasks) {
            Message message = requireNonNull(done.get(task.side()));
            Answer answer = Json.MAPPER.readValue(message.reply().text(), Answer.class);
            reports.put(task.side(), new SideReport(answer, Duration.ofNanos(message.nanoTime() - openedAt)));
        }
        if (verb == Order.Verb.FINISH) {
            reports.keySet().forEach(processes::noteFinishedRun);
        }
        return reports;
    }

    /** Lets each side go on to its crash point, kills it outright there, and then starts them all again. */
    public void killAtCrashPoint(List<Task> tasks) throws IOException {
        await(Order.Verb.ADVANCE, tasks, Reply.Kind.KILL_ME, Listener.NONE, message -> {});
        tasks.forEach(task -> processes.of(task.side()).kill());
        stop();
        open(current, workload);
        logTo(tasks.get(0).layout());
    }

    private void await(
            Order.Verb verb, List<Task> tasks, Reply.Kind awaited, Listener listener, Consumer<Message> arrived)
            throws IOException {
        for (Task task : tasks) {
            processes.of(task.side()).send(Order.of(verb, task));
            lastHeard.put(task.side(), System.nanoTime());
        }
        while (!lastHeard.isEmpty()) {
            Map.Entry<Side, Long> quietest = Collections.min(lastHeard.entrySet(), Map.Entry.comparingByValue());
            Message message = poll(quietest.getValue() + engines.timeout().toNanos() - System.nanoTime());
            broken |= message == null || message.reply().kind() == Reply.Kind.BROKEN;
            if (calledOff != null) {
                throw calledOff;
            }
            if (message == null) {
                throw refusal(
                        quietest.getKey(),
                        "stalled",
                        "no progress for " + Durations.format(engines.timeout()) + " (--timeout)");
            }
            Reply reply = message.reply();
            if (lastHeard.replace(message.side(), System.nanoTime()) == null) {
                // It has only just started, or it has died since it answered.
                if (reply.kind() == Reply.Kind.BROKEN) {
                    throw refusal(message.side(), "failed", reply.text());
                }
                continue;
            }
            if (reply.kind() == awaited) {
                lastHeard.remove(message.side());
                arrived.accept(message);
            } else if (reply.kind() == Reply.Kind.REPAIRED) {
                listener.onRepair(message.side(), Path.of(reply.text()));
            } else if (reply.kind() == Reply.Kind.PROGRESS) {
                if (!reply.side().equals(Reply.ALL)) {
                    running.add(message.side());
                }
                listener.onProgress(message.side(), Integer.parseInt(reply.text()));
            } else {
                lastHeard.remove(message.side());
                Side side = message.side();
                throw refusal(
                        side,
                        "failed",
                        reply.text(),
                        help(side, tasks.get(0).job().source(side), reply.text()));
            }
        }
    }

    private String help(Side side, Source source, String failure) throws IOException {
        if (FailureText.lacksEngineClass(failure)) {
            return FailureText.versionHelp(processes.version(side));
        }
        return running.contains(side) ? "" : Spellings.help(installation, source, side.engine(), failure);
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
        return refusal(side, what, cause, "");
    }

    private Refusal refusal(Side side, String what, String cause, String help) {
        Function<String, Refusal> kind =
                message -> broken ? new Refusal(message) : new JobFailure(message, side, cause, running.contains(side));
        String who = broken && what.equals("failed") ? processes.titles(side) : side.title();
        return kind.apply(FailureText.of(who + " " + what, cause, help, requireNonNull(logs.get(side))));
    }

    /** Ends the JVMs. The next {@link #open} starts new ones. */
    public void stop() throws IOException {
        processes.stop();
        calledOff = null;
        lastHeard.clear();
        broken = false;
        messages = new LinkedBlockingQueue<>();
    }

    @Override
    public void close() throws IOException {
        processes.close();
    }
}
