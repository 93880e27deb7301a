package tidemark.run;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.errors.Causes;
import tidemark.errors.Refusal;
import tidemark.intake.Batching;
import tidemark.intake.Delivery;
import tidemark.intake.InputSpec;
import tidemark.intake.Intake;
import tidemark.intake.files.InputFiles;
import tidemark.intake.kafka.Outage;
import tidemark.io.Fingerprint;
import tidemark.report.Console;
import tidemark.report.Report;
import tidemark.report.page.Page;
import tidemark.report.terminal.LiveScreen;
import tidemark.runfolder.Layout;
import tidemark.simulator.Simulation;
import tidemark.simulator.Simulator;

/**
 * Makes steps of files and records as they come. As in Spark, a trigger takes the waiting files up to the batch size and all that is new in a topic, one that
 * finds none after a batch is an idle step, and one that falls during a step waits for its end.
 */
final class LiveLoop {
    private static final Duration LOOK_EVERY = Duration.ofMillis(100);
    private static final Duration SIMULATOR_INTERVAL = Duration.ofSeconds(2);

    private final Plan plan;
    private final Plan.Live live;
    private final LiveTimer timer;
    private final RunInProgress run;
    private final Intake intake;
    private final Page page;
    private final Console console;
    private final Layout layout;
    private final List<InputSpec> specs = new ArrayList<>();
    private final Map<Delivery, WatchedFolder> watchedFolders = new LinkedHashMap<>();
    private final LiveTopics topics;
    private final Map<Path, Integer> passedOver = new HashMap<>();

    /** A step's page is drawn while the sides are at the next. */
    private CompletableFuture<?> drawing = CompletableFuture.completedFuture(null);

    LiveLoop(
            Plan plan,
            LiveTimer timer,
            List<Delivery> inputs,
            RunInProgress run,
            Intake intake,
            Page page,
            Console console) {
        this.page = page;
        this.plan = plan;
        live = requireNonNull(plan.live());
        this.timer = timer;
        this.run = run;
        this.intake = intake;
        this.console = console;
        layout = run.recorder().draft().layout();
        for (Delivery input : inputs) {
            specs.add(input.spec());
            if (!input.spec().isTopic()) {
                watchedFolders.put(input, new WatchedFolder(input.spec(), System::currentTimeMillis));
            }
        }
        topics = new LiveTopics(specs, intake, console);
    }

    /** Records steps, and gives the sides none, until one has a record and every input exists. A run that ends before that is refused. */
    void awaitFirstRecord(Path earlierRun) throws IOException {
        timer.listenForCtrlC();
        Simulation simulated = simulated();
        if (simulated != null) {
            simulate(simulated, 1);
        } else {
            note("live.earlier", watched(), earlierRun);
            noteMissing();
        }
        follow(
                null,
                () -> run.recorder().schedule().records() == 0 || !missing().isEmpty(),
                () -> {});
        String stays = " The earlier run in " + earlierRun + " stays as it was.";
        missing().stream().findFirst().ifPresent(path -> {
            throw new Refusal("The run ended, and " + path + " still does not exist." + stays);
        });
        requireSteps(stays);
        if (run.recorder().schedule().records() == 0) {
            // It refuses the input, and knows why that gave no record.
            intake.finishRecording();
        }
    }

    void run() throws IOException {
        timer.listenForCtrlC();
        note("live.starting");
        Report first = run.advance(drawing);
        page.writeLive(first);
        note("live.watching", watched(), layout.page());
        if (!plan.resume() && !run.recorder().schedule().entries().isEmpty()) {
            show(first);
        }
        ExecutorService background = Executors.newSingleThreadExecutor();
        try {
            Simulation simulated = simulated();
            if (simulated == null) {
                noteMissing();
            }
            follow(
                    simulated == null ? null : background.submit(() -> simulate(simulated, Simulator.COURSE_FILES)),
                    () -> true,
                    this::advance);
        } finally {
            background.shutdownNow();
            // Or it could replace the page that tells of a failure.
            drawing.exceptionally(failure -> null).join();
        }
        drawing.join();
        requireSteps("");
        console.result(topics.unread());
        int unread = count(waiting());
        if (unread > 0) {
            console.result(console.messages().get("live.unread", unread));
        }
    }

    private interface AfterStep {
        void run() throws IOException;
    }

