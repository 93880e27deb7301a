package tidemark.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tidemark.cli.options.Positive;
import tidemark.definition.Choices;
import tidemark.definition.JobFolder;
import tidemark.errors.Refusal;
import tidemark.installation.Installation;
import tidemark.intake.files.InputFiles;
import tidemark.io.Disk;
import tidemark.report.Console;
import tidemark.report.Messages;
import tidemark.verdict.Status;

@Command(
        name = "bench",
        description =
                "Time a job folder on each engine. With no folder, measure TP 10 against two baselines, which takes about an hour and 7 GB of disk.")
public final class BenchCommand implements Callable<Integer> {

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "A job folder of your own.")
    @Nullable
    Path job;

    @Option(names = "--runs", paramLabel = "N", description = "Rounds. Each measures everything once.")
    int runs = 3;

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "PART",
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description = "For TP 10, some of: ${COMPLETION-CANDIDATES}.")
    List<Part> only = new ArrayList<>();

    @Option(
            names = "--lines",
            paramLabel = "N",
            description =
                    "For TP 10: lines in each of the large stream's 30 files. The other long trials grow with it.")
    int lines = 400_000;

    @Option(
            names = "--input",
            paramLabel = "DIR",
            description = "For TP 10: the small stream, in the course's exact format. By default, the simulator's.")
    @Nullable
    Path input;

    @Option(
            names = "--access-log",
            paramLabel = "FILE",
            description = "For TP 10: a log with many paths, to cut into sliding windows. By default, a simulated one.")
    @Nullable
    Path accessLog;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Gets bench.json and bench.svg. Its folder tidemark-scratch is emptied and used meanwhile.")
    Path out = Path.of("out", "bench");

    @Spec
    CommandLine.Model.CommandSpec command;

    @Override
    public Integer call() throws IOException {
        Positive.require("--runs", runs);
        Positive.require("--lines", lines);
        for (String option :
                job == null ? List.<String>of() : List.of("--only", "--lines", "--input", "--access-log")) {
            if (command.commandLine().getParseResult().hasMatchedOption(option)) {
                throw new Refusal(
                        option + " applies to TP 10 only. A job folder is timed on the inputs of its job.yaml.");
            }
        }
        if (accessLog != null) {
            InputFiles.require(accessLog);
        }
        JobFolder folder = job == null ? null : JobFolder.read(job, Choices.NONE);
        Console console = new Console(
                command.commandLine().getOut(), command.commandLine().getErr(), new Messages(Messages.Language.EN));
        Files.createDirectories(out);
        // It stays after a failure, as evidence, until the next benchmark.
        Path scratch = out.resolve("tidemark-scratch").toAbsolutePath();
        Disk.delete(scratch);
        Files.createDirectories(scratch);
        // Unlike the sides, the baselines would not notice that this process has gone.
        Runtime.getRuntime()
                .addShutdownHook(
                        new Thread(() -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroy)));
        BenchRunner runner = new BenchRunner(Installation.current(), console, new Figures(), scratch);
        Status status = Status.AGREE;
        if (folder != null) {
            status = new FolderBench(runner, folder).run(runs);
        } else {
            new LogsBench(runner, input, accessLog, lines)
                    .run(only.isEmpty() ? EnumSet.allOf(Part.class) : EnumSet.copyOf(only), runs);
        }
        new BenchReport(runner.figures(), runs).write(out, console);
        Disk.delete(scratch);
        return status.exitCode();
    }
}
