package tidemark.scenario;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.intake.formats.Yaml;
import tidemark.io.Disk;
import tidemark.job.Clock;
import tidemark.job.Idleness;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.job.Strictness;
import tidemark.notation.Names;
import tidemark.recording.Origin;
import tidemark.report.Console;
import tidemark.userjob.OutputSettings;
import tidemark.verdict.Expected;
import tidemark.verdict.Status;
import tidemark.verdict.Terms;

/** Reads and writes scenario files. */
public record ScenarioFile(Dialect dialect) {
    private static final int MOST_STEPS = 1_000;

    public Scenario read(Path file) throws IOException {
        return read(file, Locale.ENGLISH);
    }

    public Scenario read(Path file, Locale language) throws IOException {
        Yaml root = Yaml.read(file, Files.newInputStream(file));
        List<String> common = Lists.join(
                Caption.FIELDS, List.of("steps", "expect", "job", "clock", Idleness.SETTING, "partitions", "timing"));
        Map<String, Yaml> fields = root.fields(Lists.join(common, dialect.settings()));
        Job job = job(fields);
        Yaml steps = fields.get("steps");
        if (steps == null) {
            throw root.mistake("a scenario needs 'steps'");
        }
        if (steps.items().size() > MOST_STEPS) {
            throw steps.mistake("a scenario has at most " + MOST_STEPS + " steps");
        }
        Map<String, List<String>> partitions = partitions(fields.get("partitions"));
        Caption caption = Caption.of(fields, Disk.name(file), language);
        Scenario scenario = new Scenario(
                caption.title(),
                caption.teaches(),
                job,
                partitions,
                steps.items().stream().map(step -> step(step, partitions)).toList(),
                terms(fields, job));
        if (scenario.events().isEmpty()) {
            throw steps.mistake("the steps hold no event, so there is nothing to compare");
        }
        return scenario;
    }

    /** A list for a job with one stream, and otherwise one under each stream's name. */
    private Map<String, List<String>> partitions(@Nullable Yaml declared) {
        List<String> streams = dialect.job().streams();
        Map<String, List<String>> partitions = new LinkedHashMap<>();
        if (declared != null) {
            (streams.size() == 1 && !declared.isMap() ? Map.of(streams.get(0), declared) : declared.fields(streams))
                    .forEach((stream, list) -> {
                        List<String> names =
                                list.items().stream().map(Yaml::text).toList();
                        if (names.isEmpty()
                                || names.contains("")
                                || Set.copyOf(names).size() < names.size()) {
                            throw list.mistake("each partition needs a name of its own, as in [a, b]");
                        }
                        partitions.put(stream, names);
                    });
        }
        return partitions;
    }

    /** Adds the settings one at a time, so that a mistake is reported on the line that makes it one. */
    private Job job(Map<String, Yaml> fields) {
        Map<String, String> given = new HashMap<>();
        Job job = dialect.job();
        for (String name : Lists.join(
                List.copyOf(dialect.job().settings().keySet()), List.of(Idleness.SETTING, OutputSettings.SETTING))) {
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

    private Terms terms(Map<String, Yaml> fields, Job job) {
        Yaml timing = fields.get("timing");
        Strictness strictness = timing == null
                ? job.strictness()
                : new Strictness(
                        timing.as(Strictness::isExact), job.strictness().doubles());
        Map<String, Yaml> expect = fields.containsKey("expect")
                ? fields.get("expect").fields(Lists.join(dialect.expectable(), List.of("verdict", "sides")))
                : new HashMap<>();
        Yaml verdict = expect.remove("verdict");
        Yaml sides = expect.remove("sides");
        List<Expected> expected = new ArrayList<>(dialect.expected(expect, job));
        if (sides != null) {
            sides.fields(job.sides().stream().map(Side::name).toList()).forEach((name, own) -> {
                Side side = Names.parse("side", job.sides(), Side::name, name);
                dialect.expected(own.fields(dialect.expectable()), job)
                        .forEach(list -> expected.add(new Expected.OfSide(side, list)));
            });
        }
        List<Status> verdicts = List.of(Status.AGREE, Status.DIFFER);
        return new Terms(
                strictness,
                expected,
                verdict != null
                        && verdict.as(text -> Names.parse("verdict", verdicts, Status::toString, text))
                                == Status.DIFFER);
    }

    private Scenario.Stage step(Yaml step, Map<String, List<String>> partitions) {
        List<String> streams = dialect.job().streams();
        if (step.isList() && (streams.size() == 1 || step.items().isEmpty())) {
            return new Scenario.Stage(false, events(streams.get(0), step, partitions));
        }
        if (step.isList()) {
            throw step.mistake("the job has several streams, so a step names them: {" + String.join(": […], ", streams)
                    + ": […]}");
        }
        if (step.isMap()) {
            List<Scenario.Event> events = new ArrayList<>();
            step.fields(streams).forEach((stream, own) -> events.addAll(events(stream, own, partitions)));
            return new Scenario.Stage(false, events);
        }
        if (!step.text().equals("idle")) {
            throw step.mistake("a step is 'idle' or a list of events in brackets, such as [" + step.text() + "]");
        }
        return Scenario.Stage.IDLE;
    }

    private List<Scenario.Event> events(String stream, Yaml list, Map<String, List<String>> partitions) {
        List<String> toName =
                dialect.job().splitsByValue(stream) ? List.of() : partitions.getOrDefault(stream, List.of());
        return list.items().stream()
                .map(event -> {
                    Dialect.Placed placed = dialect.read(stream, event, toName);
                    return new Scenario.Event(
                            new Origin(Disk.name(event.file()), event.line(), placed.partition()), placed.record());
                })
                .toList();
    }

    private String text(Scenario.Event event) {
        boolean namesItsOwn = dialect.job().splitsByValue(dialect.job().streamOf(event.record()));
        return dialect.write(new Dialect.Placed(
                event.record(), namesItsOwn ? "" : event.origin().partition()));
    }

    /** Whether what was written is within the limits of what is read. */
    public static boolean fits(Path file, Scenario scenario) throws IOException {
        return scenario.steps().size() <= MOST_STEPS && Files.size(file) <= Yaml.MOST_CHARACTERS;
    }

    /** It expects nothing but agreement. */
    public void write(Path file, Scenario scenario) throws IOException {
        List<String> lines = new ArrayList<>(List.of("title: " + Yaml.quote(scenario.title())));
        lines.addAll(dialect.header(scenario.job(), file));
        if (scenario.job().clock() != Clock.SHARED) {
            lines.add("clock: " + scenario.job().clock());
        }
        Job job = scenario.job();
        job.streams().stream()
                .filter(stream -> !job.idleness(stream).equals(dialect.job().idleness(stream)))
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
                        event -> dialect.facts(event.record()).stream(), LinkedHashMap::new, Collectors.toList()))
                .forEach((stream, events) -> {
                    lines.add((lines.isEmpty() ? "  - " : "    ") + stream + ":");
                    events.forEach(event -> lines.add("      - " + text(event)
                            + (event.isMadeUp()
                                    ? ""
                                    : "  # " + Console.harmless(event.origin().toString()))));
                });
        return lines;
    }
}
