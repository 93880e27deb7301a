package tidemark.side;

import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import tidemark.format.Disk;
import tidemark.format.LogFormat;
import tidemark.format.ZoneTable;
import tidemark.job.Job;
import tidemark.job.Names;
import tidemark.job.Refusal;
import tidemark.job.Settings;
import tidemark.job.Side;
import tidemark.result.ResultFiles;
import tidemark.result.Results;
import tidemark.schedule.NaturalOrder;
import tidemark.schedule.Step;
import tidemark.simulator.Simulator;
import tidemark.simulator.TripStream;

/**
 * One job with no comparison around it: from an IDE, {@code spark-submit} or {@code flink run}. It reads files that
 * are exactly in the course's format, or a simulated stream, and prints its results.
 */
public final class Standalone {
    private static final List<String> OPTIONS = List.of(
            "input",
            "zones",
            "out",
            "side",
            "files-per-batch",
            "window",
            "watermark",
            "mode",
            "clock",
            "threshold",
            "min-requests");

    private final Map<String, String> options = new HashMap<>();

    private Standalone(Side side, Job job, String[] arguments) {
        int named = arguments.length > 0 && !arguments[0].startsWith("--") ? 1 : 0;
        options.put("side", side.toString());
        options.put("job", named == 1 ? arguments[0] : job.toString());
        for (int at = named; at < arguments.length; at += 2) {
            String name = arguments[at].replaceFirst("^--", "");
            if (!OPTIONS.contains(name) || at + 1 == arguments.length) {
                throw new Refusal(
                        "Cannot use '" + arguments[at] + "'. Give logs or trips, then any of these with a value: --"
                                + String.join(", --", OPTIONS) + ".");
            }
            options.put(name, arguments[at + 1]);
        }
    }

    /** The side and the job are defaults, which the arguments may change. */
    public static void run(Side side, Job job, String[] arguments, Callable<Engine> starter) throws Exception {
        new Standalone(side, job, arguments).run(starter);
    }

    private void run(Callable<Engine> starter) throws Exception {
        String out = options.get("out");
        Path folder = out == null
                ? Files.createTempDirectory("tidemark")
                : Path.of(out).toAbsolutePath();
        if (!Disk.list(folder).isEmpty()) {
            throw new Refusal(folder + " is not empty. Give a new folder to --out.");
        }
        try {
            Side side = Names.parse(Side.class, requireNonNull(options.get("side")));
            Task task = new Task(side, Settings.fromMap(options), folder);
            List<Step> steps = writeSteps(task);
            try (Engine engine = starter.call();
                    Engine.Run run = engine.start(task)) {
                Results results = run.catchUp(steps, true, done -> {});
                System.out.print(Files.readString(ResultFiles.write(task.folder(), task.settings(), results)));
                System.out.println(
                        task.side().title() + " " + engine.version() + " read " + results.read() + " records.");
            }
        } finally {
            if (out == null) {
                Disk.delete(folder);
            }
        }
    }

    private List<Step> writeSteps(Task task) throws IOException {
        Job job = task.settings().job();
        List<Path> files = NaturalOrder.sorted(Disk.visible(input(task)));
        int perBatch = Integer.parseInt(options.getOrDefault("files-per-batch", Integer.toString(job.filesPerBatch())));
        if (files.isEmpty() || perBatch < 1) {
            throw new Refusal("--input must be a folder with files in it, and --files-per-batch 1 or more.");
        }
        if (job == Job.TRIPS) {
            zones().write(task.runFolder().resolve(Task.ZONES));
        }
        List<Step> steps = new ArrayList<>();
        for (int first = 0; first < files.size(); first += perBatch) {
            steps.add(stage(
                    task, Step.after(steps, false), files.subList(first, Math.min(files.size(), first + perBatch))));
        }
        steps.add(stage(task, Step.after(steps, true), List.of()));
        task.steps().release(steps);
        return steps;
    }

    private Path input(Task task) throws IOException {
        String input = options.get("input");
        if (input != null) {
            return Path.of(input);
        }
        Path simulated = task.runFolder().resolve("simulated");
        Simulator.writeCourseStream(task.settings().job(), simulated);
        return simulated;
    }

    private ZoneTable zones() throws IOException {
        String zones = options.get("zones");
        if (zones == null && options.containsKey("input")) {
            throw new Refusal("Trips from --input need --zones: a wrong zone table gives wrong boroughs.");
        }
        return zones == null ? TripStream.zones() : ZoneTable.read(Path.of(zones));
    }

    private static Step stage(Task task, Step step, List<Path> files) throws IOException {
        try (Writer text = task.steps().stage(step)) {
            for (Path file : files) {
                try (BufferedReader lines = Files.newBufferedReader(file)) {
                    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                        if (!line.isBlank()) {
                            boolean logs = task.settings().job() == Job.LOGS;
                            text.append(logs ? LogFormat.write(LogFormat.read(line)) : line)
                                    .append('\n');
                        }
                    }
                }
            }
        }
        return step;
    }
}
