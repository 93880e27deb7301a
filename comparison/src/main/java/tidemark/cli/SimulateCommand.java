package tidemark.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tidemark.cli.options.JobOptions;
import tidemark.cli.options.KafkaOptions;
import tidemark.cli.options.OutputOptions;
import tidemark.cli.options.Positive;
import tidemark.cli.options.ReadingOptions;
import tidemark.errors.Refusal;
import tidemark.intake.Address;
import tidemark.intake.Replay;
import tidemark.intake.files.InputFiles;
import tidemark.intake.files.Reading;
import tidemark.intake.formats.Format;
import tidemark.intake.kafka.TopicWriter;
import tidemark.report.Console;
import tidemark.run.job.Exercise;
import tidemark.simulator.FileStream;
import tidemark.simulator.Simulation;
import tidemark.simulator.Simulator;

@Command(
        name = "simulate",
        description = "Write a seeded stream of logs or trips, one file at a time, into a folder or a topic.")
public final class SimulateCommand implements Callable<Integer> {
    private final List<JobOptions> jobs;

    @Parameters(paramLabel = "logs|trips", showDefaultValue = CommandLine.Help.Visibility.NEVER)
    Exercise job;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "A folder, by default stream/logs or stream/trips; or kafka://HOST:PORT/TOPIC.")
    @Nullable
    String out;

    @Option(names = "--partitions", paramLabel = "N", description = "Of a topic that is not there yet. By default 1.")
    @Nullable
    Integer partitions;

    @Option(names = "--all", description = "Write every file at once.")
    boolean all;

    @Option(names = "--reset", description = "First remove the files that the simulator wrote there before.")
    boolean reset;

    @Option(names = "--interval", paramLabel = "TIME", defaultValue = "2s", description = "The time between files.")
    Duration interval = Duration.ZERO;

    @Option(names = "--files", paramLabel = "N", description = "How many files. Each holds a minute of event time.")
    int files = Simulator.COURSE_FILES;

    @Option(
            names = "--lines",
            paramLabel = "N",
            description = "Lines in each file. By default 400 for logs, about 500 for trips, and with "
                    + "--from as many as it takes to replay all.")
    @Nullable
    Integer lines;

    @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same bytes.")
    long seed = Simulator.DEFAULT_SEED;

    @Option(
            names = "--from",
            paramLabel = "FILE",
            description = "Replay the trips of this JSON Lines, CSV or Parquet file.")
    @Nullable
    Path from;

    @Mixin
    ReadingOptions reading;

    @Mixin
    KafkaOptions kafka;

    @Mixin
    OutputOptions output;

    public SimulateCommand(List<JobOptions> jobs, Exercise usual) {
        this.jobs = jobs;
        job = usual;
    }

    @Override
    public Integer call() throws IOException {
        Positive.require("--files", files);
        Positive.require("--lines", Objects.requireNonNullElse(lines, 1));
        Positive.require("--partitions", Objects.requireNonNullElse(partitions, 1));
        Address target = out == null
                ? new Address.OnDisk(Path.of("stream", job.names().get(0)))
                : Address.parse(out, kafka.access());
        if (target.onDisk().isPresent()) {
            output.refuse(List.of("--partitions", "--kafka-config"), "needs --out kafka://HOST:PORT/TOPIC.");
        } else {
            output.refuse(
                    List.of("--reset"),
                    "removes files only. No record of a topic is ever deleted: name another topic.");
        }
        if (from != null) {
            replay(InputFiles.requireFile(from, "file to replay"), target);
        } else if (!reading.reading().equals(Reading.USUAL)) {
            throw new Refusal("The options for reading a file need --from.");
        } else {
            Simulation simulation = job.simulation().orElseThrow();
            write(
                    simulation.streams().of(seed, Objects.requireNonNullElse(lines, simulation.linesPerFile()), files),
                    files,
                    target);
        }
        return 0;
    }

    private void replay(Path file, Address target) throws IOException {
        Format format = jobs.stream()
                .filter(each -> job.names().contains(each.name()))
                .flatMap(each -> each.replayFormat(reading.reading()).stream())
                .findFirst()
                .orElseThrow(
                        () -> new Refusal("--from cannot replay " + job.names().get(0) + "."));
        if (target instanceof Address.OnDisk folder
                && Files.isDirectory(folder.path())
                && Files.isSameFile(
                        folder.path(), requireNonNull(file.toAbsolutePath().getParent()))) {
            throw new Refusal(file
                    + " lies in the stream's own folder, where its records would be read twice. Choose another --out.");
        }
        try (Replay replay = new Replay(format, file, files, lines)) {
            write(replay, (int) Math.min(files, replay.files()), target);
            replay.leftOut(files).forEach(output.console()::note);
        }
    }

    private void write(FileStream stream, int count, Address target) throws IOException {
        Console console = output.console();
        Duration pace = all ? Duration.ZERO : interval;
        Consumer<String> progress = all ? name -> {} : console::note;
        if (target instanceof Address.OnKafka kafka) {
            try (TopicWriter topic = new TopicWriter(kafka.topic(), partitions, from == null)) {
                Simulator.pace(0, count, pace, file -> {
                    topic.write(text -> stream.write(file, text));
                    progress.accept(target + ": " + topic.sent());
                });
                console.result(console.messages()
                        .get("simulate.done", console.messages().count(topic.sent(), "record"), target));
            }
        } else if (target instanceof Address.OnDisk folder) {
            Simulator simulator = new Simulator(folder.path());
            if (reset) {
                simulator.reset();
            }
            simulator.write(
                    stream,
                    0,
                    count,
                    pace,
                    name -> progress.accept(folder.path().resolve(name).toString()));
            console.result(
                    console.messages().get("simulate.done", console.messages().count(count, "file"), target));
        }
    }
}
