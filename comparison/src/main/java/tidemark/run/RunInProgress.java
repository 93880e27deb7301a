package tidemark.run;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Causes;
import tidemark.errors.Refusal;
import tidemark.history.Results;
import tidemark.history.Step;
import tidemark.intake.InputSpec;
import tidemark.intake.Intake;
import tidemark.io.CsvFile;
import tidemark.io.CsvRewriter;
import tidemark.io.Json;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.job.Side;
import tidemark.protocol.Order;
import tidemark.recording.Recorder;
import tidemark.recording.Recording;
import tidemark.report.Console;
import tidemark.report.InputAnalysis;
import tidemark.report.Report;
import tidemark.report.terminal.ProgressLine;
import tidemark.rows.Rows;
import tidemark.run.job.ComparedJob;
import tidemark.runfolder.Partitions;
import tidemark.runfolder.SideFolder;
import tidemark.side.Task;
import tidemark.sides.KeptResults;
import tidemark.sides.SideReport;
import tidemark.sides.Sides;
import tidemark.storedrun.Manifest;
import tidemark.storedrun.Outcome;
import tidemark.verdict.Prediction;
import tidemark.verdict.Terms;
import tidemark.verdict.Timing;
import tidemark.verdict.Verdict;

/** Hands recorded steps to the sides, and judges what comes back. */
public final class RunInProgress {
    private final Recorder recorder;
    private final Sides sides;
    private final ComparedJob compared;
    private final Terms terms;
    private final Console console;
    private final List<Task> tasks;
    private Manifest manifest;
    private final CsvRewriter rewriter = new CsvRewriter();
    private int released;

    private @Nullable Analysed analysed;

    private record Analysed(InputAnalysis inputAnalysis, Partitions partitions) {}

    public RunInProgress(
            Manifest manifest, Recorder recorder, Sides sides, ComparedJob compared, Terms terms, Console console) {
        this.manifest = manifest;
        this.recorder = recorder;
        this.sides = sides;
        this.compared = compared;
        this.terms = terms;
        this.console = console;
        tasks = sides.current().stream()
                .map(side -> new Task(side, compared.job(), recorder.draft().layout()))
                .toList();
    }

    Manifest manifest() {
        return manifest;
    }

    Recorder recorder() {
        return recorder;
    }

    void record(Intake intake, List<InputSpec> specs) throws IOException {
        manifest = manifest.withFiles(intake.fingerprints(), intake.notes(), specs);
        record();
    }

    /** Makes the steps written so far part of the run. The manifest goes first, so it knows every scheduled file. */
    public void record() throws IOException {
        Json.write(recorder.draft().layout().manifest(), manifest);
        recorder.commit();
    }

    /**
     * Runs the recorded steps and leaves the jobs running.
     *
     * @param reading what still reads the last report. The model, which that shares, goes on once it has ended
     */
    Report advance(CompletableFuture<?> reading) throws IOException {
        return runSteps(Order.Verb.ADVANCE, console.withoutProgress(), reading);
    }

    /** Runs the recorded steps and stops the jobs. */
    public Report finish() throws IOException {
        return runSteps(Order.Verb.FINISH, console, CompletableFuture.completedFuture(null));
    }

    private Report runSteps(Order.Verb verb, Console shown, CompletableFuture<?> reading) throws IOException {
        Recording recording = recorder.draft();
        List<Step> steps = recording.schedule().steps();
        recording.steps().release(steps.subList(released, steps.size()));
        released = steps.size();
        CompletableFuture<Map<Timing, Prediction>> model = reading.thenApplyAsync(ended -> predict(recording));
        Future<?> callingOff = model.whenComplete((predictions, failure) -> {
            if (failure != null) {
                sides.callOff(new Refusal(Causes.describe(failure), failure));
            }
        });
        Map<Side, SideReport> reports;
        try {
            reports = ask(verb, shown);
        } finally {
            // The sides may be serving another run by the time that the model ends.
            callingOff.cancel(false);
        }
        // Sides that may differ stay up, to be asked why.
        if (verb == Order.Verb.FINISH && haveSameRows()) {
            sides.release();
        }
        Map<SideFolder, Results> read = new LinkedHashMap<>();
        Map<Side, Results> results = new LinkedHashMap<>();
        for (Task task : tasks) {
            results.put(task.side(), task.folder().read(task.job(), read));
            read.put(task.folder(), results.get(task.side()));
        }
        writeViews(results, verb == Order.Verb.FINISH ? CsvFile::write : rewriter);
        Verdict verdict = Verdict.of(compared.job(), results, model.join(), terms);
        Outcome outcome = new Outcome(manifest, recording, reports, results, verdict);
        requireTimeOrder(outcome);
        requireNonNull(analysed).inputAnalysis().requireConclusive(outcome);
        return Report.of(outcome, analysed.inputAnalysis(), console.messages());
    }

