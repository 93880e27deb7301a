package tidemark.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tidemark.compare.Comparison;
import tidemark.compare.Plan;
import tidemark.job.Causes;
import tidemark.job.Job;
import tidemark.job.Refusal;
import tidemark.job.Settings;
import tidemark.page.Page;
import tidemark.report.Console;
import tidemark.report.Screen;
import tidemark.report.VerdictFiles;
import tidemark.run.Outcome;
import tidemark.run.RunFolder;
import tidemark.sides.Sides;
import tidemark.verdict.Status;

@Command(
        name = "compare",
        description = "Run a job on every side and compare the results. With no job, run both on simulated data.")
final class CompareCommand implements Callable<Integer> {
    private static final String[] FOR_LOGS = {
        "--window", "--watermark", "--mode", "--clock", "--threshold", "--min-requests", "--pattern", "--expect-alerts"
    };

    @Parameters(arity = "0..1", paramLabel = "logs|trips", description = "TP 10 or TP 9.")
    @Nullable
    Job job;

    @Option(names = "--input", paramLabel = "PATH", description = "A folder or a file. By default, a simulated stream.")
    @Nullable
    Path input;

    @Option(
            names = "--zones",
            paramLabel = "FILE",
            description = "The zone table, for trips that are not from the simulator.")
    @Nullable
    Path zones;

    @Option(names = "--out", paramLabel = "DIR", description = "The run folder. By default out/logs or out/trips.")
    @Nullable
    Path out;

    @Mixin
    LogOptions logs;

    @Option(
            names = "--expect-alerts",
            paramLabel = "FILE",
            description = "The complete list of alerts, in the form of alerts.csv.")
    @Nullable
    Path expectAlerts;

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

    @Override
    public Integer call() throws IOException {
        Console console = output.console();
        Map<Job, Path> folders = new LinkedHashMap<>();
        for (Job each : job == null ? List.of(Job.TRIPS, Job.LOGS) : List.of(job)) {
            folders.put(
                    each,
                    job != null && out != null
                            ? out
                            : Objects.requireNonNullElse(out, Path.of("out")).resolve(each.toString()));
        }
        Map<Job, Path> unreached = new LinkedHashMap<>(folders);
        try {
            Map<Job, Plan> plans = new LinkedHashMap<>();
            for (Job each : folders.keySet()) {
                plans.put(each, plan(each));
            }
            return engines.run(console, sides -> {
                Status status = Status.AGREE;
                for (Plan plan : plans.values()) {
                    if (unreached.size() < folders.size()) {
                        console.result("");
                    }
                    status = status.worst(compare(
                            plan,
                            requireNonNull(unreached.remove(plan.settings().job())),
                            sides,
                            console));
                }
                return status;
            });
        } catch (IOException | RuntimeException failure) {
            if (!resume) {
                unreached.forEach((each, folder) -> VerdictFiles.withdraw(folder, each, Causes.describe(failure)));
            }
            throw failure;
        }
    }

    private Status compare(Plan plan, Path runFolder, Sides sides, Console console) throws IOException {
        try (RunFolder folder = RunFolder.claim(runFolder)) {
            Comparison comparison = new Comparison(plan, folder, sides, console);
            try {
                Outcome outcome = comparison.run();
                Page.write(outcome, console.messages());
                VerdictFiles.write(outcome, console.messages());
                console.result(new Screen(outcome, console.messages()).lines(runFolder));
                return outcome.verdict().status();
            } catch (IOException | RuntimeException | OutOfMemoryError failure) {
                // The sides end first, so that none is still writing when the folder is let go.
                sides.stop();
                if (!comparison.leftEarlierRunUntouched()) {
                    VerdictFiles.writeFailure(folder, plan.settings().job(), Causes.describe(failure));
                }
                throw failure;
            }
        }
    }

    private Plan plan(Job which) throws IOException {
        refuse(
                job == null ? output.given("--input", "--zones", "--schedule", "--pattern", "--live") : List.of(),
                "needs a job: compare logs or compare trips.");
        refuse(
                job == Job.TRIPS ? output.given(FOR_LOGS) : List.of(),
                "applies to logs only: trips have no event time and no alert.");
        refuse(job == Job.LOGS ? output.given("--zones") : List.of(), "applies to trips only.");
        refuse(live ? List.of() : output.given("--trigger", "--for"), "needs --live.");
        refuse(
                engines.flinkCluster == null ? List.of() : output.given("--crash-at"),
                "cannot kill a job that runs on a Flink cluster. Kill one of its task managers instead.");
        return new Plan(
                which == Job.LOGS ? logs.settings() : Settings.course(which),
                input,
                zones,
                logs.pattern,
                schedule.batching(),
                schedule.idleBetweenBatches,
                schedule.mostRejected,
                which == Job.LOGS ? expectAlerts : null,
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
