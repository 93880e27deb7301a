package tidemark.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tidemark.hunt.Hunt;
import tidemark.job.Clock;
import tidemark.report.Console;
import tidemark.scenario.Dialect;
import tidemark.scenario.ScenarioRunner;

@Command(name = "hunt", description = "Run random schedules on the real engines, and shrink the first disagreement.")
public final class HuntCommand implements Callable<Integer> {
    private final Dialect dialect;

    @Option(names = "--runs", paramLabel = "N", description = "How many schedules to try.")
    int runs = 50;

    @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same schedules.")
    long seed = 1;

    @Option(
            names = "--clock",
            paramLabel = "CLOCK",
            description = "On native, the hunt finds an input on which Spark and Flink differ.")
    Clock clock = Clock.SHARED;

    @Option(names = "--out", paramLabel = "DIR", description = "Gets the scenario file and run folder of a find.")
    Path out = Path.of("out", "hunt");

    @Mixin
    EngineOptions engines;

    @Mixin
    OutputOptions output;

    public HuntCommand(Dialect dialect) {
        this.dialect = dialect;
    }

    @Override
    public Integer call() throws IOException {
        Positive.require("--runs", runs);
        Console console = output.console();
        return engines.run(
                console,
                sides -> new Hunt(new ScenarioRunner(dialect, sides, console), console, out).run(seed, runs, clock));
    }
}
