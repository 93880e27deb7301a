package tidemark.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tidemark.cli.create.ProgramsYaml;
import tidemark.cli.options.ScheduleOptions;
import tidemark.definition.Choices;
import tidemark.definition.FolderInput;
import tidemark.definition.JobFolder;
import tidemark.errors.Refusal;
import tidemark.intake.Address;
import tidemark.intake.Batching;
import tidemark.intake.kafka.Access;
import tidemark.job.Clock;
import tidemark.job.Pairing;
import tidemark.job.StepFormat;
import tidemark.report.Console;
import tidemark.run.Comparison;
import tidemark.run.Plan;
import tidemark.run.job.ComparedJob;
import tidemark.sides.Sides;
import tidemark.storedrun.Outcome;
import tidemark.storedrun.RunFolder;

/** Runs a participant's own program by itself, for the model of a TP to judge. */
public record OneProgram(Path file, StepFormat tp, Path stream, Clock clock, ScheduleOptions schedule) {
    /**
     * Each of its outputs, in a folder of its own. The TP gives the size of a batch, unless the user has.
     *
     * @param tables each with the names that it goes by
     */
    public List<Outcome> run(Map<Path, List<String>> tables, Path out, Sides sides, Console console)
            throws IOException {
        Batching asked = schedule.batching();
        Batching batching =
                asked != null || !Files.isDirectory(stream) ? asked : new Batching.ByFiles(tp.filesPerBatch());
        JobFolder read = JobFolder.of(
                out,
                new ProgramsYaml(out, List.of(file), Map.of("stream", new Address.OnDisk(stream))).textWith(tables),
                Choices.NONE);
        ComparedJob program = ComparedJob.of(read).with(Map.of("clock", clock.toString()));
        if (!program.job().source(program.job().sides().get(0)).parsesRecords()) {
            throw new Refusal(
                    file
                            + " is a query, which reads no file by itself. Give a whole program, or a Flink script that declares its tables.");
        }
        List<Outcome> outcomes = new ArrayList<>();
        try (RunFolder folder = RunFolder.claim(out)) {
            List<ComparedJob> outputs = program.outputs(sides, program.job().sides(), folder);
            List<String> names = outputs.stream()
                    .map(output -> output.job().pairing().map(Pairing::name).orElse("query"))
                    .toList();
            folder.adoptOutputs(
                    names, read.inputs().stream().map(FolderInput::address).toList());
            for (ComparedJob output : outputs) {
                Plan plan = new Plan(
                        output,
                        null,
                        Access.USUAL,
                        batching,
                        schedule.idleBetweenBatches,
                        schedule.mostRejected,
                        false,
                        null,
                        null);
                try (RunFolder run = RunFolder.claim(
                        folder.shown().ofOutput(names.get(outcomes.size())).root())) {
                    outcomes.add(new Comparison(plan, run, sides, console).run().outcome());
                    // A side by itself has no verdict: the model gives that.
                    run.clearVerdict();
                }
            }
        }
        return outcomes;
    }
}
