package tidemark.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import tidemark.cli.options.EngineOptions;
import tidemark.cli.options.OutputOptions;
import tidemark.errors.Refusal;
import tidemark.io.Json;
import tidemark.job.Side;
import tidemark.notation.Names;
import tidemark.report.Console;
import tidemark.run.job.ComparedJob;
import tidemark.run.job.Jobs;
import tidemark.runfolder.Layout;
import tidemark.scenario.ScenarioRunner;
import tidemark.scenario.hunt.Shrink;
import tidemark.storedrun.FinishedRun;
import tidemark.storedrun.Manifest;
import tidemark.storedrun.RunFolder;

@Command(
        name = "shrink",
        description = "Cut the input of a run that differs or dies down to the few records that show it.")
public final class ShrinkCommand implements Callable<Integer> {
    private final Jobs jobs;

    @Parameters(
            paramLabel = "RUN",
            description = "The run folder.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    Path folder = Path.of("");

    @Mixin
    EngineOptions engines;

    @Mixin
    OutputOptions output;

    public ShrinkCommand(Jobs jobs) {
        this.jobs = jobs;
    }

    @Override
    public Integer call() throws IOException {
        Layout layout = FinishedRun.worstOutput(new Layout(folder));
        Manifest manifest = Manifest.read(layout);
        try (RunFolder run = RunFolder.claim(layout.root())) {
            JsonNode summary = Files.exists(layout.summary()) ? Json.read(layout.summary(), JsonNode.class) : null;
            if (summary == null || (summary.has("cause") && !summary.has("failedSide")) || manifest.format() < 2) {
                throw new Refusal("The last run in " + folder + " left no rows to shrink from. Compare again first.");
            }
            ComparedJob job = jobs.ofRun(manifest);
            if (!job.isBrought() && job.exercise().scenarios().isEmpty()) {
                String name = job.job().name();
                throw new Refusal("The " + name + " job has no scenarios. tidemark new DIR --from " + name
                        + " gives it as a job folder, which has.");
            }
            Console console = output.console();
            return engines.run(console, manifest.versions(), sides -> {
                List<Side> ran = sides.engines().sides(job.job()).stream()
                        .filter(side -> manifest.sides().contains(side.name()))
                        .toList();
                if (ran.isEmpty()) {
                    throw new Refusal("None of these sides ran in " + folder + ". Its sides were: "
                            + String.join(", ", manifest.sides()) + ".");
                }
                Side died = summary.has("failedSide")
                        ? Names.parse(
                                "side",
                                ran,
                                Side::name,
                                summary.get("failedSide").asText())
                        : null;
                return new Shrink(job, new ScenarioRunner(sides, ran, console), run, manifest, died).run();
            });
        }
    }
}
