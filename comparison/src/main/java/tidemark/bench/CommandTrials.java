package tidemark.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import tidemark.bench.Figures.Measure;
import tidemark.bench.Figures.Series;
import tidemark.errors.Refusal;
import tidemark.io.Disk;

/** Times the commands that people use on a job of their own: a comparison in SQL, a rerun under {@code --watch}, and a hunt. */
record CommandTrials(BenchRunner runner) {
    static final String RERUN = "a --watch rerun";

    private static final int LINES_FOR_A_SCHEDULE = 2_000;
    private static final int RERUNS = 3;

    /** It is held against TP 10's programs on the same two engines. */
    void sqlJob(String workload, Path files) throws IOException {
        runner.measure(
                workload,
                "a SQL job",
                runner.tidemark("compare", sqlFolder(), "--input", files, "--out", runner.fresh("compare")),
                0);
        runner.measure(
                workload,
                "TP 10 on two sides",
                runner.tidemark(
                        "compare",
                        "logs",
                        "--input",
                        files,
                        "--sides",
                        "spark,flink-table",
                        "--out",
                        runner.fresh("compare")),
                0);
        runner.figures().compare(new Series(workload, "a SQL job"), new Series(workload, "TP 10 on two sides"));
    }

    void warmUpSql(Input course) throws IOException {
        runner.warmUp(() -> runner.uncounted()
                .measure(
                        course.name(),
                        "a SQL job",
                        runner.tidemark(
                                "compare", sqlFolder(), "--input", course.files(), "--out", runner.fresh("compare")),
                        0));
    }

    /** From the save of the Flink script to the next verdict, several times. */
    void watch(Input course) throws IOException {
        Path job = sqlFolder();
        Process watching = runner.tidemark(
                        "compare", job, "--input", course.files(), "--watch", "--out", runner.fresh("compare"))
                .redirectErrorStream(true)
                .start();
        try (BufferedReader said = watching.inputReader(UTF_8)) {
            awaitAgreement(said);
            for (int rerun = 0; rerun < RERUNS; rerun++) {
                long saved = System.nanoTime();
                Files.writeString(job.resolve("flink.sql"), "-- edited\n", StandardOpenOption.APPEND);
                awaitAgreement(said);
                runner.figures().add(course.name(), RERUN, Measure.SECONDS, (System.nanoTime() - saved) / 1e9);
            }
        } finally {
            watching.destroy();
            watching.onExit().join();
        }
        runner.figures().compare(new Series(course.name(), RERUN), new Series(course.name(), Baselines.COURSE_SPARK));
    }

    private void awaitAgreement(BufferedReader said) {
        String waiting = runner.console().messages().get("watch.waiting");
        List<String> lines =
                said.lines().takeWhile(line -> !line.equals(waiting)).toList();
        if (lines.stream()
                .noneMatch(line -> line.startsWith(runner.console().messages().get("verdict.agree")))) {
            throw new Refusal(RERUN + " did not agree, so its timing does not count: " + String.join(" ", lines));
        }
    }

    /** It grows with the large stream, as the other long trials do. */
    void hunt(int linesPerFile) throws IOException {
        int schedules = Math.max(1, linesPerFile / LINES_FOR_A_SCHEDULE);
        runner.measure(
                schedules + " schedules",
                "tidemark hunt",
                runner.tidemark("hunt", "--runs", schedules, "--out", runner.fresh("hunt")),
                0);
    }

    /** TP 10 in SQL, with the greatest latency for the percentile, which Flink's SQL can only get by sorting. */
    private Path sqlFolder() throws IOException {
        Path job = runner.fresh("logs-sql");
        Disk.copy(runner.installation().jobs().resolve("logs-sql"), job);
        for (String script : List.of("spark.sql", "flink.sql")) {
            Files.writeString(
                    job.resolve(script),
                    Files.readString(job.resolve(script))
                            .replaceFirst("(?s)(AS errors,).*AS p95_ms", "$1 max(latency) AS p95_ms"));
        }
        return job;
    }
}
