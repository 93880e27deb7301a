package tidemark.run;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.explain.CauseFinder;
import tidemark.explain.cause.Findings;
import tidemark.intake.Address;
import tidemark.intake.Batching;
import tidemark.intake.Delivery;
import tidemark.intake.InputSpec;
import tidemark.intake.Intake;
import tidemark.intake.TooManyRejected;
import tidemark.io.Disk;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.recording.Recorder;
import tidemark.recording.Recording;
import tidemark.report.CauseText;
import tidemark.report.Console;
import tidemark.report.Report;
import tidemark.report.files.VerdictFiles;
import tidemark.report.page.Page;
import tidemark.run.job.ComparedJob;
import tidemark.secrets.Secrets;
import tidemark.side.CheckpointIdentity;
import tidemark.side.HeapWatchdog;
import tidemark.sides.JobFailure;
import tidemark.sides.Sides;
import tidemark.sides.Workload;
import tidemark.storedrun.Manifest;
import tidemark.storedrun.Migration;
import tidemark.storedrun.RunFolder;
import tidemark.verdict.Expected;
import tidemark.verdict.Terms;

/** One job, from the user's files to a judged run and its verdict's files. */
public final class Comparison {
    private final Plan plan;
    private final Job job;
    private final ComparedJob compared;
    private final RunFolder folder;
    private final Sides sides;
    private final Console console;
    private final Page page;

    /** Null unless the run is live. */
    private final @Nullable LiveTimer timer;

    /** Until a resumed run changes something, or a live one has a record, the earlier verdict stands, whatever is refused. */
    private boolean earlierVerdictStands;

    /** Why a side died, if that was found. */
    private volatile Findings ofFailure = Findings.NONE;

    public Comparison(Plan plan, RunFolder folder, Sides sides, Console console) {
        this.plan = plan;
        this.folder = folder;
        this.sides = sides;
        this.console = console;
        page = new Page(folder.layout());
        job = plan.job();
        compared = plan.compared();
        timer = plan.live() == null ? null : new LiveTimer(plan.live(), console);
    }

    public Report run() throws IOException {
        earlierVerdictStands =
                (plan.resume() || timer != null) && Files.exists(folder.layout().manifest());
        // Memory may run out again while a failure is being noted.
        try (Closeable guard = HeapWatchdog.beforeExit(this::noteFailure)) {
            return runOrNoteFailure();
        }
    }

    private Report runOrNoteFailure() throws IOException {
        try (page) {
            folder.adopt(job);
            Report report = earlierVerdictStands && plan.resume() ? resume() : begin();
            page.write(report);
            VerdictFiles.write(report);
            return report;
        } catch (IOException | RuntimeException | OutOfMemoryError failure) {
            // The sides come first, so that none is still writing when the folder is let go.
            sides.abandon();
            noteFailure(failure);
            throw failure;
        }
    }

    /** When memory runs out, two threads may come here. */
    private synchronized void noteFailure(Throwable failure) {
        if (!earlierVerdictStands) {
            new FailedRun(job.name(), failure, new CauseText(ofFailure, Secrets.of(job), console.messages()))
                    .write(folder);
        }
    }

    /** The input is recorded apart, and replaces the earlier run only once it has a record and nothing in it is refused. */
    private Report begin() throws IOException {
        if (plan.resume()) {
            console.note(console.messages()
                    .get("note.nothingToResume", folder.shown().root()));
        }
        List<Expected> expected = compared.expected(folder);
        Draft draft = new Draft(plan, folder);
        if (!earlierVerdictStands) {
            folder.clearVerdict();
        }
        Map<InputSpec, List<Path>> files = draft.gather();
        List<Path> all = files.values().stream().flatMap(List::stream).toList();
        Recorder recorder = new Recorder(Recording.open(draft.layout(), job));
        try (Intake intake = intake(recorder)) {
            open(all, files.keySet(), intake);
            compared.exercise().admit(all, draft.writeTables());
            List<Delivery> deliveries = new ArrayList<>();
            for (Map.Entry<InputSpec, List<Path>> input : files.entrySet()) {
                Batching asked = plan.batching(input.getKey());
                deliveries.add(new Delivery(
                        input.getKey(),
                        input.getValue(),
                        asked != null ? asked : intake.standard(input.getKey(), input.getValue()),
                        plan.mayMerge(input.getKey())));
            }
            take(intake, deliveries, recorder);
            if (timer != null && earlierVerdictStands) {
                RunInProgress waiting = inProgress(manifest(deliveries, false), recorder, expected);
                new LiveLoop(plan, timer, deliveries, waiting, intake, page, console)
                        .awaitFirstRecord(folder.shown().root());
            }
            earlierVerdictStands = false;
            Set<String> merged = recorder.schedule().merged();
            boolean cutByDefault = deliveries.stream()
                    .anyMatch(each -> plan.batching(each.spec()) == null
                            && (each.batching() instanceof Batching.ByLines
                                    || each.files().stream()
                                            .map(each.spec()::name)
                                            .anyMatch(merged::contains)));
            deliveries = draft.accept(deliveries);
            sides.logTo(folder.layout());
            Manifest manifest = manifest(deliveries, cutByDefault)
                    .withFiles(intake.fingerprints(), intake.notes(), specs(deliveries));
            return finish(manifest, deliveries, new Recorder(recorder.draft().movedTo(folder.layout())), expected);
        } catch (TooManyRejected refusal) {
            throw draft.withList(refusal, recorder);
        }
    }

