package tidemark.scenario;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tidemark.errors.Refusal;
import tidemark.explain.CauseFinder;
import tidemark.intake.Address;
import tidemark.intake.files.Reading;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.report.Console;
import tidemark.report.DifferenceText;
import tidemark.report.Headline;
import tidemark.report.Report;
import tidemark.report.SideNotesText;
import tidemark.report.files.VerdictFiles;
import tidemark.report.page.Page;
import tidemark.rows.Rows;
import tidemark.run.RunInProgress;
import tidemark.run.job.ComparedJob;
import tidemark.sides.Sides;
import tidemark.sides.Workload;
import tidemark.storedrun.Manifest;
import tidemark.storedrun.Outcome;
import tidemark.storedrun.RunFolder;

/** Runs scenarios, one after another, on sides that stay up. */
public record ScenarioRunner(Sides sides, List<Side> chosen, Console console) {
    public ScenarioRunner(Job job, Sides sides, Console console) {
        this(sides, sides.engines().sides(job), console);
    }

    public ScenarioRunner on(List<Side> others) {
        return new ScenarioRunner(sides, others, console);
    }

    /** The job once for each of its outputs. */
    public List<ComparedJob> outputs(ComparedJob job, RunFolder folder) throws IOException {
        return job.outputs(sides, chosen, folder);
    }

    /** The job for the output that it names, or for its only one. */
    public ComparedJob output(ComparedJob job, RunFolder folder) throws IOException {
        List<ComparedJob> outputs = outputs(job, folder);
        if (outputs.size() > 1) {
            throw new Refusal("The job has several outputs, so a scenario names one with 'output': "
                    + outputs.stream()
                            .map(each -> each.job().pairing().orElseThrow().name())
                            .collect(Collectors.joining(", "))
                    + ".");
        }
        return outputs.get(0);
    }

    /** Runs a scenario in silence. */
    public Report run(Scenario given, Path file, RunFolder folder) throws IOException {
        Scenario scenario = given.of(output(given.compared(), folder));
        List<Side> writers = chosen.stream().filter(scenario.job()::isWrittenBy).toList();
        ComparedJob compared = scenario.compared();
        Map<String, Rows> tables = compared.tables();
        folder.adopt(scenario.job());
        folder.clear();
        sides.open(writers, Workload.TINY);
        sides.logTo(folder.layout());
        for (Map.Entry<String, Rows> table : tables.entrySet()) {
            table.getValue().write(folder.layout().table(table.getKey()));
        }
        RunInProgress run = new RunInProgress(
                Manifest.of(
                        scenario.job(),
                        writers,
                        sides.engines(),
                        new Address.OnDisk(file),
                        compared.brought(),
                        Reading.USUAL,
                        null,
                        false,
                        false),
                scenario.record(folder.layout()),
                sides,
                compared,
                scenario.terms(),
                console.withoutProgress());
        run.record();
        try {
            return run.finish();
        } catch (Refusal failure) {
            sides.abandon();
            throw failure;
        }
    }

    /** Runs a scenario, prints its trace and its verdict, and leaves a complete run folder. */
    public Outcome show(Scenario scenario, Path file, Path out) throws IOException {
        try (RunFolder folder = RunFolder.claim(out)) {
            Report ran = run(scenario, file, folder);
            Report report = ran.investigated(new CauseFinder(
                    sides, ran.outcome().recording(), folder.layout().draft()));
            new Page(folder.layout()).write(report, scenario.title(), scenario.teaches());
            VerdictFiles.write(report);
            Headline headline = new Headline(report);
            console.result("== " + scenario.title());

            console.result(report.jobReport().trace());
            console.result(headline.word() + "  " + headline.verdict());
            console.result(new SideNotesText(report).caveats());
            console.result(headline.aboutModel());
            console.result(new DifferenceText(report).lines(folder.shown()));
            console.result(report.causes().lines());
            if (scenario.terms().differs()
                    && report.outcome().passes() != report.verdict().agrees()) {
                console.result(console.messages()
                        .get(report.outcome().passes() ? "scenario.differsAsExpected" : "scenario.shouldDiffer"));
            }
            scenario.teaches()
                    .lines()
                    .forEach(line -> console.result(console.messages().get("scenario.answer", line)));
            console.result("");
            return report.outcome();
        }
    }
}
