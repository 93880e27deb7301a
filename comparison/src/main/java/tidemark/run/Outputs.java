package tidemark.run;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.intake.Address;
import tidemark.intake.InputSpec;
import tidemark.intake.files.InputFiles;
import tidemark.io.Disk;
import tidemark.report.Console;
import tidemark.report.Headline;
import tidemark.report.Report;
import tidemark.report.files.OutputsReport;
import tidemark.report.files.OutputsReport.OutputVerdict;
import tidemark.report.page.IndexPage;
import tidemark.report.terminal.Screen;
import tidemark.run.job.ComparedJob;
import tidemark.runfolder.Layout;
import tidemark.sides.JobFailure;
import tidemark.sides.Sides;
import tidemark.storedrun.RunFolder;
import tidemark.verdict.Status;

/** Compares each output of a job. One has the run folder to itself, and several have a folder each in it. */
public record Outputs(Plan plan, RunFolder folder, Sides sides, Console console) {
    /** The sides may be let go after the last run of a command. */
    public Status compare(boolean isLastJob) throws IOException {
        List<ComparedJob> outputs = find();
        if (!plan.resume()) {
            plan.compared().saveIn(folder);
        }
        Status status = outputs.size() == 1
                ? compare(outputs.get(0), folder, isLastJob).verdict().status()
                : inTurn(outputs);
        plan.compared().saveIn(folder);
        return status;
    }

    private List<ComparedJob> find() throws IOException {
        try {
            List<ComparedJob> outputs =
                    plan.compared().outputs(sides, sides.engines().sides(plan.job()), folder);
            String once = outputs.size() == 1 ? null : readOnce();
            if (once != null) {
                throw new Refusal("The job has several outputs, and " + once + " is for one. Name it with --output: "
                        + String.join(", ", names(outputs)) + ".");
            }
            requireSameAsEarlier(outputs);
            return outputs;
        } catch (IOException | RuntimeException failure) {
            if (!plan.resume() && plan.live() == null) {
                new FailedRun(plan.job().name(), failure, console.messages()).withdraw(folder);
            }
            throw failure;
        }
    }

    /** A run of one output and a run of several lie in different places, and each would replace the other. */
    private void requireSameAsEarlier(List<ComparedJob> outputs) {
        boolean single = Files.exists(folder.layout().manifest());
        Set<String> earlier = folder.outputs().stream()
                .filter(run -> Files.exists(new Layout(run).manifest()))
                .map(Disk::name)
                .collect(Collectors.toCollection(TreeSet::new));
        if (plan.resume()
                && (outputs.size() == 1
                        ? !single && !earlier.isEmpty()
                        : single || !names(outputs).containsAll(earlier))) {
            throw new Refusal("Cannot resume: the run had "
                    + (single ? "one output" : "the outputs " + String.join(", ", earlier))
                    + ", and this one has others. Nothing was changed. To start afresh, run without --resume.");
        }
    }

    private List<Address> inputs() {
        return plan.specs(new Address.OnDisk(folder.layout().simulated())).stream()
                .map(InputSpec::address)
                .toList();
    }

    /** What cannot serve one output after another. */
    private @Nullable String readOnce() {
        if (plan.live() != null || plan.compared().expectedTable() != null) {
            return plan.live() != null ? "--live" : "--expect";
        }
        return inputs().stream().flatMap(input -> input.onDisk().stream()).anyMatch(InputFiles::isPipe)
                ? "a pipe"
                : null;
    }

    private Report compare(ComparedJob output, RunFolder run, boolean isLast) throws IOException {
        if (isLast) {
            sides.expectLastRun();
        }
        try {
            Report report = new Comparison(plan.of(output), run, sides, console).run();
            console.result(new Screen(report).lines(run.shown()));
            return report;
        } catch (JobFailure died) {
            throw died.wasRunning() && output.isBrought()
                    ? died.with(". To find the few records that it takes: tidemark shrink "
                            + Console.word(run.shown().root()))
                    : died;
        }
    }

    /** A job that dies on one output keeps no other from being compared. */
    private Status inTurn(List<ComparedJob> outputs) throws IOException {
        sides.stayWarm();
        List<String> names = names(outputs);
        folder.adoptOutputs(names, inputs());
        List<OutputVerdict> verdicts = new ArrayList<>();
        try {
            for (ComparedJob output : outputs) {
                verdicts.add(verdict(output, names.get(verdicts.size())));
                console.result("");
            }
        } catch (IOException | RuntimeException failure) {
            FailedRun failed = new FailedRun(plan.job().name(), failure, console.messages());
            failed.write(folder);
            names.stream()
                    .skip(plan.resume() ? names.size() : verdicts.size())
                    .forEach(name ->
                            failed.withdraw(folder.layout().ofOutput(name).root()));
            throw failure;
        }
        OutputsReport all = new OutputsReport(plan.job().name(), verdicts, console.messages());
        all.write(folder.layout());
        new IndexPage(folder.layout().root(), console.messages()).writeOutputs(all);
        console.result(all.lines(folder.shown()));
        return all.status();
    }

    private OutputVerdict verdict(ComparedJob output, String name) throws IOException {
        console.result("== " + name);
        try (RunFolder run = RunFolder.claim(folder.shown().ofOutput(name).root())) {
            Report report = compare(output, run, false);
            return new OutputVerdict(name, report.verdict().status(), new Headline(report).verdict());
        } catch (JobFailure died) {
            console.note("tidemark: " + died.getMessage());
            return new OutputVerdict(name, Status.UNKNOWN, died.getMessage());
        }
    }

    private static List<String> names(List<ComparedJob> outputs) {
        return outputs.stream()
                .map(output -> output.job().pairing().orElseThrow().name())
                .toList();
    }
}
