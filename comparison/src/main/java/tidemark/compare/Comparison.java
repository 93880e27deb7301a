package tidemark.compare;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tidemark.files.Disk;
import tidemark.history.Rows;
import tidemark.intake.Batching;
import tidemark.intake.Format;
import tidemark.intake.InputFiles;
import tidemark.intake.Intake;
import tidemark.intake.TooManyRejected;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.layout.Layout;
import tidemark.page.Page;
import tidemark.recording.Recorder;
import tidemark.recording.Recording;
import tidemark.recording.Schedule;
import tidemark.report.Console;
import tidemark.report.Report;
import tidemark.report.VerdictFiles;
import tidemark.run.Manifest;
import tidemark.run.RunFolder;
import tidemark.side.Stamp;
import tidemark.sides.Sides;
import tidemark.sides.Workload;
import tidemark.simulator.Simulator;
import tidemark.text.Causes;
import tidemark.text.Refusal;
import tidemark.verdict.Expected;

/** One job, from the user's files to a judged run and its verdict's files. */
public final class Comparison {
    private final Plan plan;
    private final Job job;
    private final RunFolder folder;
    private final Sides sides;
    private final Console console;
    private final Format format;

    /** Until a resumed run changes something, the earlier verdict stands, whatever is refused. */
    private boolean earlierVerdictStands;

    public Comparison(Plan plan, RunFolder folder, Sides sides, Console console) {
        this.plan = plan;
        this.folder = folder;
        this.sides = sides;
        this.console = console;
        job = plan.job();
        format = plan.exercise().format();
    }

    public Report run() throws IOException {
        earlierVerdictStands = plan.resume() && Files.exists(folder.layout().manifest());
        try {
            Report report = earlierVerdictStands ? resume() : begin();
            Page.write(report);
            VerdictFiles.write(report);
            return report;
        } catch (IOException | RuntimeException | OutOfMemoryError failure) {
            // The sides end first, so that none is still writing when the folder is let go.
            sides.stop();
            if (!earlierVerdictStands) {
                VerdictFiles.writeFailure(folder, job, Causes.describe(failure));
            }
            throw failure;
        }
    }

    /** The input is recorded apart, and replaces the earlier run only once nothing in it is refused. */
    private Report begin() throws IOException {
        if (plan.resume()) {
            console.note("No run to resume in " + folder.shown().root() + ": starting from the beginning.");
        }
        Path input = plan.input();
        if (input != null) {
            folder.requireApartFrom(input);
        }
        List<Expected> expected = plan.exercise().expected(folder);
        folder.clearVerdict();
        Layout draft = folder.draft();
        // The source is where the input is now. The two differ until the draft is accepted.
        Path source;
        if (input == null) {
            source = draft.simulated();
            input = folder.layout().simulated();
            if (plan.live() == null) {
                new Simulator(source).writeCourseStream(job.simulation());
            }
        } else if (InputFiles.isPipe(input) && plan.live() == null) {
            source = Files.createDirectories(draft.piped()).resolve(Disk.name(input));
            try (InputStream bytes = Files.newInputStream(input)) {
                Files.copy(bytes, source);
            }
            input = folder.layout().piped();
        } else {
            source = input;
        }
        List<Path> files = plan.live() != null ? List.of() : InputFiles.require(source);
        sides.open(Workload.of(files));
        Map<String, Rows> tables = new HashMap<>(job.simulation().tables());
        tables.putAll(plan.exercise().tables());
        for (Map.Entry<String, Rows> table : tables.entrySet()) {
            table.getValue().write(draft.table(table.getKey()));
        }
        plan.exercise().admit(files, tables);
        Recorder recorder = new Recorder(Recording.open(draft, job));
        Manifest manifest;
        try (Intake intake = intake(recorder, source)) {
            Batching batching = plan.batching() != null ? plan.batching() : intake.standard(files);
            take(intake, files, batching, plan.mayMerge(), recorder);
            folder.acceptDraft();
            manifest = manifest(input, batching, plan.mayMerge()).withFiles(intake.fingerprints(), intake.notes());
        } catch (TooManyRejected refusal) {
            throw withList(refusal, recorder);
        }
        sides.logTo(folder.layout());
        return finish(manifest, new Recorder(new Recording(folder.layout(), job, recorder.schedule())), expected);
    }

