package tidemark.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tidemark.compare.Comparison;
import tidemark.compare.Exercise;
import tidemark.compare.Plan;
import tidemark.job.Job;
import tidemark.report.Console;
import tidemark.report.Report;
import tidemark.report.Screen;
import tidemark.report.VerdictFiles;
import tidemark.run.RunFolder;
import tidemark.text.Causes;
import tidemark.text.Lists;
import tidemark.text.Refusal;
import tidemark.verdict.Status;

@Command(
        name = "compare",
        description = "Run a job on every side and compare the results. With no job, run both on simulated data.")
public final class CompareCommand implements Callable<Integer> {
    private final List<JobOptions> jobs;

    @Parameters(arity = "0..1", paramLabel = "logs|trips", description = "TP 10 or TP 9.")
    @Nullable
    Job job;

    @Option(names = "--input", paramLabel = "PATH", description = "A folder or a file. By default, a simulated stream.")
    @Nullable
    Path input;

    @Option(names = "--out", paramLabel = "DIR", description = "The run folder. By default out/ and the job's name.")
    @Nullable
    Path out;

    @Mixin
    ReadingOptions reading;

    @Mixin
    ScheduleOptions schedule;

    @Option(names = "--live", description = "Take files as they arrive. With no --input, start the simulator.")
    boolean live;

    @Option(
            names = "--trigger",
            paramLabel = "TIME",
            defaultValue = "5s",
            description = "With --live: the time between batches.")
    Duration trigger = Duration.ZERO;

    @Option(names = "--for", paramLabel = "TIME", defaultValue = "120s", description = "With --live: when to stop.")
    Duration duration = Duration.ZERO;

    @Option(names = "--resume", description = "Go on from each engine's checkpoint in the run folder.")
    boolean resume;

    @Option(
            names = "--crash-at",
            paramLabel = "BATCH",
            description = "Kill every side during this batch, and restart it.")
    @Nullable
    Integer crashAt;

    @Mixin
    EngineOptions engines;

    @Mixin
    OutputOptions output;

    private CompareCommand(List<JobOptions> jobs) {
        this.jobs = jobs;
    }

    public static CommandLine with(List<JobOptions> jobs) {
        CommandLine command = new CommandLine(new CompareCommand(jobs));
        jobs.forEach(options -> command.addMixin(options.job().name(), options));
        return command;
    }

    @Override
    public Integer call() throws IOException {
        Console console = output.console();
        List<JobOptions> chosen = jobs.stream()
                .filter(each -> job == null || each.job().equals(job))
                .toList();
        if (input != null) {
            RunFolder.requireOther(folder(chosen.get(0).job()), input);
        }
        Queue<JobOptions> unreached = new ArrayDeque<>(chosen);
        try {
            refuseMisplacedOptions();
            List<Plan> plans = new ArrayList<>();
            for (JobOptions each : chosen) {
                plans.add(plan(each.exercise(reading.reading())));
            }
            return engines.run(console, sides -> {
                Status status = Status.AGREE;
                for (Plan plan : plans) {
                    console.result(unreached.size() < plans.size() ? List.of("") : List.of());
                    try (RunFolder folder = RunFolder.claim(folder(plan.job()))) {
                        Comparison comparison = new Comparison(plan, folder, sides, console);
                        unreached.remove();
                        Report report = comparison.run();
                        console.result(new Screen(report).lines(folder.shown()));
                        status = status.worst(report.verdict().status());
                    }
                }
                return status;
            });
        } catch (IOException | RuntimeException failure) {
            if (!resume) {
                unreached.forEach(
                        each -> VerdictFiles.withdraw(folder(each.job()), each.job(), Causes.describe(failure)));
            }
            throw failure;
        }
    }

    private Path folder(Job of) {
        return job != null && out != null
                ? out
                : Objects.requireNonNullElse(out, Path.of("out")).resolve(of.name());
    }

    private void refuseMisplacedOptions() {
        for (JobOptions each : jobs) {
            String name = each.job().name();
            if (job == null) {
                List<String> ofOneJob = Lists.join(
                        List.of("--input", "--schedule", "--live", "--pattern", "--fields", "--time-format"),
                        each.aboutInput());
                refuse(output.given(ofOneJob), "needs a job: name one after compare.");
            } else if (!each.job().equals(job)) {
                Stream<CommandLine.Model.OptionSpec> own =
                        requireNonNull(output.command.mixins().get(name)).options().stream();
                refuse(output.given(own.map(option -> option.longestName()).toList()), "applies to " + name + " only.");
            }
        }
        refuse(live ? List.of() : output.given(List.of("--trigger", "--for")), "needs --live.");
        refuse(
                engines.flinkCluster == null ? List.of() : output.given(List.of("--crash-at")),
                "cannot kill a job that runs on a Flink cluster. Kill one of its task managers instead.");
    }

    private Plan plan(Exercise exercise) throws IOException {
        return new Plan(
                exercise,
                input,
                schedule.batching(),
                schedule.idleBetweenBatches,
                schedule.mostRejected,
                resume,
                crashAt,
                live ? new Plan.Live(trigger, duration) : null);
    }

    private static void refuse(List<String> options, String reason) {
        if (!options.isEmpty()) {
            throw new Refusal(options.get(0) + " " + reason);
        }
    }
}
