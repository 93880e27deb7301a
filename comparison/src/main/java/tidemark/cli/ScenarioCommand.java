package tidemark.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tidemark.files.Disk;
import tidemark.folder.intake.JobFolder;
import tidemark.folder.scenario.Dialects;
import tidemark.intake.InputFiles;
import tidemark.job.Clock;
import tidemark.job.Idleness;
import tidemark.job.Mode;
import tidemark.report.Console;
import tidemark.report.VerdictFiles;
import tidemark.scenario.Dialect;
import tidemark.scenario.Scenario;
import tidemark.scenario.ScenarioFile;
import tidemark.scenario.ScenarioRunner;
import tidemark.sides.Installation;
import tidemark.sides.JobFailure;
import tidemark.sides.Sides;
import tidemark.text.Causes;
import tidemark.text.Refusal;
import tidemark.verdict.Status;

@Command(name = "scenario", description = "Run small YAML schedules on the real engines, and trace them step by step.")
public final class ScenarioCommand implements Callable<Integer> {
    private static final String EXTENSION = "(?i)\\.ya?ml$";

    private final Dialects dialects;

    private record Loaded(Dialect dialect, Scenario scenario) {}

    @Parameters(
            paramLabel = "FILE|FOLDER|NAME",
            description = "By default, all that come with Tidemark. A job folder stands for its own.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    List<String> names = new ArrayList<>();

    @Option(
            names = "--clock",
            paramLabel = "CLOCK",
            description = "shared, native or textbook. What a file expects is checked on its own clock only.")
    @Nullable
    Clock clock;

    @Option(
            names = "--idleness",
            paramLabel = "STEPS",
            description = "In place of a file's own, whose expectations then go unchecked too.")
    @Nullable
    Idleness idleness;

    @Option(names = "--out", paramLabel = "DIR", description = "Gets a run folder for each scenario.")
    Path out = Path.of("out", "scenarios");

    @Mixin
    EngineOptions engines;

    @Mixin
    OutputOptions output;

    public ScenarioCommand(Dialects dialects) {
        this.dialects = dialects;
    }

    /** Each folder is taken off the map once it has its verdict. After a failure, the others have none. */
    @Override
    public Integer call() throws IOException {
        Console console = output.console();
        Map<Path, Path> folders = new LinkedHashMap<>();
        Map<String, Integer> seen = new HashMap<>();
        for (Path file : files()) {
            int copy = seen.merge(stem(file), 1, Integer::sum);
            folders.putIfAbsent(file, out.resolve(stem(file) + (copy == 1 ? "" : "~" + copy)));
        }
        try {
            // Every file is read before any engine starts, so that a mistake shows at once.
            Map<Path, Loaded> scenarios = new LinkedHashMap<>();
            for (Path file : folders.keySet()) {
                Dialect dialect = dialects.ofScenario(require(file));
                Scenario scenario = new ScenarioFile(dialect).read(file);
                if (clock == Clock.TEXTBOOK && scenario.job().mode() != Mode.APPEND && names.isEmpty()) {
                    console.note("Leaving out " + stem(file) + ": the textbook clock runs in append mode only.");
                } else {
                    scenarios.put(file, new Loaded(dialect, scenario.with(output.typed("clock", Idleness.SETTING))));
                }
            }
            return engines.run(console, sides -> run(scenarios, folders, sides, console));
        } catch (IOException | RuntimeException failure) {
            folders.values()
                    .forEach(folder ->
                            VerdictFiles.withdraw(folder, dialects.usual().job().name(), Causes.describe(failure)));
            throw failure;
        }
    }

    private Status run(Map<Path, Loaded> scenarios, Map<Path, Path> folders, Sides sides, Console console)
            throws IOException {
        sides.stayWarm();
        Status status = Status.AGREE;
        List<Path> failed = new ArrayList<>();
        for (Map.Entry<Path, Loaded> each : scenarios.entrySet()) {
            Path folder = requireNonNull(folders.get(each.getKey()));
            Status own = run(
                    each.getValue(),
                    each.getKey(),
                    folder,
                    new ScenarioRunner(each.getValue().dialect(), sides, console));
            if (own != Status.AGREE) {
                failed.add(folder);
            }
            status = status.worst(own);
            folders.remove(each.getKey());
        }
        console.result(console.messages().get("scenario.total", scenarios.size() - failed.size(), failed.size(), out));
        failed.forEach(folder -> console.result("  ✗ " + Disk.name(folder)));
        return status;
    }

    /** A job that fails keeps no other scenario from running. */
    private static Status run(Loaded loaded, Path file, Path folder, ScenarioRunner runner) throws IOException {
        try {
            return runner.show(loaded.scenario(), file, folder) ? Status.AGREE : Status.DIFFER;
        } catch (JobFailure failure) {
            VerdictFiles.withdraw(folder, loaded.scenario().job().name(), failure.getMessage());
            runner.console().note("tidemark: " + file + ": " + failure.getMessage());
            return Status.UNKNOWN;
        }
    }

    private List<Path> files() throws IOException {
        Path builtIn = Installation.current().scenarios();
        List<Path> files = new ArrayList<>();
        for (String name : names.isEmpty() ? List.of(builtIn.toString()) : names) {
            Path known = builtIn.resolve(name.replaceFirst(EXTENSION, "") + ".yaml");
            Path path = Files.exists(Path.of(name)) || !Files.exists(known) ? Path.of(name) : known;
            files.addAll(
                    Files.isDirectory(path)
                            ? yamlFiles(JobFolder.exists(path) ? path.resolve("scenarios") : path)
                            : List.of(path));
        }
        return files;
    }

    private static Path require(Path file) throws IOException {
        if (!Files.exists(file)) {
            List<Path> builtIn = yamlFiles(Installation.current().scenarios());
            throw new Refusal("'" + file + "' is no file, folder or scenario of Tidemark's. Those are: "
                    + builtIn.stream().map(ScenarioCommand::stem).collect(Collectors.joining(", ")) + ".");
        }
        return file;
    }

    private static List<Path> yamlFiles(Path folder) throws IOException {
        List<Path> files = InputFiles.list(folder).stream()
                .filter(file -> !stem(file).equals(Disk.name(file)))
                .toList();
        if (files.isEmpty()) {
            throw new Refusal(folder + " holds no .yaml file.");
        }
        return files;
    }

    private static String stem(Path file) {
        return Disk.name(file).replaceFirst("(?<=[^.])" + EXTENSION, "");
    }
}
