package tidemark.compare;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import tidemark.files.Fingerprint;
import tidemark.intake.Batching;
import tidemark.intake.InputFiles;
import tidemark.intake.Intake;
import tidemark.layout.Layout;
import tidemark.page.Page;
import tidemark.report.Console;
import tidemark.report.LiveScreen;
import tidemark.report.Report;
import tidemark.side.Interrupts;
import tidemark.simulator.FileStream;
import tidemark.simulator.Simulator;
import tidemark.text.Causes;
import tidemark.text.Refusal;
import tidemark.verdict.Status;

/**
 * Makes steps of files as they come. As in Spark, a trigger takes the waiting files up to the batch size, one that
 * finds none after a batch is an idle step, and one that falls during a step waits for its end.
 */
final class LiveLoop {
    private static final Duration LOOK_EVERY = Duration.ofMillis(100);
    private static final Duration SIMULATOR_INTERVAL = Duration.ofSeconds(2);

    private final Plan plan;
    private final Plan.Live live;
    private final RunInProgress run;
    private final Intake intake;
    private final Console console;
    private final Layout layout;
    private final Path input;
    private final Inbox inbox;
    private final CountDownLatch stop = new CountDownLatch(1);

    LiveLoop(Plan plan, Plan.Live live, RunInProgress run, Intake intake, Console console) {
        this.plan = plan;
        this.live = live;
        this.run = run;
        this.intake = intake;
        this.console = console;
        layout = run.recorder().draft().layout();
        input = Path.of(run.manifest().input());
        inbox = new Inbox(input, System::currentTimeMillis);
    }

    void run() throws IOException {
        Batching.ByFiles batching =
                (Batching.ByFiles) requireNonNull(run.manifest().batching());
        Interrupts.onInterruptOrTermination(this::askToStop);
        note("live.starting");
        Page.writeLive(run.advance());
        boolean simulated = input.equals(layout.simulated());
        note("live.watching", input, layout.page());
        if (!simulated && !Files.exists(input)) {
            note("live.missing", input);
        }
        ExecutorService background = Executors.newSingleThreadExecutor();
        try {
            follow(batching.files(), simulated ? background.submit(this::simulate) : null);
        } catch (InterruptedException | ExecutionException failure) {
            throw new Refusal(Causes.describe(failure), failure);
        } finally {
            background.shutdownNow();
        }
        if (run.recorder().schedule().entries().isEmpty()) {
            throw new Refusal("The run ended before any complete file had come in " + input
                    + ", so there is nothing to compare.");
        }
        int unread = waiting().size();
        if (unread > 0) {
            console.result(console.messages().get("live.unread", unread));
        }
    }

    private void follow(int filesPerBatch, @Nullable Future<?> simulator)
            throws IOException, InterruptedException, ExecutionException {
        Map<Path, Integer> passedOver = new HashMap<>();
        long triggersOfPatience = 2 + Duration.ofSeconds(1).dividedBy(live.trigger());
        long end = System.nanoTime() + live.duration().toNanos();
        long trigger = System.nanoTime();
        while (System.nanoTime() < end && stop.getCount() > 0) {
            boolean simulatorDone = simulator != null && simulator.isDone() && simulator.get() == null;
            List<Path> waiting = waiting();
            if (System.nanoTime() < trigger) {
                boolean unused =
                        stop.await(Math.min(LOOK_EVERY.toNanos(), trigger - System.nanoTime()), TimeUnit.NANOSECONDS);
                continue;
            }
            trigger = Math.max(trigger + live.trigger().toNanos(), System.nanoTime());
            boolean pauseIsDue =
                    plan.idleBetweenBatches() && run.recorder().schedule().endsWithBatch();
            List<Path> files = inbox.settled(waiting, pauseIsDue ? 0 : filesPerBatch);
            if (files.isEmpty()
                    && !pauseIsDue
                    && !waiting.isEmpty()
                    && passedOver.merge(waiting.get(0), 1, Integer::sum) == triggersOfPatience) {
                note("live.growing", waiting.get(0));
            }
            if (!files.isEmpty()) {
                plan.exercise().admit(files, layout.readTables(plan.job()));
                intake.takeBatch(files);
            } else if (simulatorDone && waiting.isEmpty()) {
                return;
            } else if (run.recorder().schedule().endsWithBatch()) {
                run.recorder().idle();
            } else {
                continue;
            }
            run.record(intake);
            Report report = run.advance();
            console.result(new LiveScreen(report).lines(waiting().size()));
            Page.writeLive(report);
        }
    }

    private List<Path> waiting() throws IOException {
        Map<String, Fingerprint> read = new HashMap<>(run.manifest().inputFiles());
        read.keySet().retainAll(run.recorder().schedule().files());
        return inbox.waiting(read);
    }

    /** After a resume, it goes on with the next file. */
    private @Nullable Void simulate() throws IOException {
        FileStream stream = plan.job().simulation().courseStream();
        new Simulator(input)
                .write(stream, InputFiles.list(input).size(), Simulator.COURSE_FILES, SIMULATOR_INTERVAL, name -> {});
        return null;
    }

    private void askToStop() {
        console.note("");
        if (stop.getCount() == 0) {
            note("live.left");
            Runtime.getRuntime().halt(Status.UNKNOWN.exitCode());
        }
        note("live.finishing");
        stop.countDown();
    }

    private void note(String key, Object... values) {
        console.note(console.messages().get(key, values));
    }
}