    private boolean haveSameRows() throws IOException {
        for (Task task : tasks) {
            if (!task.folder().hasRowsOf(tasks.get(0).folder())) {
                return false;
            }
        }
        return true;
    }

    private void writeViews(Map<Side, Results> results, CsvFile.Pen pen) throws IOException {
        for (Task task : tasks) {
            for (Map.Entry<String, Rows> view : compared.exercise()
                    .views(requireNonNull(results.get(task.side())))
                    .entrySet()) {
                pen.write(view.getValue().in(task.folder().view(view.getKey())));
            }
        }
    }

    /** Sides that drop most of the records agree whatever their code does with them. In complete mode Spark drops none. */
    private static void requireTimeOrder(Outcome outcome) {
        Job job = outcome.job();
        for (Side side : outcome.sides()) {
            long behind = Objects.requireNonNullElse(outcome.notes(side).behindWatermark(), 0L);
            if (outcome.manifest().cutByDefault()
                    && job.mode() != Mode.COMPLETE
                    && Timing.of(side, job.clock()) == Timing.BATCH
                    && 2 * behind > outcome.history(side).read()) {
                throw new Refusal(String.format(
                        Locale.ROOT,
                        "The input is not in time order: in the batches that Tidemark cut, %,d of %,d records came behind"
                                + " the watermark of %s, so the rows would say little. Sort it by time, or give"
                                + " --lines-per-batch %2$d for a single batch.",
                        behind,
                        outcome.history(side).read(),
                        side.title()));
            }
        }
    }

    /** It runs beside the sides. A new partition makes it start again. */
    private Map<Timing, Prediction> predict(Recording recording) {
        try {
            if (analysed != null && analysed.partitions().equals(recording.partitions())) {
                analysed.inputAnalysis().extend(recording);
            } else {
                analysed = new Analysed(compared.inputAnalysis(recording), recording.partitions());
            }
            return analysed.inputAnalysis().predictions();
        } catch (IOException failure) {
            throw new Refusal(Causes.describe(failure), failure);
        }
    }

    private Map<Side, SideReport> ask(Order.Verb verb, Console shown) throws IOException {
        int steps = recorder.schedule().entries().size();
        try (ProgressLine progress = new ProgressLine(shown, compared.job(), sides.current(), steps)) {
            KeptResults kept = sides.kept();
            if (kept == null) {
                return sides.ask(verb, tasks, progress);
            }
            Consumer<Side> unchanged = side -> {
                shown.note(shown.messages().get("watch.unchanged", side.title()));
                progress.onProgress(side, steps);
            };
            return kept.finish(tasks, unchanged, changed -> sides.ask(verb, changed, progress));
        }
    }

    static Step stepToCrashIn(Recording recording, int batch) throws IOException {
        Step fatal = recording.schedule().steps().stream()
                .filter(step -> Objects.equals(step.batch(), batch))
                .findFirst()
                .orElseThrow(() -> new Refusal("--crash-at " + batch + " names no batch: they are numbered from 0 to "
                        + (recording.schedule().batches() - 1) + "."));
        if (fatal.number() < recording.steps().released().size()) {
            throw new Refusal("--crash-at " + batch + " names a batch that the run before this one already had.");
        }
        return fatal;
    }

    /** Lets the sides finish the steps before a batch, kills them when they are inside it, and starts them again. */
    void crashIn(int batch) throws IOException {
        Recording recording = recorder.draft();
        Step fatal = stepToCrashIn(recording, batch);
        console.note(console.messages().get("note.upToCrash", batch));
        recording.steps().release(recording.schedule().steps().subList(0, fatal.number()));
        ask(Order.Verb.ADVANCE, console.withoutProgress());
        ask(Order.Verb.AWAIT_KILL, console.withoutProgress());
        recording.steps().release(List.of(fatal));
        sides.killAtCrashPoint(tasks);
        console.result(console.messages().get("crash.killed", batch));
    }
}
