package tidemark.scenario;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tidemark.files.Disk;
import tidemark.intake.Yaml;
import tidemark.job.Job;
import tidemark.text.Lists;

/** Reads and writes scenario files. */
public record ScenarioFile(Dialect dialect) {
    private static final int MOST_STEPS = 1_000;

    public Scenario read(Path file) throws IOException {
        Yaml root = Yaml.read(file, Files.newInputStream(file));
        Map<String, Yaml> fields = root.fields(Lists.join(List.of("title", "teaches", "steps", "expect"), settings()));
        Job job = job(fields);
        Yaml steps = fields.get("steps");
        if (steps == null) {
            throw root.mistake("a scenario needs 'steps'");
        }
        if (steps.items().size() > MOST_STEPS) {
            throw steps.mistake("a scenario has at most " + MOST_STEPS + " steps");
        }
        Scenario scenario = new Scenario(
                fields.containsKey("title") ? fields.get("title").text() : Disk.name(file),
                fields.containsKey("teaches")
                        ? fields.get("teaches").text().strip().replace('\n', ' ')
                        : "",
                job,
                steps.items().stream().map(this::step).toList(),
                fields.containsKey("expect") ? dialect.expected(fields.get("expect"), job) : List.of());
        if (scenario.events().isEmpty()) {
            throw steps.mistake("the steps hold no event, so there is nothing to compare");
        }
        return scenario;
    }

    /** The clock is the command's to choose. */
    private List<String> settings() {
        return dialect.job().settings().keySet().stream()
                .filter(name -> !name.equals("clock"))
                .toList();
    }

    /** Adds the settings one at a time, so that a mistake is reported on the line that makes it one. */
    private Job job(Map<String, Yaml> fields) {
        Map<String, String> given = new HashMap<>();
        Job job = dialect.job();
        for (String name : settings()) {
            Yaml value = fields.get(name);
            if (value != null) {
                job = value.as(text -> {
                    given.put(name, text);
                    return dialect.job().with(given);
                });
            }
        }
        return job;
    }

    private Scenario.Stage step(Yaml step) {
        if (step.isList()) {
            return new Scenario.Stage(
                    false,
                    step.items().stream()
                            .map(event -> new Scenario.Event(event.line(), event.as(dialect::toRecord)))
                            .toList());
        }
        if (!step.text().equals("idle")) {
            throw step.mistake("a step is 'idle' or a list of events in brackets, such as [" + step.text() + "]");
        }
        return Scenario.Stage.IDLE;
    }

    /** For scenarios that the hunt makes, whose texts need no quoting. */
    public void write(Path file, Scenario scenario) throws IOException {
        Disk.replace(file, text -> {
            text.append("title: ").append(scenario.title()).append('\n');
            for (String name : settings()) {
                text.append(name + ": " + scenario.job().settings().get(name) + "\n");
            }
            text.append("steps:\n");
            for (Scenario.Stage step : scenario.steps()) {
                String events = step.events().stream()
                        .map(event -> dialect.toEvent(event.record()))
                        .collect(Collectors.joining(", ", "[", "]"));
                text.append("  - ").append(step.idle() ? "idle" : events).append('\n');
            }
        });
    }
}
