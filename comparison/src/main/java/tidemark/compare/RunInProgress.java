package tidemark.compare;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import tidemark.explain.Study;
import tidemark.format.Fingerprint;
import tidemark.job.Refusal;
import tidemark.job.Settings;
import tidemark.job.Side;
import tidemark.recording.Recorder;
import tidemark.recording.Recording;
import tidemark.report.Console;
import tidemark.report.ProgressLine;
import tidemark.run.Manifest;
import tidemark.run.Outcome;
import tidemark.schedule.Step;
import tidemark.side.Order;
import tidemark.sides.SideReport;
import tidemark.sides.Sides;
import tidemark.verdict.Expectation;

/** Hands recorded steps to the sides, and judges what comes back. */
public final class RunInProgress {
    private final Recorder recorder;
    private final Sides sides;
    private final Expectation expectation;
    private final Console console;
    private Manifest manifest;

    public RunInProgress(Manifest manifest, Recorder recorder, Sides sides, Expectation expectation, Console console) {
        this.manifest = manifest;
        this.recorder = recorder;
        this.sides = sides;
        this.expectation = expectation;
        this.console = console;
    }

    Manifest manifest() {
        return manifest;
    }

    Recorder recorder() {
        return recorder;
    }

    /** Makes the steps written so far part of the run. The manifest goes first, so it knows every scheduled file. */
    public Recording record(Map<String, Fingerprint> filesRead) throws IOException {
        manifest = manifest.withInputFiles(filesRead);
        manifest.write();
        return recorder.commit();
    }

    /** Runs the recorded steps and leaves the jobs running. */
    Outcome advance() throws IOException {
        return runSteps(Order.Verb.ADVANCE, Sides.Listener.NONE);
    }

    /** Runs the recorded steps and stops the jobs. */
    public Outcome finish() throws IOException {
        Outcome outcome;
        try (ProgressLine progress = console.progress(
                manifest.settings().job(),
                manifest.sides(),
                recorder.schedule().entries().size())) {
            outcome = runSteps(Order.Verb.FINISH, progress);
        }
        manifest.sealed().write();
        return outcome;
    }

    private Outcome runSteps(Order.Verb verb, Sides.Listener listener) throws IOException {
        Recording recording = recorder.draft();
        Settings settings = manifest.settings();
        recording.steps().release(recording.schedule().steps());
        CompletableFuture<Study> study = CompletableFuture.supplyAsync(() -> Study.of(recording, settings));
        Map<Side, SideReport> reports = sides.ask(verb, recording.folder(), settings, listener);
        return Outcome.judge(manifest, recording, reports, study.join(), expectation);
    }

    Step stepToCrashIn(int batch) throws IOException {
        Recording recording = recorder.draft();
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
    void crashIn(Step fatal) throws IOException {
        Recording recording = recorder.draft();
        int batch = requireNonNull(fatal.batch());
        console.note("Running up to batch " + batch + ", to kill every side in the middle of it.");
        recording.steps().release(recording.schedule().steps().subList(0, fatal.number()));
        sides.ask(Order.Verb.ADVANCE, recording.folder(), manifest.settings(), Sides.Listener.NONE);
        sides.ask(Order.Verb.AWAIT_KILL, recording.folder(), manifest.settings(), Sides.Listener.NONE);
        recording.steps().release(List.of(fatal));
        sides.killAtCrashPoint(recording.folder());
        console.result(console.messages().get("crash.killed", batch));
    }
}
