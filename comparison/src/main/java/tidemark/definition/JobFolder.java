package tidemark.definition;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.errors.Refusal;
import tidemark.history.Description;
import tidemark.intake.Address;
import tidemark.intake.Batching;
import tidemark.intake.columns.RecordFiles;
import tidemark.intake.files.Reading;
import tidemark.intake.formats.Yaml;
import tidemark.io.Disk;
import tidemark.job.Clock;
import tidemark.job.Idleness;
import tidemark.job.Job;
import tidemark.job.OutputSettings;
import tidemark.job.Source;
import tidemark.job.Surroundings;
import tidemark.job.Traits;
import tidemark.notation.Names;
import tidemark.rows.Schema;

/**
 * A job folder, read.
 *
 * @param replaced the inputs that lie elsewhere than {@code job.yaml} says
 * @param assumesTtl whether the user vouches that no state would expire
 * @param notRun the files that look like sides, and are none
 * @param unsaved its {@code job.yaml}, if that was made for programs that came with no folder
 */
public record JobFolder(
        Job job,
        List<FolderInput> inputs,
        Map<String, Address> replaced,
        Reading reading,
        boolean assumesTtl,
        List<String> notRun,
        @Nullable String unsaved) {
    public static final String JOB_FILE = "job.yaml";
    public static final String STATE_TTL = "state-ttl";

    /** A side is named after its file. */
    public static String sideName(Path file) {
        return SideFile.nameOf(file);
    }

    /** A side's file that no {@code job.yaml} names. */
    public static Source source(Path file) throws IOException {
        return new SideFile(file).source(List.of());
    }

    public static boolean exists(Path folder) {
        return Files.isRegularFile(folder.resolve(JOB_FILE));
    }

    public static JobFolder read(Path folder, Choices choices) throws IOException {
        if (!exists(folder)) {
            throw new Refusal(folder + " is no job folder: it has no " + JOB_FILE + ". tidemark new writes one.");
        }
        return read(
                folder,
                Yaml.read(folder.resolve(JOB_FILE), Files.newInputStream(folder.resolve(JOB_FILE))),
                null,
                choices);
    }

    /** As if the folder had this text as its {@code job.yaml}. */
    public static JobFolder of(Path folder, String text, Choices choices) throws IOException {
        return read(
                folder,
                Yaml.read(folder.resolve(JOB_FILE), new ByteArrayInputStream(text.getBytes(UTF_8))),
                text,
                choices);
    }

    private static JobFolder read(Path folder, Yaml root, @Nullable String unsaved, Choices choices)
            throws IOException {
        Map<String, Yaml> fields = root.fields(Stream.of(
                        List.of("title", "inputs", "sides", "working-folder"),
                        OutputYaml.FIELDS,
                        List.of("zone", "assume", Idleness.SETTING),
                        InputYaml.BATCHING)
                .flatMap(List::stream)
                .toList());
        ZoneId zone = setting(fields, "zone", JobFolder::zone, ZoneId.of("UTC"));
        Path working = setting(fields, "working-folder", text -> workingFolder(folder, text), folder);
        SideFiles code = SideFiles.in(folder, working, fields.get("sides"));
        OutputSettings output = OutputYaml.read(fields, code.sources());
        List<InputYaml> entries = entries(root, fields.get("inputs"));
        Map<String, Address> replaced = replaced(entries, choices);
        List<FolderInput> inputs = new ArrayList<>();
        for (InputYaml entry : entries) {
            RecordFiles files =
                    new RecordFiles(entry.reading(entry.isStream() ? choices.reading() : Reading.USUAL), zone);
            Address given = replaced.get(entry.name());
            inputs.add(entry.resolve(
                    given != null ? given : entry.address(folder, choices.kafka()),
                    given != null,
                    files,
                    choices.columns().get(entry.name()),
                    fields,
                    code));
        }
        Map<String, Schema> tables = new LinkedHashMap<>();
        inputs.stream()
                .filter(input -> input.stream() == null)
                .forEach(table -> tables.put(table.name(), table.schema()));
        Map<String, String> paths = new TreeMap<>();
        inputs.forEach(input ->
                input.address().absolute().onDisk().ifPresent(path -> paths.put(input.name(), path.toString())));
        Path absolute = folder.toAbsolutePath().normalize();
        Job job = new Job(
                Disk.name(absolute),
                absolute.toString(),
                setting(fields, "title", text -> text, ""),
                inputs.stream()
                        .flatMap(input -> Stream.ofNullable(input.stream()))
                        .toList(),
                tables,
                new Surroundings(
                        working.toAbsolutePath().normalize().toString(),
                        paths,
                        entries.stream().collect(Collectors.toMap(InputYaml::name, InputYaml::aliases)),
                        false),
                output,
                zone,
                Clock.SHARED,
                code.sources(),
                Traits.NONE);
        return new JobFolder(
                job,
                inputs,
                replaced,
                choices.reading(),
                assumed(fields.get("assume")).contains(STATE_TTL),
                code.notRun(),
                unsaved);
    }

    private static Path workingFolder(Path folder, String text) {
        Path working = folder.resolve(Disk.path(text)).normalize();
        if (!Files.isDirectory(working)) {
            throw new Refusal(working + " is not a folder");
        }
        return working;
    }

    /** A folder of files is taken so many at a time as a program says, unless the user has said otherwise. */
    public JobFolder batchedFor(List<Description.Source> asked) {
        return new JobFolder(
                job,
                inputs.stream()
                        .map(input -> asked.stream()
                                .filter(source -> source.filesPerBatch() > 0
                                        && source.name().equals(input.name()))
                                .filter(source -> input.batching() == null
                                        && input.address()
                                                .onDisk()
                                                .filter(Files::isRegularFile)
                                                .isEmpty())
                                .findFirst()
                                .map(source -> input.batched(new Batching.ByFiles(source.filesPerBatch())))
                                .orElse(input))
                        .toList(),
                replaced,
                reading,
                assumesTtl,
                notRun,
                unsaved);
    }

    private static List<String> assumed(@Nullable Yaml assume) {
        return Yaml.oneOrMore(assume).stream()
                .map(item -> item.as(text -> Names.parse("thing to assume", List.of(STATE_TTL), name -> name, text)))
                .toList();
    }

    /** The files that make up the job itself: an edit to one of them changes it. */
    public static List<Path> code(Path folder) throws IOException {
        return Lists.join(
                List.of(folder.resolve(JOB_FILE)), Lists.join(SideFiles.code(folder), SideFiles.jars(folder)));
    }

    public List<FolderInput> streams() {
        return inputs.stream().filter(input -> input.stream() != null).toList();
    }

    private static <T> T setting(Map<String, Yaml> fields, String name, Yaml.Parser<T> parser, T usual) {
        Yaml value = fields.get(name);
        return value == null ? usual : value.as(parser);
    }

    private static ZoneId zone(String text) {
        try {
            // Flink takes a bare offset in this spelling only.
            ZoneId zone = ZoneId.of(text);
            return zone.normalized() instanceof ZoneOffset fixed
                    ? ZoneId.ofOffset(fixed.getTotalSeconds() == 0 ? "UTC" : "GMT", fixed)
                    : zone;
        } catch (DateTimeException unknown) {
            throw new Refusal("'" + text + "' is not a time zone. Write it like UTC, Europe/Paris or +02:00.", unknown);
        }
    }

    private static List<InputYaml> entries(Yaml root, @Nullable Yaml inputs) {
        List<InputYaml> entries = new ArrayList<>();
        (inputs == null ? Map.<String, Yaml>of() : inputs.entries()).forEach((name, entry) -> {
            if (entries.stream().anyMatch(earlier -> earlier.name().equalsIgnoreCase(name))) {
                throw entry.mistake("'" + name + "' is given twice");
            }
            entries.add(InputYaml.of(name, entry));
        });
        if (entries.stream().noneMatch(InputYaml::isStream)) {
            throw Objects.requireNonNullElse(inputs, root)
                    .mistake(
                            "a job needs 'inputs', and among them a stream: one with 'time' and 'watermark', or with 'stream: true'");
        }
        return entries;
    }

    private static Map<String, Address> replaced(List<InputYaml> entries, Choices choices) {
        List<String> streams = entries.stream()
                .filter(InputYaml::isStream)
                .map(InputYaml::name)
                .toList();
        if (streams.size() > 1 && choices.paths().containsKey("")) {
            throw new Refusal("The job has several streams, so give --input NAME=PATH, with one of: "
                    + String.join(", ", streams) + ".");
        }
        if (streams.size() > 1 && !choices.reading().equals(Reading.USUAL)) {
            throw new Refusal("The job has several streams, so an option for reading goes under its input in "
                    + JOB_FILE + ", without the dashes.");
        }
        Map<String, Address> paths = new TreeMap<>();
        choices.paths()
                .forEach((name, path) -> paths.put(
                        name.isEmpty()
                                ? streams.get(0)
                                : Names.parse("job's input", entries, InputYaml::name, name)
                                        .name(),
                        path));
        return paths;
    }
}
