package tidemark.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tidemark.folder.intake.RecordFiles;
import tidemark.folder.start.NewFolder;
import tidemark.folder.start.Starter;
import tidemark.intake.Address;
import tidemark.intake.LogReader;
import tidemark.job.Jobs;
import tidemark.report.Console;
import tidemark.sides.Installation;

@Command(name = "new", description = "Write a job folder that runs, to edit. It overwrites nothing.")
public final class NewCommand implements Callable<Integer> {
    private final LogReader logs;

    @Parameters(paramLabel = "DIR", showDefaultValue = CommandLine.Help.Visibility.NEVER)
    Path folder = Path.of("");

    @Option(
            names = "--from",
            paramLabel = "NAME",
            description = "orders, logs or trips for the TPs in SQL, or a lesson that scenario --list names.")
    String from = "orders";

    @Option(
            names = "--input",
            paramLabel = "PATH",
            description = "Start from the columns of your own file, folder or topic.")
    @Nullable
    String input;

    @Option(
            names = "--time",
            paramLabel = "COLUMN",
            description = "With --input: the event time. By default the first timestamp.")
    @Nullable
    String time;

    @Mixin
    ReadingOptions reading;

    @Mixin
    KafkaOptions.ForReading kafka;

    @Mixin
    OutputOptions output;

    public NewCommand(LogReader logs) {
        this.logs = logs;
    }

    @Override
    public Integer call() throws IOException {
        output.refuse(
                input == null
                        ? List.of(
                                "--time",
                                "--pattern",
                                "--fields",
                                "--time-format",
                                "--only",
                                "--encoding",
                                "--kafka-config",
                                "--since")
                        : List.of(),
                "needs --input.");
        output.refuse(
                input == null ? List.of() : List.of("--from"),
                "brings its own input. To run it on yours, give --input to compare.");
        if (input == null) {
            NewFolder.from(Installation.current(), from, folder);
        } else {
            NewFolder.write(
                    folder,
                    Starter.files(
                            folder,
                            Address.parse(input, kafka.access()),
                            time,
                            new RecordFiles(reading.reading(), ZoneOffset.UTC, logs)));
        }
        output.console()
                .result(output.console()
                        .messages()
                        .get(
                                "new.done",
                                folder,
                                Console.word(
                                        Jobs.find(folder.toString()).isPresent()
                                                ? Path.of(".").resolve(folder)
                                                : folder)));
        return 0;
    }
}
