package tidemark.cli;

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
import tidemark.job.Clock;
import tidemark.job.Mode;
import tidemark.job.Refusal;
import tidemark.report.Console;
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
        return engines.run(console, sides -> {
            ScenarioRunner runner = new ScenarioRunner(sides, console);
            Map<String, Integer> seen = new HashMap<>();
            List<String> failed = new ArrayList<>();
            for (Map.Entry<Path, Scenario> each : scenarios.entrySet()) {
                int copy = seen.merge(stem(each.getKey()), 1, Integer::sum);
                String name = stem(each.getKey()) + (copy == 1 ? "" : "~" + copy);
                if (runner.show(each.getValue(), each.getKey(), out.resolve(name)) != Status.AGREE) {
                    failed.add(name);
                }
            }
            console.result(
                    console.messages().get("scenario.total", scenarios.size() - failed.size(), failed.size(), out));
            failed.forEach(name -> console.result("  ✗ " + name));
            return failed.isEmpty() ? Status.AGREE : Status.DIFFER;
        });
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
