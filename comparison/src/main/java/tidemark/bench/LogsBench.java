package tidemark.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tidemark.bench.Figures.Series;
import tidemark.errors.Refusal;
import tidemark.installation.EngineVersion;
import tidemark.installation.Installation;
import tidemark.installation.PySpark;
import tidemark.job.Side;
import tidemark.logs.LogStream;
import tidemark.runfolder.Layout;
import tidemark.sides.ClassSaver;
import tidemark.sides.Engines;
import tidemark.simulator.Simulator;

/**
 * Measures TP 10. Each round has every subject once, so that a slow spell of the machine falls on all of them alike.
 *
 * @param courseStream null for the simulator's
 * @param accessLog null for a simulated one
 * @param linesPerFile of the large stream, which has 30 files
 */
record LogsBench(
        BenchRunner runner,
        @Nullable Path courseStream,
        @Nullable Path accessLog,
        int linesPerFile) {
    private static final String COURSE = "course";
    private static final String LARGE = "large";
    private static final int FILES = Simulator.COURSE_FILES;

    void run(Set<Part> parts, int rounds) throws IOException {
        if (File.separatorChar != '/'
                && !Collections.disjoint(parts, Set.of(Part.WINDOWS, Part.LATE, Part.LIVE_STEPS))) {
            throw new Refusal(
                    "On Windows, the launcher stands between the benchmark and the command. Leave windows, late and live-steps out, with --only.");
        }
        runner.console().note("bench: writing the streams");
        Input course = courseStream == null
                ? Input.simulated(COURSE, runner.fresh(COURSE), FILES, LogStream.COURSE_LINES)
                : Input.copied(COURSE, runner.fresh(COURSE), courseStream);
        GrowthTrials growth = new GrowthTrials(runner, linesPerFile);
        CommandTrials commands = new CommandTrials(runner);
        Map<Part, Trial> eachRound = new LinkedHashMap<>();
        Map<Part, Trial> once = new LinkedHashMap<>();
        for (Part part : parts) {
            switch (part) {
                case COURSE -> eachRound.put(part, () -> small(course));
                case FIRST_RUN -> eachRound.put(part, () -> firstRuns(course, !parts.contains(Part.COURSE)));
                case LARGE -> eachRound.put(part, large());
                case SQL -> eachRound.put(part, sqlJob(commands));
                case WATCH ->
                    eachRound.put(part, () -> {
                        if (Collections.disjoint(parts, Set.of(Part.COURSE, Part.FIRST_RUN))) {
                            new Baselines(runner).courseSpark(course);
                        }
                        commands.watch(course);
                    });
                case PYSPARK -> script(course).ifPresent(trial -> eachRound.put(part, trial));
                case HUNT -> once.put(part, () -> commands.hunt(linesPerFile));
                case WINDOWS -> eachRound.put(part, growth.manyWindows(accessLog));
                case LATE -> eachRound.put(part, growth.lateLines());
                case LIVE_DELAY -> once.put(part, () -> new SideTrials(runner).liveDelays(course));
                case LIVE_STEPS -> eachRound.put(part, growth.liveSteps());
                case LAMBDAS ->
                    once.put(part, () -> new Baselines(runner).lambdasAndColumns((long) FILES * linesPerFile));
            }
        }
        runner.console().note("bench: runs that are not counted, to fill the caches");
        runner.warmUp(() -> runner.uncounted().measure(COURSE, BenchRunner.COMPARE, compare(course.files()), 0));

        // In a small comparison it shares another side's JVM.
        runner.warmUp(() -> new SideTrials(runner.uncounted()).alone(course, Side.FLINK_DATASTREAM));
        if (!Collections.disjoint(parts, Set.of(Part.SQL, Part.WATCH))) {
            commands.warmUpSql(course);
        }
        for (int round = 1; round <= rounds; round++) {
            run("round " + round + " of " + rounds + ", ", eachRound);
        }
        run("", once);
    }

    private void run(String when, Map<Part, Trial> trials) throws IOException {
        for (Map.Entry<Part, Trial> trial : trials.entrySet()) {
            runner.console().note("bench: " + when + trial.getKey());
            trial.getValue().run();
        }
    }

    private void small(Input course) throws IOException {
        everySubject(course);
        Path out = runner.scratch().resolve("compare");
        Path parquet = new Layout(out).of(Side.SPARK).parquet();
        runner.measure(COURSE, "tidemark --help", runner.tidemark("--help"), 0);
        runner.measure(COURSE, "tidemark explain", runner.tidemark("explain", out), 0);
        runner.measure(
                COURSE,
                "tidemark check",
                runner.tidemark("check", "logs", "--results", parquet, "--input", course.files()),
                0);
    }

    private Trial large() throws IOException {
        Input large = Input.simulated(LARGE, runner.fresh(LARGE), FILES, linesPerFile);
        Path tenth = runner.fresh("tenth");
        new Simulator(tenth).writeAll(new LogStream(Simulator.DEFAULT_SEED, Math.max(1, linesPerFile / 10)), FILES);
        Path many = runner.fresh("many");
        new Simulator(many).writeAll(new LogStream(Simulator.DEFAULT_SEED, LogStream.COURSE_LINES), 10 * FILES);
        return () -> {
            everySubject(large);
            runner.measure("a tenth of large", BenchRunner.COMPARE, compare(tenth), 0);
            runner.measure("300 files", BenchRunner.COMPARE, compare(many), 0);
            runner.figures().compare(new Series(LARGE, Baselines.COURSE_SPARK), new Series(LARGE, Side.SPARK.title()));
            for (Side side : List.of(Side.FLINK_DATASTREAM, Side.FLINK_TABLE)) {
                runner.figures().compare(new Series(LARGE, Baselines.PLAIN_FLINK), new Series(LARGE, side.title()));
            }
        };
    }

    private Trial sqlJob(CommandTrials commands) throws IOException {
        Path files = runner.fresh("sql");
        new Simulator(files).writeAll(new LogStream(Simulator.DEFAULT_SEED, linesPerFile), FILES);
        return () -> commands.sqlJob(LARGE, files);
    }

    private Optional<Trial> script(Input course) throws IOException {
        PySpark pySpark;
        try {
            pySpark = PySpark.of(Engines.LOCAL.python());
            // It refuses a version that is not supported.
            EngineVersion.of(runner.installation(), Side.Engine.SPARK, pySpark.version());
        } catch (Refusal none) {
            runner.console().note("bench: " + Part.PYSPARK + " is left out. " + none.getMessage());
            return Optional.empty();
        }
        runner.warmUp(() -> new Baselines(runner.uncounted()).scriptAndPort(course, pySpark));
        return Optional.of(() -> {
            new Baselines(runner).coursePySpark(course, pySpark);
            runner.figures()
                    .compare(
                            new Baselines(runner).scriptAndPort(course, pySpark),
                            new Series(COURSE, Baselines.COURSE_PYSPARK));
        });
    }

    private void everySubject(Input input) throws IOException {
        runner.figures().noteSize(input.name(), input.recording().schedule().records());
        new Baselines(runner).courseSpark(input);
        new Baselines(runner).plainFlink(input);
        for (Side side : Side.ALL) {
            new SideTrials(runner).alone(input, side);
        }
        againstCourseSpark(input, BenchRunner.COMPARE, compare(input.files()));
    }

    /** With an empty cache, as after a build or an install, and then with what the runs before have left in it. */
    private void firstRuns(Input course, boolean needsBaseline) throws IOException {
        if (needsBaseline) {
            new Baselines(runner).courseSpark(course);
        }
        Path cache = runner.fresh("cache");
        Series first = new Series(COURSE, "the first compare");
        for (String which : List.of("first", "second", "third", "fourth")) {
            Series run = new Series(COURSE, "the " + which + " compare");
            ProcessBuilder process = compare(course.files());
            process.environment().put(Installation.CACHE_VARIABLE, cache.toString());
            process.environment().remove(ClassSaver.LIMIT_VARIABLE);
            runner.measure(COURSE, run.subject(), process, 0);
            runner.figures().compare(run, run.equals(first) ? new Series(COURSE, Baselines.COURSE_SPARK) : first);
        }
    }

    private void againstCourseSpark(Input input, String subject, ProcessBuilder process) throws IOException {
        runner.measure(input.name(), subject, process, 0);
        runner.figures().compare(new Series(input.name(), subject), new Series(input.name(), Baselines.COURSE_SPARK));
    }

    /** It exits with 0 only if every side agreed with the model. */
    private ProcessBuilder compare(Path files) throws IOException {
        return runner.tidemark(
                "compare", "logs", "--input", files, "--files-per-batch", 3, "--out", runner.fresh("compare"));
    }
}