    /** Recorded steps are never regrouped. Files that have come since are added after them. */
    private Report resume() throws IOException {
        List<Expected> expected = compared.expected(folder);
        Manifest earlier = Manifest.read(folder.layout());
        Recording recording = Recording.open(folder.layout(), job);
        Resumption resumption = new Resumption(recording, sides, console);
        List<Delivery> deliveries = new ArrayList<>();
        for (InputSpec spec : plan.specs(inputOf(earlier))) {
            deliveries.add(resumption.rest(plan, spec, earlier));
        }
        List<InputSpec> specs = specs(deliveries);
        Manifest manifest =
                manifest(deliveries, earlier.cutByDefault()).withFiles(earlier.inputFiles(), earlier.notes(), specs);
        resumption.check(earlier, manifest, specs, compared.tables());
        Migration.apply(earlier, recording);
        List<Path> all = new ArrayList<>();
        for (InputSpec spec : specs) {
            all.addAll(spec.files().values());
        }
        Recorder recorder = new Recorder(recording);
        Map<Side, CheckpointIdentity.Mismatch> outdated;
        try (Intake intake = intake(recorder)) {
            open(all, specs, intake);
            sides.logTo(folder.layout());
            outdated = resumption.outdated();
            compared.exercise()
                    .admit(
                            deliveries.stream()
                                    .flatMap(each -> each.files().stream())
                                    .toList(),
                            folder.layout().readTables(job));
            take(intake, deliveries, recorder);
            manifest = manifest.withFiles(intake.fingerprints(), intake.notes(), specs);
        }
        resumption.replay(outdated, () -> {
            earlierVerdictStands = false;
            folder.clearVerdict();
        });
        return finish(manifest, deliveries, recorder, expected);
    }

    /** Starts the sides, unless a topic cannot be reached. */
    private void open(List<Path> files, Collection<InputSpec> specs, Intake intake) throws IOException {
        Workload waiting = Workload.of(
                job, files, specs.stream().mapToLong(intake::waiting).sum());
        sides.open(
                sides.engines().sides(job), plan.live() != null && waiting == Workload.TINY ? Workload.SHORT : waiting);
    }

    /** A simulated stream lies in the run folder, and has moved if that has. */
    private Address inputOf(Manifest earlier) {
        Path simulated = folder.layout().simulated();
        return Address.parse(earlier.input(), plan.kafka())
                .map(input -> input.endsWith(Disk.name(simulated)) && Files.exists(simulated) ? simulated : input);
    }

    private static List<InputSpec> specs(List<Delivery> deliveries) {
        return deliveries.stream().map(Delivery::spec).toList();
    }

    private Manifest manifest(List<Delivery> deliveries, boolean cutByDefault) {
        Delivery first = deliveries.get(0);
        return Manifest.of(
                job,
                sides.engines().sides(job),
                sides.engines(),
                first.spec().address(),
                compared.brought(),
                compared.reading(),
                deliveries.stream().allMatch(each -> each.batching().equals(first.batching()))
                        ? first.batching()
                        : null,
                deliveries.stream().anyMatch(Delivery::mayMerge),
                cutByDefault);
    }

    private Intake intake(Recorder recorder) {
        Intake intake = new Intake(recorder, plan.mostRejected(), plan.idleBetweenBatches());
        intake.onForeign(record -> compared.exercise()
                .admitForeign(record, recorder.draft().layout().readTables(job)));
        return intake;
    }

    /** Writes the steps of a run that is not live, and refuses whatever can be refused before a side sees them. */
    private void take(Intake intake, List<Delivery> deliveries, Recorder recorder) throws IOException {
        if (plan.live() == null) {
            intake.take(deliveries);
            intake.finishRecording();
            if (plan.crashAt() != null) {
                RunInProgress.stepToCrashIn(recorder.draft(), plan.crashAt());
            }
        }
    }

    private RunInProgress inProgress(Manifest manifest, Recorder recorder, List<Expected> expected) {
        return new RunInProgress(manifest, recorder, sides, compared, Terms.of(job, expected), console);
    }

    private Report finish(Manifest manifest, List<Delivery> deliveries, Recorder recorder, List<Expected> expected)
            throws IOException {
        RunInProgress run = inProgress(manifest, recorder, expected);

        run.record();
        if (timer != null) {
            try (Intake intake = intake(recorder)) {
                new LiveLoop(plan, timer, deliveries, run, intake, page, console).run();
                intake.finishRecording();
                run.record(intake, specs(deliveries));
            } catch (TooManyRejected refusal) {
                throw new Refusal(
                        refusal.getMessage()
                                + " To go on all the same, run again with --resume and a higher --max-rejected.",
                        refusal);
            }
        }
        if (plan.crashAt() != null) {
            run.crashIn(plan.crashAt());
        }
        CauseFinder finder =
                new CauseFinder(sides, recorder.draft(), folder.layout().draft());
        try {
            Report report = run.finish().investigated(finder);
            sides.release();
            return report;
        } catch (JobFailure died) {
            if (CauseFinder.mayExplain(died, job)) {
                sides.settle();
                ofFailure = finder.of(died, sides.current());
                new CauseText(ofFailure, Secrets.of(job), console.messages())
                        .lines()
                        .forEach(console::note);
            }
            throw died;
        }
    }
}
