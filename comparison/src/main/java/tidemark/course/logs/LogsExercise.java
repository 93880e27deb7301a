package tidemark.course.logs;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tidemark.course.logs.model.ExpectedList;
import tidemark.course.logs.model.LogViews;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.model.Window;
import tidemark.course.logs.report.LogsAnalysis;
import tidemark.course.logs.report.RunExplanation;
import tidemark.definition.JobFolder;
import tidemark.history.Results;
import tidemark.intake.files.Reading;
import tidemark.intake.formats.Format;
import tidemark.intake.logs.LogFiles;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.job.Side;
import tidemark.job.Source;
import tidemark.job.StepFormat;
import tidemark.job.Traits;
import tidemark.logs.LogStream;
import tidemark.notation.Durations;
import tidemark.recording.Recording;
import tidemark.records.RawRecord;
import tidemark.report.Explanation;
import tidemark.report.InputAnalysis;
import tidemark.report.Messages;
import tidemark.rows.Rows;
import tidemark.run.job.Exercise;
import tidemark.simulator.Simulation;
import tidemark.storedrun.FinishedRun;
import tidemark.storedrun.RunFolder;
import tidemark.verdict.Expected;

/**
 * TP 10.
 *
 * @param expectedAlerts the user's complete list
 */
public record LogsExercise(
        LogsSettings settings, Reading options, @Nullable Path expectedAlerts) implements Exercise {
    public static final StepFormat STEPS = StepFormat.bare(".log", RawRecord.Form.TEXT, 3, true);

    public LogsExercise(LogsSettings settings) {
        this(settings, Reading.USUAL, null);
    }

    @Override
    public List<String> names() {
        return List.of(LogsSettings.NAME);
    }

    @Override
    public Exercise with(Map<String, String> other) {
        return new LogsExercise(new LogsSettings(other), options, expectedAlerts);
    }

    /** Any other window or mode than the course's has programs of its own, beside those of the folder. */
    @Override
    public Job configure(JobFolder folder, Job job) throws IOException {
        boolean plain = settings.window() instanceof Window.Tumbling && settings.mode() == Mode.APPEND;
        Map<Side, Source> programs = new LinkedHashMap<>();
        for (Side described : folder.job().sides()) {
            Side side = Side.parse(described.name());
            Source own = folder.job().source(described);
            Source program =
                    plain ? own : JobFolder.source(Path.of(own.file().replaceFirst("\\.java$", "Variants.java")));
            programs.put(side, program.withArguments(arguments(side)));
        }
        Set<Traits.Flag> flags = EnumSet.of(
                Traits.Flag.IGNORES_ORDER,
                Traits.Flag.REUSES_OBJECTS,
                Traits.Flag.WATERMARK_PER_PARTITION,
                Traits.Flag.EXACT_DOUBLES);
        if (settings.writesParquet()) {
            flags.add(Traits.Flag.WRITES_PARQUET);
        }
        return folder.job()
                .with(settings.asOptions())
                .with(job.output().in(settings.mode()))
                .with(
                        programs,
                        new Traits(
                                STEPS, settings.asOptions(), settings.window().windowsPerRecord(), flags));
    }

    private List<String> arguments(Side side) {
        Function<Duration, String> time =
                each -> side.equals(Side.FLINK_TABLE) ? Durations.sql(each) : each.toMillis() + " milliseconds";
        List<String> arguments = new ArrayList<>(List.of(
                "--watermark", time.apply(settings.watermarkDelay()),
                "--mode", settings.mode().toString(),
                "--threshold", Double.toString(settings.alertRule().rate()),
                "--min-requests", Long.toString(settings.alertRule().minRequests())));
        Window window = settings.window();
        if (window instanceof Window.Session session) {
            arguments.addAll(List.of("--gap", time.apply(session.gap())));
            arguments.addAll(settings.clock() == Clock.SHARED ? List.of("--drop-before-merging") : List.of());
        } else {
            arguments.addAll(List.of(
                    "--window",
                    time.apply(window.slide().multipliedBy(window.windowsPerRecord())),
                    "--slide",
                    time.apply(window.slide())));
        }
        return arguments;
    }

    @Override
    public Optional<Reading> reading() {
        return Optional.of(options);
    }

    @Override
    public Optional<Format> format() {
        return Optional.of(new LogFiles(options));
    }

    @Override
    public Optional<Simulation> simulation() {
        return Optional.of(LogStream.SIMULATION);
    }

    @Override
    public Optional<InputAnalysis> model(Recording recording) throws IOException {
        return Optional.of(LogsAnalysis.of(settings, recording));
    }

    @Override
    public List<Expected> expected(RunFolder folder) throws IOException {
        if (expectedAlerts == null) {
            return List.of();
        }
        // A side's own alerts.csv would be replaced by this run's, and the next run would always agree with it.
        folder.requireApartFrom(expectedAlerts);
        return List.of(ExpectedList.ALERTS.of(settings, AlertFile.read(expectedAlerts)));
    }

    @Override
    public Map<String, Rows> views(Results results) {
        return LogViews.files(settings.mode(), results);
    }

    @Override
    public Optional<Scenarios> scenarios() {
        return Optional.of(new LogEvents(settings));
    }

    @Override
    public Optional<Explanation> explanation(FinishedRun run, Job job, Messages messages) throws IOException {
        return Optional.of(new RunExplanation(run, job, messages));
    }
}
