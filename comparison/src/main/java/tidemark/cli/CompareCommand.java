package tidemark.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tidemark.cli.options.EngineOptions;
import tidemark.cli.options.JobOptions;
import tidemark.cli.options.KafkaOptions;
import tidemark.cli.options.OutputOptions;
import tidemark.cli.options.ReadingOptions;
import tidemark.cli.options.RunOptions;
import tidemark.cli.options.ScheduleOptions;
import tidemark.collections.Lists;
import tidemark.definition.JobFolder;
import tidemark.errors.Refusal;
import tidemark.intake.Address;
import tidemark.intake.files.Reading;
import tidemark.intake.kafka.Access;
import tidemark.io.Disk;
import tidemark.job.Idleness;
import tidemark.job.OutputSettings;
import tidemark.report.Console;
import tidemark.run.FailedRun;
import tidemark.run.Outputs;
import tidemark.run.Plan;
import tidemark.run.job.ComparedJob;
import tidemark.run.job.Exercise;
import tidemark.run.job.Jobs;
import tidemark.runfolder.Layout;
import tidemark.sides.Sides;
import tidemark.storedrun.Manifest;
import tidemark.storedrun.RunFolder;
import tidemark.verdict.Status;

@Command(
        name = "compare",
        description = "Run a job on every side and compare the results. With no job, run both TPs on simulated data.")
public final class CompareCommand implements Callable<Integer> {
    private final List<JobOptions> jobs;

