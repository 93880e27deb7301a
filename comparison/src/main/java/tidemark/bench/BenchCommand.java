package tidemark.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tidemark.cli.Positive;
import tidemark.report.Console;
import tidemark.report.Messages;
import tidemark.sides.Installation;

@Command(
        name = "bench",
        description = "Measure the sides, the whole command and two baselines on equal work. It takes "
                + "about 16 minutes and 4 GB of disk.")
public final class BenchCommand implements Callable<Integer> {
    @Option(names = "--runs", paramLabel = "N", description = "Rounds. Each measures everything once.")
    int runs = 3;

    @Option(names = "--lines", paramLabel = "N", description = "Lines in each of the large stream's 30 files.")
    int lines = 400_000;

    @Option(
            names = "--input",
            paramLabel = "DIR",
            description = "The small stream, in the course's exact format. By default, the simulator's.")
    @Nullable
    Path input;

    @Option(names = "--out", paramLabel = "DIR", description = "Gets bench.json and bench.svg.")
    Path out = Path.of("out", "bench");

    @Spec
    CommandLine.Model.CommandSpec command;

    @Override
    public Integer call() throws IOException {
        Positive.require("--runs", runs);
        Positive.require("--lines", lines);
        Console console = new Console(
                command.commandLine().getOut(), command.commandLine().getErr(), new Messages(Messages.Language.EN));
        new Bench(Installation.current(), console, input, lines, runs, out).run();
        return 0;
    }
}
