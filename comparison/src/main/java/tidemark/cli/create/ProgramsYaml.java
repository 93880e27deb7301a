package tidemark.cli.create;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tidemark.definition.Choices;
import tidemark.definition.JobFolder;
import tidemark.errors.Refusal;
import tidemark.history.Description;
import tidemark.intake.Address;
import tidemark.intake.files.Reading;
import tidemark.intake.formats.Yaml;
import tidemark.intake.kafka.Access;
import tidemark.io.Disk;
import tidemark.job.Side;
import tidemark.run.job.ComparedJob;
import tidemark.run.job.Exercise;
import tidemark.sides.Sides;
import tidemark.storedrun.RunFolder;

/**
 * Writes the {@code job.yaml} of programs that came with no folder. They go on working in the current one.
 *
 * @param folder where it is to lie
 * @param inputs those that the user gave, by name
 */
public record ProgramsYaml(Path folder, List<Path> programs, Map<String, Address> inputs) {
    /** Stands for the stream in a survey that has no input, and in a job whose programs name none. */
    private static final String SOME_STREAM = "events";

    private record Input(String name, String path, boolean stream, List<String> aliases) {}

    /** Has the programs tell which sources they ask for. What they print goes to the logs of the given run. */
    public List<Description> survey(Access kafka, Sides sides, RunFolder run) throws IOException {
        JobFolder all = JobFolder.of(folder, text(List.of()), new Choices(Map.of(), Reading.USUAL, Map.of(), kafka));
        List<Side> asking = all.job().sides().stream()
                .filter(side -> all.job().source(side).parsesRecords())
                .toList();
        return List.copyOf(new ComparedJob(all, Exercise.NONE, all.job().forSurvey(), null)
                .describe(sides, asking, run)
                .values());
    }

    /** With the inputs that were given, and no other. Until the programs are heard, each is a stream. */
    public String text(List<Description> surveyed) {
        List<Input> given = given(surveyed);
        return yaml(given.isEmpty() ? List.of(new Input(SOME_STREAM, SOME_STREAM, true, List.of())) : given);
    }

    /** Those inputs as streams, and these static tables, each with the names that it goes by. */
    public String textWith(Map<Path, List<String>> tables) {
        List<Input> all = given(List.of());
        tables.forEach((path, names) -> all.add(new Input(names.get(0), relative(path), false, names)));
        return yaml(all);
    }

    /** Also with an entry, whose path is to be filled in, for each source that nothing supplies. */
    public String textWithAllSources(List<Description> surveyed) {
        Map<String, Input> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        given(surveyed).forEach(input -> all.put(input.name(), input));
        List<String> streams = sources(surveyed)
                .filter(Description.Source::stream)
                .map(Description.Source::name)
                .distinct()
                .toList();
        if (surveyed.stream()
                .allMatch(side -> side.sources().stream()
                                .filter(Description.Source::stream)
                                .count()
                        <= 1)) {
            String name = all.values().stream()
                    .filter(Input::stream)
                    .map(Input::name)
                    .findFirst()
                    .orElse(streams.isEmpty() ? SOME_STREAM : streams.get(0));
            all.putIfAbsent(
                    name,
                    new Input(
                            name,
                            found(name),
                            true,
                            streams.stream()
                                    .filter(other -> !other.equalsIgnoreCase(name))
                                    .toList()));
        } else {
            streams.forEach(name -> all.putIfAbsent(name, new Input(name, found(name), true, List.of())));
        }
        sources(surveyed)
                .filter(source -> !source.stream() && source.path().isEmpty())
                .forEach(table -> all.putIfAbsent(
                        table.name(),
                        new Input(
                                table.name(),
                                sources(surveyed)
                                        .filter(other -> other.name().equalsIgnoreCase(table.name())
                                                && !other.path().isEmpty())
                                        .findFirst()
                                        .map(found -> relative(Path.of(found.path())))
                                        .orElse(found(table.name() + ".csv")),
                                false,
                                List.of())));
        return yaml(List.copyOf(all.values()));
    }

    /** The first side to name an input says what it is, and Spark's come first. One that none names goes by its ending. */
    private List<Input> given(List<Description> surveyed) {
        List<Input> given = new ArrayList<>();
        inputs.forEach((name, address) -> {
            List<Description.Source> named = surveyed.stream()
                    .map(side -> side.sources().stream()
                            .filter(source -> source.name().equalsIgnoreCase(name))
                            .toList())
                    .filter(own -> !own.isEmpty())
                    .findFirst()
                    .orElse(List.of());
            boolean stream = surveyed.isEmpty()
                    || inputs.size() == 1
                    || (named.isEmpty()
                            ? !address.toString().matches("(?i).*\\.([ct]sv|parquet)")
                            : named.stream().anyMatch(Description.Source::stream));
            given.add(new Input(
                    name, address.onDisk().map(this::relative).orElse(address.toString()), stream, List.of()));
        });
        if (!given.isEmpty() && given.stream().noneMatch(Input::stream)) {
            throw new Refusal(
                    "Nothing tells which --input is the stream. Name each as the programs do, with NAME=PATH. They ask for: "
                            + sources(surveyed)
                                    .map(Description.Source::name)
                                    .distinct()
                                    .collect(Collectors.joining(", "))
                            + ".");
        }
        return given;
    }

    private static Stream<Description.Source> sources(List<Description> surveyed) {
        return surveyed.stream().flatMap(side -> side.sources().stream());
    }

    private String yaml(List<Input> all) {
        StringBuilder text = new StringBuilder("working-folder: " + Yaml.quote(relative(Path.of(""))) + "\ninputs:\n");
        for (Input input : all) {
            text.append("  " + Yaml.quote(input.name()) + ": {path: " + Yaml.quote(input.path())
                    + (input.stream() ? ", stream: true" : "")
                    + (input.aliases().isEmpty()
                            ? ""
                            : ", as: "
                                    + input.aliases().stream().map(Yaml::quote).toList()) + "}\n");
        }
        text.append("sides:\n");
        List<String> names = programs.stream().map(JobFolder::sideName).toList();
        for (Path program : programs) {
            String name = JobFolder.sideName(program);
            // Such as job.py and Job.java, or old/job.py and new/job.py.
            if (names.stream().filter(name::equalsIgnoreCase).count() > 1) {
                name = program.normalize()
                        .toString()
                        .replaceFirst("^[./\\\\]+", "")
                        .replaceAll("[./\\\\:]", "-");
            }
            text.append("  " + Yaml.quote(name) + ": {" + (Disk.name(program).endsWith(".jar") ? "jar" : "file") + ": "
                    + Yaml.quote(relative(program)) + "}\n");
        }
        return text.toString();
    }

    /** What lies in the current folder by this name, or else a place for it in the job's. */
    private String found(String name) {
        return Files.exists(Path.of(name)) ? relative(Path.of(name)) : name;
    }

    private String relative(Path path) {
        String text = folder.toAbsolutePath()
                .normalize()
                .relativize(path.toAbsolutePath().normalize())
                .toString();
        return text.isEmpty() ? "." : text.replace(File.separatorChar, '/');
    }
}
