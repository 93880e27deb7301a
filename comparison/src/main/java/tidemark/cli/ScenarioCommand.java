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
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tidemark.format.Disk;
import tidemark.intake.InputFiles;
import tidemark.job.Causes;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.job.Refusal;
import tidemark.report.Console;
import tidemark.report.VerdictFiles;
import tidemark.scenario.Scenario;
import tidemark.scenario.ScenarioFile;
import tidemark.scenario.ScenarioRunner;
import tidemark.sides.Installation;
import tidemark.verdict.Status;

@Command(name = "scenario", description = "Run small YAML schedules on the real engines, and trace them step by step.")
final class ScenarioCommand implements Callable<Integer> {
    private static final String EXTENSION = "(?i)\\.ya?ml$";

    @Parameters(
            paramLabel = "FILE|FOLDER|NAME",
            description = "By default, all that come with Tidemark.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    List<String> names = new ArrayList<>();

    @Option(
            names = "--clock",
            paramLabel = "CLOCK",
            description = "shared, native or textbook. What a file expects is checked on the shared one only.")
    Clock clock = Clock.SHARED;

    @Option(names = "--out", paramLabel = "DIR", description = "Gets a run folder for each scenario.")
    Path out = Path.of("out", "scenarios");

    @Mixin
    EngineOptions engines;

    @Mixin
    OutputOptions output;

    @Override
    public Integer call() throws IOException {
        Console console = output.console();
        // Every file is read before any engine starts, so that a mistake shows at once.
        Map<Path, Scenario> scenarios = new LinkedHashMap<>();
        for (Path file : files()) {
            Scenario scenario = ScenarioFile.read(file);
            if (clock == Clock.TEXTBOOK && scenario.settings().mode() != Mode.APPEND && names.isEmpty()) {
                console.note("Leaving out " + stem(file) + ": the textbook clock runs in append mode only.");
            } else {
                scenarios.put(file, scenario.onClock(clock));
            }
        }
        Map<Path, Path> folders = new LinkedHashMap<>();
        Map<String, Integer> seen = new HashMap<>();
        for (Path file : scenarios.keySet()) {
            int copy = seen.merge(stem(file), 1, Integer::sum);
            folders.put(file, out.resolve(stem(file) + (copy == 1 ? "" : "~" + copy)));
        }
        return engines.run(console, sides -> run(scenarios, folders, new ScenarioRunner(sides, console)));
    }

    /** Each folder is taken off the map once it has its verdict. */
    private Status run(Map<Path, Scenario> scenarios, Map<Path, Path> folders, ScenarioRunner runner)
            throws IOException {
        List<Path> failed = new ArrayList<>();
        try {
            for (Map.Entry<Path, Scenario> each : scenarios.entrySet()) {
                Path folder = requireNonNull(folders.get(each.getKey()));
                if (runner.show(each.getValue(), each.getKey(), folder) != Status.AGREE) {
                    failed.add(folder);
                }
                folders.remove(each.getKey());
            }
        } catch (IOException | RuntimeException failure) {
            folders.values().forEach(folder -> VerdictFiles.withdraw(folder, Job.LOGS, Causes.describe(failure)));
            throw failure;
        }
        Console console = runner.console();
        console.result(console.messages().get("scenario.total", scenarios.size() - failed.size(), failed.size(), out));
        failed.forEach(folder -> console.result("  ✗ " + Disk.name(folder)));
        return failed.isEmpty() ? Status.AGREE : Status.DIFFER;
    }

    private List<Path> files() throws IOException {
        Path builtIn = Installation.current().scenarios();
        List<Path> files = new ArrayList<>();
        for (String name : names.isEmpty() ? List.of(builtIn.toString()) : names) {
            Path path = Files.exists(Path.of(name))
                    ? Path.of(name)
                    : builtIn.resolve(name.replaceFirst(EXTENSION, "") + ".yaml");
            if (!Files.exists(path)) {
                throw new Refusal("'" + name + "' is no file, folder or scenario of Tidemark's. Those are: "
                        + yamlFiles(builtIn).stream().map(ScenarioCommand::stem).collect(Collectors.joining(", "))
                        + ".");
            }
            files.addAll(Files.isDirectory(path) ? yamlFiles(path) : List.of(path));
        }
        return files;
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
