package tidemark.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tidemark.cli.create.NewFolder;
import tidemark.cli.create.ProgramsYaml;
import tidemark.cli.create.Starter;
import tidemark.cli.options.EngineOptions;
import tidemark.cli.options.InputOption;
import tidemark.cli.options.KafkaOptions;
import tidemark.cli.options.OutputOptions;
import tidemark.cli.options.ReadingOptions;
import tidemark.definition.JobFolder;
import tidemark.errors.Refusal;
import tidemark.installation.Installation;
import tidemark.intake.Address;
import tidemark.intake.columns.RecordFiles;
import tidemark.io.Disk;
import tidemark.report.Console;
import tidemark.run.job.Jobs;
import tidemark.sides.JobFailure;
import tidemark.storedrun.RunFolder;
import tidemark.verdict.Status;

@Command(name = "new", description = "Write a job folder that runs, to edit. It overwrites nothing.")
public final class NewCommand implements Callable<Integer> {
    private final Jobs jobs;

    @Parameters(index = "0", paramLabel = "DIR", showDefaultValue = CommandLine.Help.Visibility.NEVER)
    Path folder = Path.of("");

    @Parameters(
            index = "1..*",
            paramLabel = "PROGRAM",
            description = "Your own programs, to write their job.yaml with the sources that they ask for.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    List<Path> programs = new ArrayList<>();

    @Option(
            names = "--from",
            paramLabel = "NAME",
            description =
                    "orders; logs or trips for a TP's programs, logs-sql or trips-sql for it in SQL; or a lesson.")
    String from = "orders";

    @Option(
            names = "--input",
            paramLabel = "[NAME=]PATH",
            description = "Your own file, folder or topic: the programs' input or, with none, columns to start from.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    List<String> inputs = new ArrayList<>();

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
    EngineOptions engines;

    @Mixin
    OutputOptions output;

    public NewCommand(Jobs jobs) {
        this.jobs = jobs;
    }

    @Override
    public Integer call() throws IOException {
        String input = inputs.isEmpty() ? null : inputs.get(0);
        output.refuse(
                programs.isEmpty()
                        ? List.of()
                        : List.of("--from", "--time", "--pattern", "--fields", "--time-format", "--only", "--encoding"),
                "does not apply to programs, which read their own records.");
        if (programs.isEmpty() && inputs.size() > 1) {
            throw new Refusal("--input is given twice. Put the files in one folder.");
        }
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
        if (!programs.isEmpty()) {
            ofPrograms();
        } else if (input == null) {
            NewFolder.from(Installation.current(), jobs, from, folder);
        } else {
            NewFolder.write(
                    folder,
                    Starter.files(
                            folder,
                            Address.parse(input, kafka.access()),
                            time,
                            new RecordFiles(reading.reading(), ZoneOffset.UTC)));
        }
        output.console()
                .result(output.console()
                        .messages()
                        .get(
                                programs.isEmpty() ? "new.done" : "new.programs",
                                folder,
                                Console.word(
                                        jobs.find(folder.toString()).isPresent()
                                                ? Path.of(".").resolve(folder)
                                                : folder)));
        return 0;
    }

    private void ofPrograms() throws IOException {
        NewFolder.requireFree(folder, Stream.of(JobFolder.JOB_FILE));
        ProgramsYaml yaml = new ProgramsYaml(folder, programs, InputOption.named(inputs, kafka.access()));
        Path scratch = Files.createTempDirectory("survey");
        engines.run(output.console(), sides -> {
            try (RunFolder run = RunFolder.claim(scratch)) {
                String text = yaml.textWithAllSources(yaml.survey(kafka.access(), sides, run));
                NewFolder.write(folder, Map.of(JobFolder.JOB_FILE, text));
                output.console().result(text.lines().toList());
            } catch (JobFailure failed) {
                throw new Refusal(failed.withoutLog(), failed);
            }
            return Status.AGREE;
        });
        Disk.delete(scratch);
    }
}
