package tidemark.bench;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import tidemark.bench.Figures.Measure;
import tidemark.bench.Figures.Series;
import tidemark.errors.Refusal;
import tidemark.io.Disk;
import tidemark.io.Json;
import tidemark.logs.LogFormat;
import tidemark.logs.Request;
import tidemark.notation.Times;
import tidemark.runfolder.Layout;
import tidemark.simulator.Simulator;

/**
 * What the command itself costs as a run grows: in windows, in late lines and in steps.
 *
 * @param scale 400,000 gives 1.3 million windows, 600,000 lines and 1,000 steps, of which 20 are timed
 */
record GrowthTrials(BenchRunner runner, int scale) {
    private static final long START = Times.parseIso("2024-01-15T08:00:00Z");
    private static final int MINUTE = 60_000;

    /** In the simulated log each line has its own path, and so 360 windows to itself. */
    Trial manyWindows(@Nullable Path accessLog) throws IOException {
        Path log = accessLog != null
                ? accessLog
                : write("paths", 1, scale / 110 + 1, at -> new Request(START + at * 84_000L, "/page/" + at, 200, 100));
        return () -> runner.measure(
                        "many windows",
                        BenchRunner.COMPARE,
                        runner.tidemark(
                                "compare",
                                "logs",
                                "--input",
                                log,
                                "--window",
                                "sliding:6h/1m",
                                "--out",
                                runner.fresh("compare")),
                        0)
                .usage()
                .noteOwnAs(runner.figures(), "many windows", BenchRunner.COMPARE);
    }

    /** At the course's pace, with three lines in ten from 3 to 8 minutes late. */
    Trial lateLines() throws IOException {
        int fewer = Math.max(100, scale / 200);
        Map<String, Path> streams = new LinkedHashMap<>();
        for (int linesPerFile : List.of(fewer, 10 * fewer)) {
            Random random = Simulator.random(Simulator.DEFAULT_SEED, 0);
            streams.put(
                    String.format(Locale.ROOT, "%,d lines", Simulator.COURSE_FILES * linesPerFile),
                    write(
                            "late-" + linesPerFile,
                            Simulator.COURSE_FILES,
                            linesPerFile,
                            at -> new Request(
                                    START
                                            + at * 150L
                                            - (random.nextInt(10) < 3 ? 3 * MINUTE + random.nextInt(5 * MINUTE) : 0),
                                    "/" + random.nextInt(5),
                                    random.nextInt(100) == 0 ? 500 : 200,
                                    100)));
        }
        return () -> {
            for (Map.Entry<String, Path> stream : streams.entrySet()) {
                Path out = runner.fresh("compare");
                runner.measure(
                                "late lines",
                                stream.getKey(),
                                runner.tidemark(
                                        "compare",
                                        "logs",
                                        "--input",
                                        stream.getValue(),
                                        "--files-per-batch",
                                        3,
                                        "--clock",
                                        "native",
                                        "--out",
                                        out),
                                1)
                        .usage()
                        .noteOwnAs(runner.figures(), "late lines", stream.getKey());
                JsonNode summary = Json.read(new Layout(out).summary(), JsonNode.class);
                if (summary.findValuesAsText("equalsModel").contains("false")
                        || summary.at("/explained/unexplainedWindows").asLong(1) > 0) {
                    throw new Refusal(
                            "The clocks do not explain every difference, so the timing does not count. See " + out);
                }
            }
            List<Series> keys = streams.keySet().stream()
                    .map(size -> new Series("late lines", size, Measure.OWN_PROCESSOR_SECONDS))
                    .toList();
            runner.figures().compare(keys.get(1), keys.get(0));
        };
    }

    Trial liveSteps() throws IOException {
        runner.console().note("bench: running the steps before the live ones");
        int timed = Math.max(4, Math.min(20, scale / 20_000));
        LiveStep early = LiveStep.around(runner, Math.max(timed, scale / 8_000), timed);
        LiveStep late = LiveStep.around(runner, Math.max(timed + 1, scale / 400), timed);
        return () -> {
            early.run();
            late.run();
            runner.figures().compare(late.series(), early.series());
        };
    }

    private Path write(String name, int files, int linesPerFile, IntFunction<Request> request) throws IOException {
        Path folder = runner.fresh(name);
        for (int file = 0; file < files; file++) {
            int first = file * linesPerFile;
            Disk.replace(folder.resolve("app-" + file + ".log"), text -> {
                for (int at = first; at < first + linesPerFile; at++) {
                    text.append(LogFormat.write(request.apply(at))).append('\n');
                }
            });
        }
        return folder;
    }
}
