package tidemark.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tidemark.bench.Figures.Measure;
import tidemark.files.Disk;
import tidemark.job.Side;
import tidemark.layout.Layout;
import tidemark.logs.model.WindowRow;
import tidemark.sides.Installation;
import tidemark.text.Lists;
import tidemark.text.Refusal;

/** Whole processes, timed from start to exit: Tidemark's own commands, and the baselines. */
record ProcessTrials(Installation installation, Figures figures, Path scratch) {
    static final String COMPARE = "tidemark compare";
    static final String COURSE_SPARK = "Course Spark";
    static final String PLAIN_FLINK = "Plain Flink";
    static final List<String> QUICK_COMMANDS = List.of("tidemark --help", "tidemark explain", "tidemark check");

    /** It exits with 0 only if every side agreed with the model. */
    void compare(Input input) throws IOException {
        Disk.delete(runFolder());
        measure(
                input,
                COMPARE,
                tidemark(
                        "compare",
                        "logs",
                        "--input",
                        input.files().toString(),
                        "--files-per-batch",
                        "3",
                        "--out",
                        runFolder().toString()));
    }

    /** On the run that {@link #compare} has just left. */
    void quickCommands(Input input) throws IOException {
        List<ProcessBuilder> commands = List.of(
                tidemark("--help"),
                tidemark("explain", runFolder().toString()),
                tidemark(
                        "check",
                        "logs",
                        "--results",
                        new Layout(runFolder()).of(Side.SPARK).parquet().toString(),
                        "--input",
                        input.files().toString()));
        for (int at = 0; at < commands.size(); at++) {
            figures.add(
                    input.name(),
                    QUICK_COMMANDS.get(at),
                    Measure.SECONDS,
                    run(QUICK_COMMANDS.get(at), commands.get(at)));
        }
    }

    void courseSpark(Input input) throws IOException {
        baseline(
                input,
                COURSE_SPARK,
                java(Side.SPARK, "tidemark.spark.baseline.CourseSpark", input.files(), freshFolder()));
    }

    void plainFlink(Input input) throws IOException {
        Disk.delete(input.recording().layout().of(Side.FLINK_DATASTREAM).root());
        baseline(
                input,
                PLAIN_FLINK,
                java(
                        Side.FLINK_DATASTREAM,
                        "tidemark.flink.baseline.PlainFlink",
                        input.recording().layout().root()));
    }

    /** The process times its two queries itself, in turns, and fails unless they agree. */
    void lambdasAndColumns(long rows) throws IOException {
        run("The lambda trial", java(Side.SPARK, "tidemark.spark.baseline.LambdasAndColumns", rows, freshFolder()));
        for (String line : Files.readAllLines(output())) {
            figures.add(
                    Bench.QUERY,
                    line.substring(0, line.indexOf('=')),
                    Measure.SECONDS,
                    Double.parseDouble(line.substring(line.indexOf('=') + 1)));
        }
    }

    /** A baseline prints its closed windows, requests and errors. Its p95 may be approximate, and is not checked. */
    private void baseline(Input input, String name, ProcessBuilder process) throws IOException {
        measure(input, name, process);
        List<WindowRow> closed = WindowRow.of(input.prediction().history().current());
        String expected = closed.size() + " " + WindowRow.sum(closed, WindowRow::requests) + " "
                + WindowRow.sum(closed, WindowRow::errors);
        String printed = Files.readString(output()).strip();
        if (!printed.equals(expected)) {
            throw new Refusal(name + " counted '" + printed + "' windows, requests and errors, and the model '"
                    + expected + "', so its timing does not count.");
        }
    }

    private void measure(Input input, String name, ProcessBuilder process) throws IOException {
        try (MemoryWatch memory = new MemoryWatch()) {
            Bench.record(figures, input, name, run(name, process), memory);
        }
    }

    private double run(String name, ProcessBuilder builder) throws IOException {
        Path log = scratch.resolve("last.log");
        long start = System.nanoTime();
        int status = builder.redirectOutput(output().toFile())
                .redirectError(log.toFile())
                .start()
                .onExit()
                .join()
                .exitValue();
        if (status != 0) {
            throw new Refusal(name + " ended with status " + status + ", so its timing does not count. See " + output()
                    + " and " + log);
        }
        return (System.nanoTime() - start) / 1e9;
    }

    private ProcessBuilder tidemark(String... arguments) {
        return new ProcessBuilder(Lists.join(List.of(installation.launcher().toString()), List.of(arguments)));
    }

    /** With the JVM's default flags. */
    private ProcessBuilder java(Side side, String mainClass, Object... arguments) throws IOException {
        ProcessBuilder process =
                new ProcessBuilder(Stream.concat(Stream.of(Installation.java(), mainClass), Stream.of(arguments))
                        .map(String::valueOf)
                        .toList());
        process.environment().put("CLASSPATH", installation.classPath(side));
        return process;
    }

    private Path freshFolder() throws IOException {
        Disk.delete(scratch.resolve("baseline"));
        return scratch.resolve("baseline");
    }

    private Path runFolder() {
        return scratch.resolve("compare");
    }

    private Path output() {
        return scratch.resolve("last.out");
    }
}
