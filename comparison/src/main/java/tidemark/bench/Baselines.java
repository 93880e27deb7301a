package tidemark.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tidemark.bench.Figures.Measure;
import tidemark.bench.Figures.Series;
import tidemark.course.logs.model.WindowRow;
import tidemark.definition.JobFolder;
import tidemark.errors.Refusal;
import tidemark.installation.Installation;
import tidemark.installation.PySpark;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.job.Source;
import tidemark.recording.Recording;
import tidemark.verdict.Timing;

/** The plain jobs that TP 10's sides are held against. Spark's run with the JVM's default flags. */
record Baselines(BenchRunner runner) {
    static final String COURSE_SPARK = "Course Spark";
    static final String COURSE_PYSPARK = "Course PySpark";
    static final String PLAIN_FLINK = "Plain Flink";

    void courseSpark(Input input) throws IOException {
        measure(
                input,
                COURSE_SPARK,
                java(Side.SPARK, "tidemark.spark.baseline.CourseSpark", input.files(), runner.fresh("baseline")));
    }

    /** The same job as a script. */
    void coursePySpark(Input input, PySpark pySpark) throws IOException {
        ProcessBuilder alone = new ProcessBuilder(
                        pySpark.python(), script().toString(), input.files().toString())
                .directory(Files.createDirectory(runner.fresh("baseline")).toFile());
        alone.environment().put("PYSPARK_PYTHON", pySpark.python());
        measure(input, COURSE_PYSPARK, alone);
    }

    /** Compares that script with TP 10 on Flink DataStream. */
    Series scriptAndPort(Input input, PySpark pySpark) throws IOException {
        Path port = runner.installation()
                .home()
                .resolve("flink-version/src/main/java/tidemark/flink/logs/DataStreamLogs.java");
        Series compared = new Series(input.name(), "the script and a port");
        runner.measure(
                input.name(),
                compared.subject(),
                runner.tidemark(
                        "compare",
                        script(),
                        port,
                        "--input",
                        input.files(),
                        "--python",
                        pySpark.python(),
                        "--out",
                        runner.fresh("compare")),
                0);
        return compared;
    }

    private Path script() {
        return runner.installation().home().resolve("spark-version/src/main/python/course_spark.py");
    }

    /** Flink's own source would give other windows, so it runs as a side does. */
    void plainFlink(Input input) throws IOException {
        Recording steps = input.recording();
        Side side = new Side("plain-flink", PLAIN_FLINK, Side.Engine.FLINK, Side.FLINK_DATASTREAM.kind());
        Source program = JobFolder.source(runner.installation()
                .home()
                .resolve("flink-version/src/main/java/tidemark/flink/baseline/PlainFlink.java"));
        Job job = steps.job().with(Map.of(side, program), steps.job().traits());
        new SideTrials(runner)
                .alone(
                        input.name(),
                        new Recording(steps.layout(), job, steps.schedule(), steps.partitions()),
                        side,
                        Map.of(Timing.BATCH, input.prediction()),
                        List.of());
    }

    /** The process times its two queries itself, in turns, and fails unless they agree. */
    void lambdasAndColumns(long rows) throws IOException {
        runner.uncounted()
                .measure(
                        "",
                        "The lambda trial",
                        java(Side.SPARK, "tidemark.spark.baseline.LambdasAndColumns", rows, runner.fresh("baseline")),
                        0);
        for (String line : Files.readAllLines(runner.output())) {
            String[] parts = line.split("=", -1);
            runner.figures().add("batch query", parts[0], Measure.SECONDS, Double.parseDouble(parts[1]));
        }
        runner.figures()
                .compare(new Series("batch query", "typed lambdas"), new Series("batch query", "column expressions"));
    }

    /** A baseline prints its closed windows, requests and errors. Its p95 may be approximate, and is not checked. */
    private void measure(Input input, String name, ProcessBuilder process) throws IOException {
        runner.measure(input.name(), name, process, 0);
        List<WindowRow> closed = WindowRow.of(input.prediction().history().current());
        String expected = closed.size() + " " + WindowRow.sum(closed, WindowRow::requests) + " "
                + WindowRow.sum(closed, WindowRow::errors);
        String printed = Files.readString(runner.output()).strip();
        if (!printed.equals(expected)) {
            throw new Refusal(name + " counted '" + printed + "' windows, requests and errors, and the model '"
                    + expected + "', so its timing does not count.");
        }
    }

    private ProcessBuilder java(Side side, String mainClass, Object... arguments) throws IOException {
        ProcessBuilder process =
                new ProcessBuilder(Stream.concat(Stream.of(Installation.java(), mainClass), Stream.of(arguments))
                        .map(String::valueOf)
                        .toList());
        process.environment().put("CLASSPATH", runner.installation().classPath(side));
        return process;
    }
}
