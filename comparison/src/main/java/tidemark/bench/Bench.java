package tidemark.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.bench.Figures.Measure;
import tidemark.files.Disk;
import tidemark.files.Json;
import tidemark.job.Side;
import tidemark.logs.LogStream;
import tidemark.report.Console;
import tidemark.report.TextTable;
import tidemark.sides.Installation;
import tidemark.simulator.Simulator;
import tidemark.text.Lists;

/**
 * Measures every subject once in each round, so that a slow spell of the machine falls on all of them alike.
 *
 * @param courseStream null for the simulator's
 * @param linesPerFile of the large stream, which has 30 files
 */
public record Bench(
        Installation installation,
        Console console,
        @Nullable Path courseStream,
        int linesPerFile,
        int rounds,
        Path out) {
    static final String COURSE = "course";
    static final String LARGE = "large";
    static final String TENTH = "a tenth of large";
    static final String MANY_FILES = "300 files";
    static final String QUERY = "batch query";

    private record Ratio(String workload, String subject, String otherWorkload, String other) {
        Ratio(String workload, String subject, String other) {
            this(workload, subject, workload, other);
        }

        String title() {
            return workload.equals(otherWorkload)
                    ? workload + ": " + subject + " / " + other
                    : subject + ": " + workload + " / " + otherWorkload;
        }
    }

    public void run() throws IOException {
        // It stays after a failure, as evidence, until the next benchmark.
        Path scratch = out.resolve("tidemark-scratch").toAbsolutePath();
        Disk.delete(scratch);
        // Unlike the sides, the baselines would not notice that this process has gone.
        Runtime.getRuntime()
                .addShutdownHook(
                        new Thread(() -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroy)));
        Figures figures = new Figures();
        console.note("bench: writing the streams");
        int files = Simulator.COURSE_FILES;
        Input course = courseStream == null
                ? Input.simulated(COURSE, scratch.resolve("course"), files, LogStream.COURSE_LINES)
                : Input.copied(COURSE, scratch.resolve("course"), courseStream);
        Input large = Input.simulated(LARGE, scratch.resolve("large"), files, linesPerFile);
        Input tenth = Input.simulated(TENTH, scratch.resolve("tenth"), files, Math.max(1, linesPerFile / 10));
        Input manyFiles = Input.simulated(MANY_FILES, scratch.resolve("many"), 10 * files, LogStream.COURSE_LINES);

        console.note("bench: one run that is not counted, to fill the caches");
        new ProcessTrials(installation, new Figures(), scratch).compare(course);
        ProcessTrials processes = new ProcessTrials(installation, figures, scratch);
        SideTrials sides = new SideTrials(installation, figures);
        for (int round = 1; round <= rounds; round++) {
            for (Input input : List.of(course, large)) {
                console.note("bench: round " + round + " of " + rounds + ", " + input.name());
                processes.courseSpark(input);
                processes.plainFlink(input);
                for (Side side : Side.ALL) {
                    sides.throughput(side, input);
                }
                processes.compare(input);
                if (input.equals(course)) {
                    processes.quickCommands(course);
                }
            }
            processes.compare(tenth);
            processes.compare(manyFiles);
        }
        console.note("bench: live delays, and lambdas against columns");
        for (Side side : Side.ALL) {
            sides.live(side, course, scratch.resolve("live"));
        }
        processes.lambdasAndColumns(large.lines());
        report(figures, List.of(course, large, tenth, manyFiles));
        Disk.delete(scratch);
    }

    static void record(Figures figures, Input input, String subject, double seconds, MemoryWatch memory) {
        figures.add(input.name(), subject, Measure.SECONDS, seconds);
        if (input.name().equals(LARGE)) {
            figures.add(LARGE, subject, Measure.LINES_PER_SECOND, input.lines() / seconds);
        }
        memory.peakMegabytes()
                .ifPresent(peak -> figures.add(input.name(), subject, Measure.PEAK_MEMORY_MB, (double) peak));
    }

    private record Machine(int cores, String system, String java) {}

    /** {@code bench.json}. */
    private record Saved(
            int rounds,
            Machine machine,
            Map<String, Long> lines,
            List<Figures.Figure> figures,
            Map<String, Double> ratios) {}

    private void report(Figures figures, List<Input> inputs) throws IOException {
        Machine machine = new Machine(
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name") + " " + System.getProperty("os.arch"),
                Runtime.version().toString());
        Saved saved = new Saved(rounds, machine, new LinkedHashMap<>(), figures.all(), new LinkedHashMap<>());
        inputs.forEach(input -> saved.lines().put(input.name(), input.lines()));
        figures.groups().forEach((title, group) -> {
            TextTable table = new TextTable(console.messages(), "ll");
            group.forEach(figure -> table.row(figure.subject(), figure.text()));
            console.result(Lists.join(List.of(title), table.lines()));
        });
        TextTable ratios = new TextTable(console.messages(), "lr");
        for (Ratio ratio : ratios()) {
            double value = figures.median(ratio.workload(), ratio.subject(), Measure.SECONDS)
                    / figures.median(ratio.otherWorkload(), ratio.other(), Measure.SECONDS);
            saved.ratios().put(ratio.title(), value);
            ratios.row(ratio.title(), String.format(Locale.ROOT, "%.2f", value));
        }
        console.result(Lists.join(List.of("ratios of median times"), ratios.lines()));
        Json.write(out.resolve("bench.json"), saved);
        Chart.write(out.resolve("bench.svg"), figures);
        console.result("Medians, with the least and the most. Saved as " + out.resolve("bench.json") + " and "
                + out.resolve("bench.svg"));
    }

    private static List<Ratio> ratios() {
        List<Ratio> ratios =
                new ArrayList<>(List.of(new Ratio(COURSE, ProcessTrials.COMPARE, ProcessTrials.COURSE_SPARK)));
        ProcessTrials.QUICK_COMMANDS.forEach(
                command -> ratios.add(new Ratio(COURSE, command, ProcessTrials.COURSE_SPARK)));
        ratios.addAll(List.of(
                new Ratio(LARGE, ProcessTrials.COURSE_SPARK, Side.SPARK.title()),
                new Ratio(LARGE, ProcessTrials.PLAIN_FLINK, Side.FLINK_DATASTREAM.title()),
                new Ratio(LARGE, ProcessTrials.PLAIN_FLINK, Side.FLINK_TABLE.title()),
                new Ratio(LARGE, ProcessTrials.COMPARE, ProcessTrials.COURSE_SPARK),
                new Ratio(LARGE, ProcessTrials.COMPARE, TENTH, ProcessTrials.COMPARE),
                new Ratio(MANY_FILES, ProcessTrials.COMPARE, COURSE, ProcessTrials.COMPARE),
                new Ratio(QUERY, "typed lambdas", "column expressions")));
        return ratios;
    }
}
