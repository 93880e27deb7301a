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
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.intake.formats.Yaml;
import tidemark.io.Disk;
import tidemark.job.Idleness;
import tidemark.job.Job;
import tidemark.job.OutputSettings;
import tidemark.job.Side;
import tidemark.job.Strictness;
import tidemark.notation.Names;
import tidemark.recording.Origin;
import tidemark.run.job.ComparedJob;
import tidemark.verdict.Expected;
import tidemark.verdict.Status;
import tidemark.verdict.Terms;

/** Reads the scenario files of a job. */
public record ScenarioFile(ComparedJob base) {
    private static final int MOST_STEPS = 1_000;

    public Scenario read(Path file) throws IOException {
        return read(file, Locale.ENGLISH);
    }

    public Scenario read(Path file, Locale language) throws IOException {
        Yaml root = Yaml.read(file, Files.newInputStream(file));
        List<String> common = Lists.join(
                Caption.FIELDS, List.of("steps", "expect", "job", "clock", Idleness.SETTING, "partitions", "timing"));
        Map<String, Yaml> fields = root.fields(Lists.join(common, options(base)));
        ComparedJob job = job(fields);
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

    /** What a file may set beside the clock and the idleness. {@link Jobs} reads the columns and tables, to open a folder. */
    static List<String> options(ComparedJob job) {
        return job.isBrought()
                ? List.of("columns", "tables", OutputSettings.SETTING)
                : job.job().settings().keySet().stream()
                        .filter(name -> !List.of("clock", Idleness.SETTING).contains(name))
                        .toList();
    }

    /** A list for a job with one stream, and otherwise one under each stream's name. */
    private Map<String, List<String>> partitions(@Nullable Yaml declared) {
        List<String> streams = base.job().streams();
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
    private ComparedJob job(Map<String, Yaml> fields) {
        Map<String, String> given = new HashMap<>();
        ComparedJob job = base;
        for (String name : Lists.join(
                List.copyOf(base.job().settings().keySet()), List.of(Idleness.SETTING, OutputSettings.SETTING))) {
            Yaml value = fields.get(name);
            if (value != null) {
                job = value.as(text -> {
                    given.put(name, text);
                    return base.with(given);
                });
            }
        }
        return job;
    }

    private Terms terms(Map<String, Yaml> fields, ComparedJob compared) {
        Job job = compared.job();
        Events events = new Events(compared);
        Yaml timing = fields.get("timing");
        Strictness strictness = timing == null
                ? job.strictness()
                : new Strictness(
                        timing.as(Strictness::isExact), job.strictness().doubles());
        Map<String, Yaml> expect = fields.containsKey("expect")
                ? fields.get("expect").fields(Lists.join(events.expectable(), List.of("verdict", "sides")))
                : new HashMap<>();
        Yaml verdict = expect.remove("verdict");
        Yaml sides = expect.remove("sides");
        List<Expected> expected = new ArrayList<>();
        expect.forEach((name, list) -> expected.add(events.expected(name, list)));
        if (sides != null) {
            sides.fields(job.sides().stream().map(Side::name).toList()).forEach((name, own) -> {
                Side side = Names.parse("side", job.sides(), Side::name, name);
                own.fields(events.expectable())
                        .forEach((list, rows) -> expected.add(new Expected.OfSide(side, events.expected(list, rows))));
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
        List<String> streams = base.job().streams();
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
        List<String> toName = base.job().splitsByValue(stream) ? List.of() : partitions.getOrDefault(stream, List.of());
        return list.items().stream()
                .map(event -> {
                    Events.Placed placed = new Events(base).read(stream, event, toName);
                    return new Scenario.Event(
                            new Origin(Disk.name(event.file()), event.line(), placed.partition()), placed.record());
                })
                .toList();
    }

    /** Whether what was written is within the limits of what is read. */
    public static boolean fits(Path file, Scenario scenario) throws IOException {
        return scenario.steps().size() <= MOST_STEPS && Files.size(file) <= Yaml.MOST_CHARACTERS;
    }
}
