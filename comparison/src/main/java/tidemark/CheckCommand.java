package tidemark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tidemark.cli.OneProgram;
import tidemark.cli.options.EngineOptions;
import tidemark.cli.options.OutputOptions;
import tidemark.cli.options.ReadingOptions;
import tidemark.cli.options.ScheduleOptions;
import tidemark.course.logs.LogsExercise;
import tidemark.course.logs.check.Check;
import tidemark.course.logs.check.FindingText;
import tidemark.course.logs.check.ProgramCheck;
import tidemark.course.logs.cli.LogOptions;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.trips.TripsCheck;
import tidemark.errors.Refusal;
import tidemark.intake.logs.LogFiles;
import tidemark.io.Disk;
import tidemark.report.Console;
import tidemark.run.job.ComparedJob;
import tidemark.run.job.Exercise;
import tidemark.sides.Sides;
import tidemark.simulator.Simulator;
import tidemark.verdict.Status;

@Command(
        name = "check",
        description = "Check your own TP against the model: its program, or for TP 10 the output that it wrote.")
final class CheckCommand implements Callable<Integer> {
    @Parameters(paramLabel = "logs|trips", showDefaultValue = CommandLine.Help.Visibility.NEVER)
    Exercise job = new LogsExercise(LogsSettings.COURSE);

    @Option(
            names = "--program",
            paramLabel = "FILE",
            description = "Your job, to be run as it is: .py, .ipynb, .java, .jar or .sql.")
    @Nullable
    Path program;

    @Option(
            names = "--results",
            paramLabel = "PATH",
            description = "Or the output of your TP 10: Parquet or CSV, a file or a folder. No engine starts.")
    @Nullable
    Path results;

    @Option(
            names = "--input",
            paramLabel = "PATH",
            description = "The stream that your job reads. With --program, by default a simulated one.")
    @Nullable
    Path input;

    @Option(
            names = "--checkpoint",
            paramLabel = "DIR",
            description = "With --results: your Spark job's checkpoint, which tells its real batches.")
    @Nullable
    Path checkpoint;

    @Option(
            names = "--zones",
            paramLabel = "PATH",
            description = "For trips that are not from the simulator: their zone table.")
    @Nullable
    Path zones;

    @Option(names = "--out", paramLabel = "DIR", description = "With --program: gets its tables and its log.")
    Path out = Path.of("out", "check");

    @Mixin
    LogOptions logs;

    @Mixin
    ReadingOptions reading;

    @Mixin
    ScheduleOptions schedule;

    @Mixin
    EngineOptions engines;

    @Mixin
    OutputOptions output;

    @Override
    public Integer call() throws IOException {
        if ((program == null) == (results == null)) {
            throw new Refusal("Give either your job with --program, or its output with --results.");
        }
        output.refuse(
                job instanceof LogsExercise
                        ? List.of("--zones")
                        : List.of("--results", "--window", "--watermark", "--mode", "--threshold", "--min-requests"),
                job instanceof LogsExercise
                        ? "applies to trips only."
                        : "applies to the logs job only. For trips, give your job with --program.");
        output.refuse(
                program == null ? List.of() : List.of("--checkpoint", "--schedule", "--idleness"), "needs --results.");
        Console console = output.console();
        if (results != null) {
            return ofResults(results, console).exitCode();
        }
        Path scratch = Files.createTempDirectory("tidemark-check");
        try {
            return engines.run(console, sides -> ofProgram(requireNonNull(program), scratch, sides, console));
        } finally {
            Disk.delete(scratch);
        }
    }

    private Status ofResults(Path written, Console console) throws IOException {
        if (input == null) {
            throw new Refusal("--results needs --input: the logs that your job read.");
        }
        Check.Result result = new Check(
                        logs.settings(),
                        written,
                        input,
                        new LogFiles(reading.reading()),
                        schedule.batching(),
                        schedule.idleBetweenBatches,
                        schedule.mostRejected,
                        false,
                        checkpoint)
                .run();
        console.result(new FindingText(
                        result.finding(), result.input(), logs.settings(), checkpoint != null, console.messages())
                .lines());
        return result.finding().status();
    }

    private Status ofProgram(Path file, Path scratch, Sides sides, Console console) throws IOException {
        Path stream = input != null ? input : scratch.resolve("stream");
        if (input == null) {
            new Simulator(stream).writeCourseStream(job.simulation().orElseThrow());
        }
        OneProgram own = new OneProgram(
                file,
                ComparedJob.of(job).job().stepFormat(),
                stream,
                logs.settings().clock(),
                schedule);
        if (job instanceof LogsExercise) {
            return new ProgramCheck(
                            logs.settings(),
                            stream,
                            new LogFiles(reading.reading()),
                            schedule.idleBetweenBatches,
                            schedule.mostRejected)
                    .judge(own.run(Map.of(), out, sides, console), console);
        }
        Path table = TripsCheck.zonesFor(stream, zones, scratch);

        return TripsCheck.judge(
                own.run(Map.of(table, TripsCheck.ZONE_NAMES), out, sides, console),
                stream,
                table,
                reading.reading(),
                console);
    }
}