    private void follow(@Nullable Future<?> simulator, BooleanSupplier goesOn, AfterStep afterStep) throws IOException {
        timer.startWatching();
        try {
            while (!timer.isOver() && goesOn.getAsBoolean()) {
                if (run.recorder().schedule().entries().size() >= live.mostSteps()) {
                    console.result(console.messages().get("live.limit", live.mostSteps()));
                    return;
                }
                if (drawing.isDone()) {
                    // Throws if the page could not be written.
                    drawing.join();
                }
                boolean simulatorDone = simulator != null && simulator.isDone() && simulator.get() == null;
                long looked = System.nanoTime();
                Map<Delivery, List<Path>> waiting = waiting();
                // A folder of thousands of files is looked at less often.
                if (!timer.triggers(
                        Duration.ofNanos(Math.max(LOOK_EVERY.toNanos(), 10 * (System.nanoTime() - looked))))) {
                    continue;
                }
                boolean pauseIsDue =
                        plan.idleBetweenBatches() && run.recorder().schedule().endsWithBatch();
                Optional<List<Delivery>> news = pauseIsDue ? Optional.of(List.of()) : topics.news();
                if (news.isEmpty()) {
                    continue;
                }
                List<Delivery> batch = pauseIsDue ? List.of() : Lists.join(settled(waiting), news.get());
                if (!batch.isEmpty()) {
                    take(batch);
                } else if (simulatorDone && count(waiting) == 0) {
                    return;
                } else if (run.recorder().schedule().endsWithBatch()) {
                    run.recorder().idle();
                } else {
                    continue;
                }
                run.record(intake, specs);
                afterStep.run();
            }
        } catch (InterruptedException | ExecutionException failure) {
            throw new Refusal(Causes.describe(failure), failure);
        } finally {
            timer.stopWatching();
        }
    }

    private void advance() throws IOException {
        Report report = run.advance(drawing);
        show(report);
        drawing = CompletableFuture.runAsync(() -> draw(report));
    }

    private void show(Report report) throws IOException {
        console.result(new LiveScreen(report)
                .lines(watchedFolders.isEmpty() ? OptionalInt.empty() : OptionalInt.of(count(waiting()))));
    }

    private void requireSteps(String remark) {
        if (run.recorder().schedule().entries().isEmpty()) {
            throw new Refusal("The run ended before any " + (watchedFolders.isEmpty() ? "record" : "complete file")
                    + " had come in " + watched() + ", so there is nothing to compare." + remark);
        }
    }

    private String watched() {
        return console.messages()
                .list(specs.stream()
                        .map(each -> each.address().absolute().toString())
                        .toList());
    }

    private Stream<Path> paths() {
        return specs.stream().flatMap(each -> each.address().absolute().onDisk().stream());
    }

    private List<Path> missing() {
        return paths().filter(Files::notExists).toList();
    }

    private void noteMissing() {
        missing().forEach(path -> note("live.missing", path));
    }

    /** The stream that the run writes itself, if it does. */
    private @Nullable Simulation simulated() {
        return paths().anyMatch(layout.simulated()::equals)
                ? plan.compared().exercise().simulation().orElse(null)
                : null;
    }

    private void draw(Report report) {
        try {
            page.writeLive(report);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** An outage cuts the batch short, and the next goes on from there. */
    private void take(List<Delivery> batch) throws IOException {
        plan.compared()
                .exercise()
                .admit(batch.stream().flatMap(each -> each.files().stream()).toList(), layout.readTables(plan.job()));
        try {
            intake.take(batch);
        } catch (Outage outage) {
            topics.note(outage);
        }
    }

    /** A batch of each input that has a complete file. */
    private List<Delivery> settled(Map<Delivery, List<Path>> waiting) throws IOException {
        long triggersOfPatience = 2 + Duration.ofSeconds(1).dividedBy(live.trigger());
        List<Delivery> batch = new ArrayList<>();
        for (Map.Entry<Delivery, WatchedFolder> input : watchedFolders.entrySet()) {
            List<Path> own = requireNonNull(waiting.get(input.getKey()));
            List<Path> files = input.getValue()
                    .settled(own, input.getKey().batching() instanceof Batching.ByFiles each ? each.files() : 1);
            if (!files.isEmpty()) {
                batch.add(Delivery.whole(input.getKey().spec(), files));
            } else if (!own.isEmpty() && passedOver.merge(own.get(0), 1, Integer::sum) == triggersOfPatience) {
                note("live.growing", own.get(0));
            }
        }
        return batch;
    }

    private Map<Delivery, List<Path>> waiting() throws IOException {
        Map<String, Fingerprint> read = new HashMap<>(run.manifest().inputFiles());
        read.keySet().retainAll(run.recorder().schedule().files());
        Map<Delivery, List<Path>> waiting = new HashMap<>();
        for (Map.Entry<Delivery, WatchedFolder> input : watchedFolders.entrySet()) {
            waiting.put(input.getKey(), input.getValue().waiting(read));
        }
        return waiting;
    }

    private static int count(Map<Delivery, List<Path>> waiting) {
        return waiting.values().stream().mapToInt(List::size).sum();
    }

    /** After a resume, it goes on with the next file. */
    private @Nullable Void simulate(Simulation simulated, int files) throws IOException {
        new Simulator(layout.simulated())
                .write(
                        simulated.courseStream(),
                        InputFiles.list(layout.simulated()).size(),
                        files,
                        SIMULATOR_INTERVAL,
                        name -> {});
        return null;
    }

    private void note(String key, Object... values) {
        console.note(console.messages().get(key, values));
    }
}
