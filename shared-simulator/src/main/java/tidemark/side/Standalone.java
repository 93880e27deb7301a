package tidemark.side;

import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import tidemark.errors.Refusal;
import tidemark.history.Results;
import tidemark.history.Step;
import tidemark.io.CsvFile;
import tidemark.io.Disk;
import tidemark.io.NaturalOrder;
import tidemark.job.BuiltIn;
import tidemark.job.Jobs;
import tidemark.job.Side;
import tidemark.rows.Rows;
import tidemark.runfolder.Layout;
import tidemark.runfolder.StepFolder;
import tidemark.simulator.Simulation;
import tidemark.simulator.Simulator;

/**
 * One job with no comparison around it: from an IDE, {@code spark-submit} or {@code flink run}. It reads files that
 * are exactly in the simulator's format, or a simulated stream, and prints its results.
 */
public final class Standalone {
    private final Map<String, String> options = new HashMap<>();
    private final BuiltIn job;

    private Standalone(Side side, BuiltIn usual, String[] arguments) {
        int named = arguments.length > 0 && !arguments[0].startsWith("--") ? 1 : 0;
        BuiltIn chosen = named == 1 ? Jobs.parse(arguments[0]) : usual;
        List<String> known = new ArrayList<>(List.of("input", "out", "side", "files-per-batch"));
        known.addAll(chosen.tables().keySet());
        known.addAll(chosen.settings().keySet());
        options.put("side", side.name());
        for (int at = named; at < arguments.length; at += 2) {
            String name = arguments[at].replaceFirst("^--", "");
            if (!known.contains(name) || at + 1 == arguments.length) {
                throw new Refusal("Cannot use '" + arguments[at] + "'. Give a job, then any of these with a value: --"
                        + String.join(", --", known) + ".");
            }
            options.put(name, arguments[at + 1]);
        }
        job = chosen.with(options);
    }

    /** The side and the job are defaults, which the arguments may change. */
    public static void run(Side side, BuiltIn job, String[] arguments, Callable<Engine> starter) throws Exception {
        new Standalone(side, job, arguments).run(starter);
    }

    private void run(Callable<Engine> starter) throws Exception {
        String out = options.get("out");
        Path folder = out == null
                ? Files.createTempDirectory("tidemark")
                : Disk.path(out).toAbsolutePath();
        if (!Disk.list(folder).isEmpty()) {
            throw new Refusal(folder + " is not empty. Give a new folder to --out.");
        }
        try {
            Task task = new Task(Side.parse(requireNonNull(options.get("side"))), job, new Layout(folder));
            writeTables(task.layout());
            writeSteps(task);
            try (Engine engine = starter.call();
                    Engine.Run run = engine.start(task, repaired -> {})) {
                // A job on a cluster would outlive Ctrl-C.
                Runtime.getRuntime().addShutdownHook(new Thread(run::close));
                Results results = new Driver(task, run).catchUp(true, done -> {});
                System.out.print(Files.readString(task.folder().write(job, results, CsvFile::write)));
                System.out.println(task.side().title() + " " + engine.version() + " read "
                        + results.history().read() + " records.");
            }
        } finally {
            if (out == null) {
                Disk.delete(folder);
            }
        }
    }

    private void writeTables(Layout layout) throws IOException {
        for (Map.Entry<String, Rows> simulated : job.simulation().tables().entrySet()) {
            String name = simulated.getKey();
            String file = options.get(name);
            if (file == null && options.containsKey("input")) {
                throw new Refusal("--input needs --" + name + ": a wrong table gives wrong results.");
            }
            Rows table = simulated.getValue();
            (file == null ? table : Rows.read(Disk.path(file), table.schema())).write(layout.table(name));
        }
    }

    private void writeSteps(Task task) throws IOException {
        String input = options.get("input");
        if (input == null) {
            new Simulator(task.layout().simulated()).writeCourseStream(job.simulation());
        }
        List<Path> files =
                NaturalOrder.sorted(Disk.visible(input == null ? task.layout().simulated() : Disk.path(input)));
        int perBatch = Integer.parseInt(
                options.getOrDefault("files-per-batch", "" + job.input().filesPerBatch()));
        if (files.isEmpty() || perBatch < 1) {
            throw new Refusal("--input must be a folder with files in it, and --files-per-batch 1 or more.");
        }
        List<Step> steps = new ArrayList<>();
        for (int first = 0; first < files.size(); first += perBatch) {
            steps.add(stage(
                    task, Step.after(steps, false), files.subList(first, Math.min(files.size(), first + perBatch))));
        }
        steps.add(stage(task, Step.after(steps, true), List.of()));
        task.steps().release(steps);
    }

    private Step stage(Task task, Step step, List<Path> files) throws IOException {
        Simulation format = job.simulation();
        try (StepFolder.Records records = task.steps().stage(step)) {
            for (Path file : files) {
                try (BufferedReader lines = Files.newBufferedReader(file)) {
                    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                        if (!line.isBlank()) {
                            records.add(format.toRecord(line));
                        }
                    }
                }
            }
        }
        return step;
    }
}