    /** Recorded steps are never regrouped. Files that have come since are added after them. */
    private Report resume() throws IOException {
        List<Expected> expected = plan.exercise().expected(folder);
        Manifest earlier = Manifest.read(folder.layout());
        Batching batching = plan.batching() != null ? plan.batching() : earlier.batching();
        if (batching == null || (plan.live() != null && batching instanceof Batching.ByLines)) {
            batching = new Batching.ByFiles(job.input().filesPerBatch());
        }
        Recording recording = Recording.open(folder.layout(), job);
        Path input = plan.input() != null ? plan.input() : inputOf(earlier);
        boolean mayMerge = plan.mayMerge() && (plan.batching() != null || earlier.mayMerge());
        Manifest manifest = manifest(input, batching, mayMerge).withFiles(earlier.inputFiles(), earlier.notes());
        Resumption resumption = new Resumption(recording, sides, console);
        resumption.check(earlier, manifest, plan.exercise().tables());
        List<Path> files = InputFiles.list(input);
        sides.open(Workload.of(files));
        sides.logTo(folder.layout());
        Map<Side, Stamp.Mismatch> outdated = resumption.outdated();

        Set<String> taken = recording.schedule().files();
        files = files.stream()
                .filter(file -> !taken.contains(InputFiles.name(input, file)))
                .toList();
        if (batching instanceof Batching.AsScheduled given) {
            batching = new Batching.AsScheduled(new Schedule(given.schedule().entries().stream()
                    .dropWhile(entry -> !taken.isEmpty() && taken.containsAll(entry.files()))
                    .toList()));
        }
        plan.exercise().admit(files, folder.layout().readTables(job));
        Recorder recorder = new Recorder(recording);
        try (Intake intake = intake(recorder, input)) {
            take(intake, files, batching, mayMerge, recorder);
            manifest = manifest.withFiles(intake.fingerprints(), intake.notes());
        }
        resumption.replay(outdated, () -> {
            earlierVerdictStands = false;
            folder.clearVerdict();
        });
        return finish(manifest, recorder, expected);
    }

    /** A simulated stream lies in the run folder, and has moved if that has. */
    private Path inputOf(Manifest earlier) {
        Path input = Path.of(earlier.input());
        Path simulated = folder.layout().simulated();
        return input.endsWith(Disk.name(simulated)) && Files.exists(simulated) ? simulated : input;
    }

    private Manifest manifest(Path input, Batching batching, boolean mayMerge) {
        return Manifest.of(job, sides.engines().sides(), input, plan.exercise().reading(), batching, mayMerge);
    }

    private Intake intake(Recorder recorder, Path input) {
        return new Intake(recorder, input, format, plan.mostRejected(), plan.idleBetweenBatches());
    }

    /** Writes the steps of a run that is not live, and refuses whatever can be refused before a side sees them. */
    private void take(Intake intake, List<Path> files, Batching batching, boolean mayMerge, Recorder recorder)
            throws IOException {
        if (plan.live() == null) {
            intake.take(files, batching, mayMerge);
            intake.finishRecording();
            if (plan.crashAt() != null) {
                RunInProgress.stepToCrashIn(recorder.draft(), plan.crashAt());
            }
        }
    }

    private Refusal withList(TooManyRejected refusal, Recorder recorder) throws IOException {
        if (recorder.schedule().rejected() == 0) {
            return refusal;
        }
        Path list = Files.exists(folder.layout().manifest())
                ? folder.shown().refused()
                : folder.shown().rejected();
        recorder.draft().writeRejected(list);
        return new Refusal(refusal.getMessage() + " They are listed in " + list, refusal);
    }

    private Report finish(Manifest manifest, Recorder recorder, List<Expected> expected) throws IOException {
        RunInProgress run = new RunInProgress(manifest, recorder, sides, plan.exercise(), expected, console);
        run.record();
        if (plan.live() != null) {
            try (Intake intake = intake(recorder, Path.of(manifest.input()))) {
                new LiveLoop(plan, plan.live(), run, intake, console).run();
                intake.finishRecording();
                run.record(intake);
            }
        }
        if (plan.crashAt() != null) {
            run.crashIn(plan.crashAt());
        }
        return run.finish();
    }
}
