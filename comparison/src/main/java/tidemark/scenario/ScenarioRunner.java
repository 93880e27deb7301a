package tidemark.scenario;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import tidemark.compare.RunInProgress;
import tidemark.format.Disk;
import tidemark.format.LogFormat;
import tidemark.job.Job;
import tidemark.page.Page;
import tidemark.recording.Recorder;
import tidemark.recording.Recording;
import tidemark.report.Console;
import tidemark.report.VerdictFiles;
import tidemark.run.Manifest;
import tidemark.run.Outcome;
import tidemark.run.RunFolder;
import tidemark.sides.Sides;
import tidemark.sides.Workload;
import tidemark.verdict.Status;

/** Runs scenarios, one after another, on sides that stay up. */
public record ScenarioRunner(Sides sides, Console console) {
    /** Runs a scenario in silence. The file is named as the origin of its events. */
    public Outcome run(Scenario scenario, Path file, RunFolder folder) throws IOException {
        folder.clear();
        sides.open(folder.path(), Workload.SHORT);
        Recorder recorder = new Recorder(Recording.open(folder.path(), Job.LOGS));
        for (Scenario.Stage step : scenario.steps()) {
            if (step.idle()) {
                recorder.idle();
                continue;
            }
            try (Recorder.Batch batch = recorder.batch()) {
                batch.from(Disk.name(file));
                for (Scenario.Event event : step.events()) {
                    batch.accept(event.line(), LogFormat.write(event.request()));
                }
            }
        }
        recorder.finish();
        Manifest manifest = new Manifest(
                folder.path(),
                scenario.settings(),
                sides.engines().sides(),
                file.toAbsolutePath(),
                null,
                null,
                Map.of(),
                Map.of());
        RunInProgress run =
                new RunInProgress(manifest, recorder, sides, scenario.expectation(), console.withoutProgress());
        run.record(Map.of());
        return run.finish();
    }

    /** Runs a scenario, prints its trace and its verdict, and leaves a complete run folder. */
    public Status show(Scenario scenario, Path file, Path out) throws IOException {
        try (RunFolder folder = RunFolder.claim(out)) {
            Outcome outcome = run(scenario, file, folder);
            Page.write(outcome, console.messages(), scenario.title(), scenario.teaches());
            VerdictFiles.write(outcome, console.messages());
            console.result(new StepTrace(scenario, outcome, console.messages()).lines(out));
            return outcome.verdict().status();
        }
    }
}
