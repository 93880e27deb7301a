package tidemark.scenario;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import tidemark.collections.Lists;
import tidemark.definition.InputYaml;
import tidemark.definition.JobFolder;
import tidemark.intake.formats.Yaml;
import tidemark.io.Disk;
import tidemark.job.Clock;
import tidemark.job.Idleness;
import tidemark.job.Job;
import tidemark.job.OutputSettings;
import tidemark.report.Console;
import tidemark.run.job.ComparedJob;

/** Writes a scenario as a file that expects nothing but agreement. */
public record ScenarioWriter(Scenario scenario) {
    public void write(Path file) throws IOException {
        List<String> lines = new ArrayList<>(List.of("title: " + Yaml.quote(scenario.title())));
        lines.addAll(header(scenario.compared(), file));
        if (scenario.job().clock() != Clock.SHARED) {
            lines.add("clock: " + scenario.job().clock());
        }
        Job job = scenario.job();
        job.streams().stream()
                .filter(stream -> !job.idleness(stream)
                        .equals(scenario.compared().folder().job().idleness(stream)))
                .limit(1)
                .forEach(stream -> lines.add(Idleness.SETTING + ": " + job.idleness(stream)));
        if (!scenario.partitions().isEmpty()) {
            String lists = scenario.partitions().entrySet().stream()
                    .map(each -> each.getValue().stream()
                            .map(Yaml::quote)
                            .collect(Collectors.joining(
                                    ", ", job.streams().size() == 1 ? "[" : each.getKey() + ": [", "]")))
                    .collect(Collectors.joining(", "));
            lines.add("partitions: " + (job.streams().size() == 1 ? lists : "{" + lists + "}"));
        }
        lines.add("steps:");
        scenario.steps().forEach(step -> lines.addAll(lines(step)));
        Disk.replace(file, text -> text.append(String.join("\n", lines)).append('\n'));
    }

    /** Short events share a line, unless each has an origin to be noted beside it. */
    private List<String> lines(Scenario.Stage step) {
        if (step.idle()) {
            return List.of("  - idle");
        }
        if (step.events().stream()
                .allMatch(event -> event.isMadeUp() && !text(event).startsWith("{"))) {
            return List.of(step.events().stream().map(this::text).collect(Collectors.joining(", ", "  - [", "]")));
        }
        List<String> lines = new ArrayList<>();
        step.events().stream()
                .collect(Collectors.groupingBy(
                        event -> scenario.job().streamOf(event.record()), LinkedHashMap::new, Collectors.toList()))
                .forEach((stream, events) -> {
                    lines.add((lines.isEmpty() ? "  - " : "    ") + stream + ":");
                    events.forEach(event -> lines.add("      - " + text(event)
                            + (event.isMadeUp()
                                    ? ""
                                    : "  # " + Console.harmless(event.origin().toString()))));
                });
        return lines;
    }

    private String text(Scenario.Event event) {
        boolean namesItsOwn = scenario.job().splitsByValue(scenario.job().streamOf(event.record()));
        return new Events(scenario.compared())
                .write(new Events.Placed(
                        event.record(), namesItsOwn ? "" : event.origin().partition()));
    }

    /** The lines that say which job it is for, with which options. */
    private static List<String> header(ComparedJob compared, Path file) {
        Job job = compared.job();
        if (!compared.isBrought()) {
            return ScenarioFile.options(compared).stream()
                    .map(name -> name + ": " + job.settings().get(name))
                    .toList();
        }
        JobFolder folder = compared.folder();
        Path here = requireNonNull(file.toAbsolutePath().normalize().getParent());
        Function<Path, String> fromHere = path -> Yaml.quote(
                here.relativize(path.toAbsolutePath().normalize()).toString().replace(File.separatorChar, '/'));
        List<String> lines = new ArrayList<>(List.of("job: " + fromHere.apply(Path.of(job.folder()))));
        job.pairing().ifPresent(output -> lines.add(OutputSettings.SETTING + ": " + Yaml.quote(output.name())));
        List<String> columns = folder.inputs().stream()
                .filter(input -> input.inferred() || input.address().onDisk().isEmpty())
                .filter(input -> !input.schema().columns().isEmpty())
                .map(input -> "  " + input.name() + ": " + InputYaml.columns(input.schema()))
                .toList();
        List<String> tables = folder.inputs().stream()
                .filter(input -> input.stream() == null && folder.replaced().containsKey(input.name()))
                .map(input -> "  " + input.name() + ": "
                        + fromHere.apply(input.address().onDisk().orElseThrow()))
                .toList();
        lines.addAll(columns.isEmpty() ? columns : Lists.join(List.of("columns:"), columns));
        lines.addAll(tables.isEmpty() ? tables : Lists.join(List.of("tables:"), tables));
        return lines;
    }
}
