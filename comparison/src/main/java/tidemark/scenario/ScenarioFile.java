package tidemark.scenario;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tidemark.format.Csv;
import tidemark.format.Disk;
import tidemark.job.Job;
import tidemark.job.Settings;
import tidemark.verdict.Expectation;

/** Reads and writes scenario files. */
public final class ScenarioFile {
    private static final List<String> SETTINGS = List.of("window", "watermark", "threshold", "min-requests", "mode");
    private static final List<String> FIELDS = Csv.join(List.of("title", "teaches", "steps", "expect"), SETTINGS);
    private static final int MOST_STEPS = 1_000;

    private ScenarioFile() {}

    public static Scenario read(Path file) throws IOException {
        Yaml root = Yaml.read(file);
        Map<String, Yaml> fields = root.fields(FIELDS);
        Settings settings = settings(fields);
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
                settings,
                steps.items().stream().map(ScenarioFile::step).toList(),
                fields.containsKey("expect") ? ExpectedRows.read(fields.get("expect"), settings) : Expectation.NONE);
        if (scenario.events().isEmpty()) {
            throw steps.mistake("the steps hold no event, so there is nothing to compare");
        }
        return scenario;
    }

    /** Adds the settings one at a time, so that a mistake is reported on the line that makes it one. */
    private static Settings settings(Map<String, Yaml> fields) {
        Map<String, String> given = new HashMap<>();
        Settings settings = Settings.course(Job.LOGS);
        for (String name : SETTINGS) {
            Yaml value = fields.get(name);
            if (value != null) {
                settings = value.as(text -> {
                    given.put(name, text);
                    return Settings.fromMap(given);
                });
            }
        }
        return settings;
    }

    private static Scenario.Stage step(Yaml step) {
        if (step.isList()) {
            return new Scenario.Stage(
                    false,
                    step.items().stream()
                            .map(event -> new Scenario.Event(event.line(), event.as(EventText::parse)))
                            .toList());
        }
        if (!step.text().equals("idle")) {
            throw step.mistake("a step is 'idle' or a list of events in brackets, such as [" + step.text() + "]");
        }
        return Scenario.Stage.IDLE;
    }

    /** For scenarios that the hunt makes, whose texts need no quoting. */
    public static void write(Path file, Scenario scenario) throws IOException {
        Disk.replace(file, text -> {
            text.append("title: ").append(scenario.title()).append('\n');
            for (String name : List.of("window", "watermark", "mode")) {
                text.append(name)
                        .append(": ")
                        .append(scenario.settings().toMap().get(name))
                        .append('\n');
            }
            text.append("steps:\n");
            for (Scenario.Stage step : scenario.steps()) {
                String events = step.events().stream()
                        .map(event -> EventText.format(event.request()))
                        .collect(Collectors.joining(", ", "[", "]"));
                text.append("  - ").append(step.idle() ? "idle" : events).append('\n');
            }
        });
    }
}
