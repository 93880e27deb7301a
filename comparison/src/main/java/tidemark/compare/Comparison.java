package tidemark.compare;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tidemark.format.Disk;
import tidemark.format.ZoneTable;
import tidemark.intake.Batching;
import tidemark.intake.Format;
import tidemark.intake.InputFiles;
import tidemark.intake.Intake;
import tidemark.intake.ZoneFile;
import tidemark.job.Job;
import tidemark.job.Refusal;
import tidemark.recording.Recorder;
import tidemark.recording.Recording;
import tidemark.recording.Schedule;
import tidemark.report.Console;
import tidemark.run.Manifest;
import tidemark.run.Outcome;
import tidemark.run.RunFolder;
import tidemark.schedule.Step;
import tidemark.side.Order;
import tidemark.side.Task;
import tidemark.sides.Sides;
import tidemark.sides.Workload;
import tidemark.simulator.FileStream;
import tidemark.simulator.Simulator;
import tidemark.simulator.TripStream;
import tidemark.verdict.Expectation;

/** One job, from the user's files to a judged run. */
public final class Comparison {
    private final Plan plan;
    private final RunFolder folder;
    private final Sides sides;
    private final Console console;
    private boolean earlierRunUntouched;

    public Comparison(Plan plan, RunFolder folder, Sides sides, Console console) {
        this.plan = plan;
        this.folder = folder;
        this.sides = sides;
        this.console = console;
    }

    /** Whether a failure came before a resumed run had changed anything, so that its verdict still stands. */
    public boolean leftEarlierRunUntouched() {
        return earlierRunUntouched;
    }

    public Outcome run() throws IOException {
        earlierRunUntouched = plan.resume() && Files.exists(folder.path().resolve(Manifest.NAME));
        if (plan.expectedAlerts() != null) {
            // A side's own alerts.csv would be replaced by this run's, and the next run would always agree with it.
            folder.requireApartFrom(plan.expectedAlerts());
        }
        Format format = Format.of(plan.settings().job(), plan.pattern());
        Expectation expectation = plan.expectation();
        if (plan.resume() && !earlierRunUntouched) {
            console.note("No run to resume in " + folder.shown() + ": starting from the beginning.");
        }
        Manifest manifest = earlierRunUntouched ? resume(Manifest.read(folder.path())) : begin(format);
        Recording recording = Recording.open(folder.path(), plan.settings().job());
        Recorder recorder = new Recorder(recording);
        RunInProgress run = new RunInProgress(manifest, recorder, sides, expectation, console);
        Step fatal;
        try (Intake intake = new Intake(recorder, format, plan.idleBetweenBatches())) {
            if (plan.live() != null) {
                earlierRunUntouched = false;
                folder.clearVerdict();
                new LiveLoop(plan, plan.live(), run, intake, console).run();
            } else {
                take(intake, manifest, recording.schedule().files());
            }
            format.checkAllRead();
            recorder.finish();
            fatal = plan.crashAt() == null ? null : run.stepToCrashIn(plan.crashAt());
            if (earlierRunUntouched) {
                Intake.requireUsable(recorder.draft(), plan.mostRejected(), manifest.input());
                earlierRunUntouched = false;
                folder.clearVerdict();
            }
            Intake.requireUsable(run.record(intake.fingerprints()), plan.mostRejected(), manifest.input());
        }
        if (fatal != null) {
            run.crashIn(fatal);
        }
        return run.finish();
    }

