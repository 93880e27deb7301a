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
import tidemark.errors.Refusal;
import tidemark.intake.Address;
import tidemark.intake.formats.LogReader;
import tidemark.intake.kafka.Access;
import tidemark.io.Disk;
import tidemark.job.Idleness;
import tidemark.job.Job;
import tidemark.job.Jobs;
import tidemark.report.Console;
import tidemark.run.FailedRun;
import tidemark.run.Outputs;
import tidemark.run.Plan;
import tidemark.runfolder.Layout;
import tidemark.sides.Sides;
import tidemark.storedrun.RunFolder;
import tidemark.userjob.OutputSettings;
import tidemark.userjob.definition.JobFolder;
import tidemark.verdict.Status;

@Command(
        name = "compare",
        description = "Run a job on every side and compare the results. With no job, run both TPs on simulated data.")
public final class CompareCommand implements Callable<Integer> {
    private final List<JobOptions> jobs;
    private final LogReader logs;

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
            description = "For your own job: its final table, as a result.csv or the folder that a deployed job wrote.")
    @Nullable
    Path expect;

    @Option(names = "--output", paramLabel = "NAME", description = "Of a job's outputs, compare this one alone.")
    @Nullable
    String outputName;

    @Option(
            names = "--watch",
            description = "For your own job: compare again each time that one of its files is saved.")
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

    private CompareCommand(List<JobOptions> jobs, LogReader logs) {
        this.jobs = jobs;
        this.logs = logs;
    }

    public static CommandLine with(List<JobOptions> jobs, LogReader logs) {
        CommandLine command = new CommandLine(new CompareCommand(jobs, logs));
        jobs.forEach(options -> command.addMixin(options.job().name(), options));
        return command;
    }

    @Override
    public Integer call() throws IOException {
        Console console = output.console();
        if (named.isEmpty() || (named.size() == 1 && Jobs.find(named.get(0)).isPresent())) {
            List<Target> targets = builtIn(console);
            return engines.run(console, sides -> compare(targets, sides, console));
        }
        for (String name : named) {
            if (!Files.exists(Disk.path(name))) {
                throw new Refusal(
                        "'" + name
                                + "' is not a job. Choose from: trips, logs, your programs' files, or a job folder, which tidemark new writes.");
            }
        }
        FolderTarget own = new FolderTarget(named.stream().map(Disk::path).toList(), inputs, expect, logs);
        Layout results = new Layout(folder(own.name()));
        Access access = kafka.access();
        Map<String, String> settings = output.typed("clock", Idleness.SETTING, OutputSettings.SETTING);
        return engines.run(console, sides -> {
            Target target = new Target(
                    own.name(),
                    null,
                    () -> run.plan(
                            own.exercise(reading.reading(), access, settings, results, run.resume, sides),
                            null,
                            access,
                            schedule));
            if (!watch) {
                return compare(List.of(target), sides, console);
            }
            refuseMisplacedOptions(target);
            sides.stayWarm();
            return new Watch(() -> own.watched(results), console).run(() -> compare(List.of(target), sides, console));
        });
    }

    /** A job, which is read only when it is about to run. */
    private record Target(String name, @Nullable Job builtIn, Planner plan) {}

    private interface Planner {
        Plan make() throws IOException;
    }

    private List<Target> builtIn(Console console) throws IOException {
        String job = named.isEmpty() ? null : named.get(0);
        Job chosen = job == null ? null : Jobs.parse(job);
        if (job != null && JobFolder.exists(Path.of(job))) {
            console.note("Running Tidemark's own " + job + " job. For the folder of that name, write ./" + job + ".");
        }
        if (inputs.size() > 1) {
            throw new Refusal("--input is given twice. Put the files in one folder.");
        }
        Access access = kafka.access();
        Address input = inputs.isEmpty() ? null : Address.parse(inputs.get(0), access);
        List<Target> targets = jobs.stream()
                .filter(each -> chosen == null || each.job().equals(chosen))
                .map(each -> new Target(
                        each.job().name(),
                        each.job(),
                        () -> run.plan(each.exercise(reading.reading()), input, access, schedule)))
                .toList();
        if (input != null) {
            RunFolder.requireOther(folder(targets.get(0).name()), input);
        }
        return targets;
    }

    /** Every job is read before any runs. After a failure, none that it did not come to keeps an earlier verdict, unless it was to be resumed or live. */
    private Status compare(List<Target> targets, Sides sides, Console console) throws IOException {
        Queue<Target> unreached = new ArrayDeque<>(targets);
        try {
            refuseMisplacedOptions(targets.get(0));
            List<Plan> plans = new ArrayList<>();
            for (Target target : targets) {
                plans.add(target.plan().make());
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
                unreached.forEach(
                        each -> new FailedRun(each.name(), failure, console.messages()).withdraw(folder(each.name())));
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
            String name = each.job().name();
            List<String> own = requireNonNull(output.command.mixins().get(name)).options().stream()
                    .map(option -> option.longestName())
                    .toList();
            if (named.isEmpty()) {
                List<String> ofOneJob =
                        List.of("--input", "--schedule", "--live", "--pattern", "--fields", "--time-format");
                output.refuse(Lists.join(ofOneJob, each.aboutInput()), "needs a job: name one after compare.");
            } else if (first.builtIn() == null) {
                output.refuse(
                        own.stream()
                                .filter(option -> !option.matches("--clock|--idleness"))
                                .toList(),
                        "applies to " + name + " only. A job folder's settings are in its job.yaml.");
            } else if (!each.job().equals(first.builtIn())) {
                output.refuse(own, "applies to " + name + " only.");
            }
        }
        if (first.builtIn() != null) {
            output.refuse(
                    List.of("--expect", "--watch", "--output"),
                    "needs a job folder. tidemark new DIR --from " + first.name() + " writes this job as one.");
        }
        output.refuse(run.live ? List.of() : List.of("--trigger", "--for"), "needs --live.");
        output.refuse(
                watch ? List.of("--live", "--resume", "--crash-at") : List.of(), "cannot be combined with --watch.");
        output.refuse(
                engines.flinkCluster == null ? List.of() : List.of("--crash-at"),
                "cannot kill a job that runs on a Flink cluster. Kill one of its task managers instead.");
    }
}
