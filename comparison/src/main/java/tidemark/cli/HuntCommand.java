package tidemark.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tidemark.cli.options.EngineOptions;
import tidemark.cli.options.InputOption;
import tidemark.cli.options.KafkaOptions;
import tidemark.cli.options.OutputOptions;
import tidemark.cli.options.Positive;
import tidemark.definition.Choices;
import tidemark.definition.JobFolder;
import tidemark.errors.Refusal;
import tidemark.intake.files.Reading;
import tidemark.intake.kafka.Access;
import tidemark.job.Clock;
import tidemark.job.Idleness;
import tidemark.job.OutputSettings;
import tidemark.report.Console;
import tidemark.run.job.ComparedJob;
import tidemark.run.job.Jobs;
import tidemark.scenario.ScenarioRunner;
import tidemark.scenario.hunt.Hunt;
import tidemark.scenario.hunt.Schedules;

@Command(name = "hunt", description = "Run random schedules on the real engines, and shrink the first disagreement.")
public final class HuntCommand implements Callable<Integer> {
    /** A schedule has some twenty events, so that more would all be silent. */
    private static final int MOST_PARTITIONS = 26;

    private static final int USUAL_RUNS = 50;

    private final Jobs jobs;

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "A job folder. By default, the logs job.")
    @Nullable
    Path folder;

    @Option(
            names = "--input",
            paramLabel = "NAME=PATH",
            description = "Take the values from here, in place of the folder's own input.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    List<String> inputs = new ArrayList<>();

    @Option(
            names = "--runs",
            paramLabel = "N",
            description = "How many schedules to try. By default 50, or up to 260 where several can share a run.")
    @Nullable
    Integer runs;

    @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same schedules.")
    long seed = 1;

    @Option(
            names = "--clock",
            paramLabel = "CLOCK",
            description = "On native, the hunt finds an input on which Spark and Flink differ.")
    Clock clock = Clock.SHARED;

    @Option(
            names = "--partitions",
            paramLabel = "N",
            description =
                    "Split every schedule's streams. By default half of those of logs have 2 or 3, and a folder's what job.yaml says.")
    @Nullable
    Integer partitions;

    @Option(
            names = "--idleness",
            paramLabel = "STEPS",
            description = "For every schedule. By default it varies for logs, and is what job.yaml says for a folder.")
    @Nullable
    Idleness idleness;

    @Option(
            names = "--unexplained",
            description = "For logs on the native clock: go on past each difference that is traced to its lines.")
    boolean unexplained;

    @Option(names = "--out", paramLabel = "DIR", description = "Gets the scenario file and run folder of a find.")
    Path out = Path.of("out", "hunt");

    @Option(
            names = "--output",
            paramLabel = "NAME",
            description = "Of a job's outputs, hunt this one alone. By default, each in turn.")
    @Nullable
    String outputName;

    @Mixin
    KafkaOptions.ForReading kafka;

    @Mixin
    EngineOptions engines;

    @Mixin
    OutputOptions output;

    public HuntCommand(Jobs jobs) {
        this.jobs = jobs;
    }

    @Override
    public Integer call() throws IOException {
        if (runs != null) {
            Positive.require("--runs", runs);
        }
        if (partitions != null && (partitions < 1 || partitions > MOST_PARTITIONS)) {
            throw new Refusal("--partitions must be from 1 to " + MOST_PARTITIONS + ", not " + partitions + ".");
        }
        output.refuse(
                folder == null ? List.of("--input", "--output", "--kafka-config", "--since") : List.of(),
                "needs a job folder: name one after hunt.");
        output.refuse(
                folder == null && clock == Clock.NATIVE ? List.of() : List.of("--unexplained"),
                "needs --clock native, and the logs job, whose model explains.");
        Access access = kafka.access();
        ComparedJob job = folder == null
                ? ComparedJob.of(jobs.usual())
                : ComparedJob.of(JobFolder.read(
                        folder, new Choices(InputOption.paths(inputs, access), Reading.USUAL, Map.of(), access)));
        Console console = output.console();
        Schedules schedules =
                new Schedules(job, seed, clock, partitions, output.typed(Idleness.SETTING, OutputSettings.SETTING));
        return engines.run(
                console,
                sides -> new Hunt(new ScenarioRunner(job.job(), sides, console), out, unexplained)
                        .run(schedules, runs != null ? runs : schedules.inRuns(USUAL_RUNS)));
    }
}
