package tidemark.compare;

import java.io.IOException;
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
        folder.clearVerdict();
        List<Expected> expected = plan.exercise().expected(folder);
        Path input = plan.input();
        if (input != null) {
            folder.requireApartFrom(input);
        }
        List<Path> files = input == null || plan.live() != null ? List.of() : InputFiles.require(input);
        sides.open(Workload.of(files));
        Layout draft = folder.draft();
        Map<String, Rows> tables = new HashMap<>(job.simulation().tables());
        tables.putAll(plan.exercise().tables());
        for (Map.Entry<String, Rows> table : tables.entrySet()) {
            table.getValue().write(draft.table(table.getKey()));
        }
        if (input == null && plan.live() == null) {
            new Simulator(draft.simulated()).writeCourseStream(job.simulation());
            files = InputFiles.list(draft.simulated());
        }
        plan.exercise().admit(files, tables);
        Batching batching = plan.batching() != null ? plan.batching() : Batching.standard(job, files, format);
        Manifest manifest = manifest(input == null ? folder.layout().simulated() : input, batching);
        Recorder recorder = new Recorder(Recording.open(draft, job));
        manifest = take(files, batching, recorder, manifest);
        folder.acceptDraft();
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
        Manifest manifest = manifest(input, batching).withInputFiles(earlier.inputFiles());
        Resumption resumption = new Resumption(recording, sides, console);
        resumption.check(earlier, manifest, plan.exercise().tables());
        List<Path> files = InputFiles.list(input);
        sides.open(Workload.of(files));
        sides.logTo(folder.layout());
        Map<Side, Stamp.Mismatch> outdated = resumption.outdated();

        Set<String> taken = recording.schedule().files();
        files = files.stream().filter(file -> !taken.contains(Disk.name(file))).toList();
        if (batching instanceof Batching.AsScheduled given) {
            batching = new Batching.AsScheduled(new Schedule(given.schedule().entries().stream()
                    .dropWhile(entry -> !taken.isEmpty() && taken.containsAll(entry.files()))
                    .toList()));
        }
        plan.exercise().admit(files, folder.layout().readTables(job));
        Recorder recorder = new Recorder(recording);
        manifest = take(files, batching, recorder, manifest);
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

    private Manifest manifest(Path input, Batching batching) {
        return Manifest.of(job, sides.engines().sides(), input, plan.exercise().pattern(), batching);
    }

    /** Writes the steps of a run that is not live, and refuses whatever can be refused before a side sees them. */
    private Manifest take(List<Path> files, Batching batching, Recorder recorder, Manifest manifest)
            throws IOException {
        if (plan.live() != null) {
            return manifest;
        }
        try (Intake intake = new Intake(recorder, format, plan.idleBetweenBatches())) {
            intake.take(files, batching);
            requireUsable(recorder, manifest);
            if (plan.crashAt() != null) {
                RunInProgress.stepToCrashIn(recorder.draft(), plan.crashAt());
            }
            int unread = files.size() - intake.fingerprints().size();
            if (unread > 0) {
                console.result(console.messages().get("input.unscheduled", unread));
            }
            return manifest.withInputFiles(intake.fingerprints());
        }
    }

    private void requireUsable(Recorder recorder, Manifest manifest) throws IOException {
        format.checkAllRead();
        recorder.finish();
        try {
            Intake.requireUsable(recorder.draft(), plan.mostRejected(), Path.of(manifest.input()));
        } catch (Refusal tooPoor) {
            if (earlierVerdictStands || recorder.schedule().rejected() == 0) {
                throw tooPoor;
            }
            Path list = Files.exists(folder.layout().manifest())
                    ? folder.shown().refused()
                    : folder.shown().rejected();
            recorder.draft().writeRejected(list);
            throw new Refusal(tooPoor.getMessage() + " All are in " + list, tooPoor);
        }
    }

    private Report finish(Manifest manifest, Recorder recorder, List<Expected> expected) throws IOException {
        RunInProgress run = new RunInProgress(manifest, recorder, sides, plan.exercise(), expected, console);
        run.record(Map.of());
        if (plan.live() != null) {
            try (Intake intake = new Intake(recorder, format, plan.idleBetweenBatches())) {
                new LiveLoop(plan, plan.live(), run, intake, console).run();
            }
            requireUsable(recorder, manifest);
            run.record(Map.of());
        }
        if (plan.crashAt() != null) {
            run.crashIn(plan.crashAt());
        }
        return run.finish();
    }
}