    @Parameters(
            paramLabel = "logs|trips|DIR|PROGRAM",
            description = "TP 10, TP 9, a job folder, or your programs: .py, .ipynb, .java, .jar or .sql.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    List<String> named = new ArrayList<>();

    @Option(
            names = "--input",
            paramLabel = "[NAME=]PATH",
            description =
                    "A folder, a file or kafka://HOST:PORT/TOPIC. By default a simulated stream, or what job.yaml names.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    List<String> inputs = new ArrayList<>();

    @Option(names = "--out", paramLabel = "DIR", description = "The run folder. By default out/ and the job's name.")
    @Nullable
    Path out;

    @Option(
            names = "--expect",
            paramLabel = "PATH",
            description = "The final table, as a result.csv or the folder that a deployed job wrote.")
    @Nullable
    Path expect;

    @Option(names = "--output", paramLabel = "NAME", description = "Of a job's outputs, compare this one alone.")
    @Nullable
    String outputName;

    @Option(names = "--watch", description = "Compare again each time that one of the job's files is saved.")
    boolean watch;

    @Mixin
    ReadingOptions reading;

    @Mixin
    KafkaOptions.ForReading kafka;

    @Mixin
    ScheduleOptions schedule;

    @Mixin
    RunOptions run;

    @Mixin
    EngineOptions engines;

    @Mixin
    OutputOptions output;

    private CompareCommand(List<JobOptions> jobs) {
        this.jobs = jobs;
    }

    public static CommandLine with(List<JobOptions> jobs) {
        CommandLine command = new CommandLine(new CompareCommand(jobs));
        jobs.forEach(options -> command.addMixin(options.name(), options));
        return command;
    }

    @Override
    public Integer call() throws IOException {
        Console console = output.console();
        List<Target> targets = targets(console);
        Access access = kafka.access();
        Address input = targets.get(0).input(access);
        if (input != null) {
            RunFolder.requireOther(folder(targets.get(0).name()), input);
        }
        Optional<Manifest> earlier =
                run.resume ? Manifest.anyIn(new Layout(folder(targets.get(0).name()))) : Optional.empty();
        return engines.run(console, earlier.map(Manifest::versions).orElse(Map.of()), sides -> {
            if (!watch) {
                return compare(targets, access, sides, console);
            }
            Target only = targets.get(0);
            refuseMisplacedOptions(only);
            sides.stayWarm();
            sides.keepResults();
            return new Watch(() -> only.watched(new Layout(folder(only.name()))), console)
                    .run(() -> compare(targets, access, sides, console));
        });
    }

    /** None is read until it is about to run. */
    private List<Target> targets(Console console) {
        Jobs tps = tps(console);
        Exercise chosen = named.size() == 1 ? tps.find(named.get(0)).orElse(null) : null;
        if (chosen != null && JobFolder.exists(Path.of(named.get(0)))) {
            console.note(console.messages().get("note.ownJob", named.get(0)));
        }
        if (named.isEmpty() || chosen != null) {
            return jobs.stream()
                    .filter(options -> chosen == null || chosen.names().contains(options.name()))
                    .map(options -> new Target(options.exercise(reading.reading()), inputs, expect))
                    .toList();
        }
        for (String name : named) {
            if (!Files.exists(Disk.path(name))) {
                throw new Refusal(
                        "'" + name
                                + "' is not a job. Choose from: trips, logs, your programs' files, or a job folder, which tidemark new writes.");
            }
        }
        return List.of(new Target(named.stream().map(Disk::path).toList(), Exercise.NONE, inputs, expect));
    }

    /** Options that do not go together leave no earlier verdict either. */
    private Jobs tps(Console console) {
        try {
            return new Jobs(jobs.stream()
                    .map(options -> options.exercise(Reading.USUAL))
                    .toList());
        } catch (Refusal refusal) {
            jobs.stream()
                    .map(JobOptions::name)
                    .filter(name -> !run.resume && !run.live && (named.isEmpty() || named.equals(List.of(name))))
                    .forEach(name -> new FailedRun(name, refusal, console.messages()).withdraw(folder(name)));
            throw refusal;
        }
    }

    /** Every job is read before any runs. After a failure, none that it did not come to keeps an earlier verdict, unless it was to be resumed or live. */
    private Status compare(List<Target> targets, Access access, Sides sides, Console console) throws IOException {
        Queue<Target> unreached = new ArrayDeque<>(targets);
        try {
            refuseMisplacedOptions(targets.get(0));
            List<Plan> plans = new ArrayList<>();
            for (Target target : targets) {
                Map<String, String> settings = output.typed("clock", Idleness.SETTING, OutputSettings.SETTING);
                ComparedJob job = target.job(
                        reading.reading(), access, settings, new Layout(folder(target.name())), run.resume, sides);
                plans.add(run.plan(job, target.input(access), access, schedule));
            }
            Status status = Status.AGREE;
            for (Plan plan : plans) {
                console.result(unreached.size() < plans.size() ? List.of("") : List.of());
                // A misspelt side is refused before its run folder is made.
                sides.engines().sides(plan.job());
                try (RunFolder folder =
                        RunFolder.claim(folder(unreached.element().name()))) {
                    unreached.remove();
                    status = status.worst(new Outputs(plan, folder, sides, console).compare(unreached.isEmpty()));
                }
            }
            return status;
        } catch (IOException | RuntimeException failure) {
            if (!run.resume && !run.live) {
                unreached.forEach(each -> {
                    FailedRun failed = new FailedRun(each.name(), failure, console.messages());
                    if (each.failedToRead()) {
                        failed.leaveIn(folder(each.name()));
                    } else {
                        failed.withdraw(folder(each.name()));
                    }
                });
            }
            throw failure;
        }
    }

    private Path folder(String jobName) {
        return !named.isEmpty() && out != null
                ? out
                : Objects.requireNonNullElse(out, Path.of("out")).resolve(jobName);
    }

    private void refuseMisplacedOptions(Target first) {
        for (JobOptions each : jobs) {
            String name = each.name();
            List<String> own = requireNonNull(output.command.mixins().get(name)).options().stream()
                    .map(option -> option.longestName())
                    .toList();
            if (named.isEmpty()) {
                List<String> ofOneJob = List.of(
                        "--input",
                        "--schedule",
                        "--live",
                        "--pattern",
                        "--fields",
                        "--time-format",
                        "--expect",
                        "--watch");
                output.refuse(Lists.join(ofOneJob, each.aboutInput()), "needs a job: name one after compare.");
            } else if (!first.isTp()) {
                output.refuse(
                        own.stream()
                                .filter(option -> !option.matches("--clock|--idleness"))
                                .toList(),
                        "applies to " + name + " only. A job folder's settings are in its job.yaml.");
            } else if (!name.equals(first.name())) {
                output.refuse(own, "applies to " + name + " only.");
            }
        }
        output.refuse(
                first.isTp() ? List.of("--output") : List.of(), "needs a job with several outputs, and a TP has one.");
        output.refuse(run.live ? List.of() : List.of("--trigger", "--for"), "needs --live.");
        output.refuse(
                watch ? List.of("--live", "--resume", "--crash-at") : List.of(), "cannot be combined with --watch.");
        output.refuse(
                engines.flinkCluster == null ? List.of() : List.of("--crash-at"),
                "cannot kill a job that runs on a Flink cluster. Kill one of its task managers instead.");
    }
}
