package tidemark.scenario;

import java.io.IOException;
import java.nio.file.Path;
import tidemark.compare.RunInProgress;
import tidemark.files.Disk;
import tidemark.intake.Reading;
import tidemark.page.Page;
import tidemark.recording.Recorder;
import tidemark.report.Console;
import tidemark.report.DifferenceText;
import tidemark.report.Headline;
import tidemark.report.Report;
import tidemark.report.VerdictFiles;
import tidemark.run.Manifest;
import tidemark.run.RunFolder;
import tidemark.sides.Sides;
import tidemark.sides.Workload;
import tidemark.verdict.Status;

/** Runs scenarios, one after another, on sides that stay up. */
public record ScenarioRunner(Dialect dialect, Sides sides, Console console) {
    /** Runs a scenario in silence. The file is named as the origin of its events. */
    public Report run(Scenario scenario, Path file, RunFolder folder) throws IOException {
        folder.clear();
        sides.open(Workload.SHORT);
        sides.logTo(folder.layout());
        Recorder recorder = scenario.record(folder.layout(), Disk.name(file));
        RunInProgress run = new RunInProgress(
                Manifest.of(scenario.job(), sides.engines().sides(), file, Reading.USUAL, null, false),
                recorder,
                sides,
                dialect.exercise(scenario.job()),
                scenario.expected(),
                console.withoutProgress());
        run.record();
        return run.finish();
    }

    /** Runs a scenario, prints its trace and its verdict, and leaves a complete run folder. */
    public Status show(Scenario scenario, Path file, Path out) throws IOException {
        try (RunFolder folder = RunFolder.claim(out)) {
            Report report = run(scenario, file, folder);
            Page.write(report, scenario.title(), scenario.teaches());
            VerdictFiles.write(report);
            Headline headline = new Headline(report);
            console.result("== " + scenario.title());
            console.result(scenario.teaches().lines().toList());
            console.result(report.story().trace());
            console.result(headline.word() + "  " + headline.verdict());
            console.result(headline.aboutModel());
            console.result(new DifferenceText(report).lines(folder.shown()));
            console.result("");
            return report.verdict().status();
        }
    }
}
