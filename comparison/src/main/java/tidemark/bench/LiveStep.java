package tidemark.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import tidemark.bench.Figures.Measure;
import tidemark.bench.Figures.Series;
import tidemark.collections.Lists;
import tidemark.io.Disk;
import tidemark.logs.LogStream;
import tidemark.simulator.Simulator;

/** Times the steps of a live run around one of them. It resumes from a run that had the earlier ones all at once. */
record LiveStep(BenchRunner runner, Series series, List<String> command, Path out, Path before, int timed)
        implements Trial {

    static LiveStep around(BenchRunner runner, int step, int timed) throws IOException {
        Path folder = runner.fresh("live-" + step);
        Path input = folder.resolve("input");
        Path out = folder.resolve("out");
        Path before = folder.resolve("before");
        LogStream stream = new LogStream(Simulator.DEFAULT_SEED, LogStream.COURSE_LINES);
        int files = Math.max(1, step - timed);
        Simulator simulator = new Simulator(input);
        simulator.writeAll(stream, files);
        List<String> compare = runner.tidemark(
                        "compare", "logs", "--input", input, "--files-per-batch", 1, "--out", out)
                .command();
        runner.uncounted().measure("", BenchRunner.COMPARE, new ProcessBuilder(compare), 0);
        Disk.move(out, before);
        // With files waiting, it never idles.
        simulator.write(stream, files, files + 2 * timed, Duration.ZERO, name -> {});
        return new LiveStep(
                runner,
                new Series("live steps", String.format(Locale.ROOT, "step %,d", step)),
                Lists.join(compare, List.of("--resume", "--live", "--trigger", "100ms", "--for", "1h")),
                out,
                before,
                timed);
    }

    @Override
    public void run() throws IOException {
        Disk.delete(out);
        Disk.copy(before, out);
        Process live =
                new ProcessBuilder(command).redirectError(runner.log().toFile()).start();
        try (BufferedReader screen = live.inputReader(UTF_8)) {
            int seen = 0;
            long last = 0;
            for (String line = screen.readLine(); line != null; line = screen.readLine()) {
                if (line.contains("Files waiting")) {
                    // The first few warm the engines up.
                    if (++seen > timed / 2 && seen <= timed * 3 / 2) {
                        runner.figures()
                                .add(
                                        series.workload(),
                                        series.subject(),
                                        Measure.SECONDS,
                                        (System.nanoTime() - last) / 1e9);
                    }
                    last = System.nanoTime();
                    if (seen == timed * 3 / 2) {
                        // Unlike the process's own method, this leaves its output open.
                        live.toHandle().destroy();
                    }
                }
            }
        }
        runner.require("The live run", live, 0);
    }
}