    private Manifest begin(Format format) throws IOException {
        Path input = plan.input();
        if (input != null) {
            folder.requireApartFrom(input);
        }
        List<Path> files = input == null || plan.live() != null ? List.of() : InputFiles.require(input);
        ZoneTable zones = zones(files);
        if (plan.batching() instanceof Batching.AsScheduled given) {
            // The schedule may be the one in this folder, and a live run's cannot be made again.
            FileStream simulated = Simulator.courseStream(plan.settings().job());
            given.requireFilesAmong(
                    input == null
                            ? IntStream.range(0, Simulator.COURSE_FILES)
                                    .mapToObj(simulated::fileName)
                                    .toList()
                            : files.stream().map(Disk::name).toList());
        }
        folder.clear();
        sides.open(folder.path(), Workload.of(files));
        if (input == null) {
            input = folder.path().resolve(RunFolder.SIMULATED);
            if (plan.live() == null) {
                Simulator.writeCourseStream(plan.settings().job(), input);
            }
        }
        if (zones != null) {
            zones.write(folder.path().resolve(Task.ZONES));
        }
        Batching batching = plan.batching() != null
                ? plan.batching()
                : Batching.standard(plan.settings().job(), files, format);
        return manifest(input, batching);
    }

    private Manifest resume(Manifest earlier) throws IOException {
        Batching batching = plan.batching() != null ? plan.batching() : earlier.batching();
        if (batching == null || (plan.live() != null && batching instanceof Batching.ByLines)) {
            batching = new Batching.ByFiles(plan.settings().job().filesPerBatch());
        }
        Manifest now = manifest(Objects.requireNonNullElse(plan.input(), earlier.input()), batching);
        List<Path> files = InputFiles.list(now.input());
        ZoneTable zones =
                plan.zones() == null || earlier.settings().job() != Job.TRIPS ? null : ZoneFile.read(plan.zones());
        Resumption.check(
                earlier, now, Recording.open(folder.path(), earlier.settings().job()), zones);
        sides.open(folder.path(), Workload.of(files));
        sides.ask(Order.Verb.CHECK, folder.path(), plan.settings(), Sides.Listener.NONE);
        return now.withInputFiles(earlier.inputFiles());
    }

    private Manifest manifest(Path input, Batching batching) {
        return new Manifest(
                folder.path(),
                plan.settings(),
                sides.engines().sides(),
                input.toAbsolutePath().normalize(),
                plan.pattern(),
                batching,
                Map.of(),
                Map.of());
    }

    private @Nullable ZoneTable zones(List<Path> files) throws IOException {
        if (plan.settings().job() == Job.LOGS) {
            return null;
        }
        if (plan.zones() != null) {
            return ZoneFile.read(plan.zones());
        }
        requireSimulatedTrips(files);
        return TripStream.zones();
    }

    static void requireSimulatedTrips(List<Path> files) throws IOException {
        for (Path file : files) {
            if (!Simulator.isSimulatedTrips(file)) {
                throw new Refusal(
                        file + " is not from Tidemark's simulator, so give its zone table with --zones: tables "
                                + "differ, and a wrong one gives wrong boroughs.");
            }
        }
    }

    /** Recorded steps are never regrouped. Files that have come since are added after them. */
    private void take(Intake intake, Manifest manifest, Set<String> taken) throws IOException {
        List<Path> files = InputFiles.list(manifest.input()).stream()
                .filter(file -> !taken.contains(Disk.name(file)))
                .toList();
        Batching batching = requireNonNull(manifest.batching());
        if (batching instanceof Batching.AsScheduled given && !taken.isEmpty()) {
            batching = new Batching.AsScheduled(new Schedule(given.schedule().entries().stream()
                    .dropWhile(entry -> taken.containsAll(entry.files()))
                    .toList()));
        }
        requireFittingZones(plan, folder.path(), files);
        intake.take(files, batching);
        int unread = files.size() - intake.fingerprints().size();
        if (unread > 0) {
            console.result(console.messages().get("input.unscheduled", unread));
        }
    }

    /** Our own zone table fits only our own trips, also those that come after the run began. */
    static void requireFittingZones(Plan plan, Path runFolder, List<Path> files) throws IOException {
        if (plan.settings().job() == Job.TRIPS
                && plan.zones() == null
                && ZoneTable.read(runFolder.resolve(Task.ZONES)).equals(TripStream.zones())) {
            requireSimulatedTrips(files);
        }
    }
}
