package tidemark.folder.intake;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.folder.FolderJob;
import tidemark.history.Schema;
import tidemark.intake.Address;
import tidemark.intake.LogReader;
import tidemark.intake.Reading;
import tidemark.intake.Yaml;
import tidemark.job.Clock;
import tidemark.job.Idleness;
import tidemark.job.Mode;
import tidemark.job.Side;
import tidemark.job.Source;
import tidemark.job.Strictness;
import tidemark.text.Lists;
import tidemark.text.Names;
import tidemark.text.Refusal;

/**
 * A job folder, read.
 *
 * @param replaced the inputs that lie elsewhere than {@code job.yaml} says
 * @param assumesTtl whether the user vouches that no state would expire
 * @param notRun the files that look like sides, and are none
 */
public record JobFolder(
        FolderJob job,
        List<FolderInput> inputs,
        Map<String, Address> replaced,
        Reading reading,
        boolean assumesTtl,
        List<String> notRun) {
    public static final String JOB_FILE = "job.yaml";
    public static final String STATE_TTL = "state-ttl";

    public static boolean exists(Path folder) {
        return Files.isRegularFile(folder.resolve(JOB_FILE));
    }

    public static JobFolder read(Path folder, Choices choices, LogReader logs) throws IOException {
        if (!exists(folder)) {
            throw new Refusal(folder + " is no job folder: it has no " + JOB_FILE + ". tidemark new writes one.");
        }
        Yaml root = Yaml.read(folder.resolve(JOB_FILE), Files.newInputStream(folder.resolve(JOB_FILE)));
        Map<String, Yaml> fields = root.fields(Lists.join(
                List.of("title", "inputs", "key", "mode", "zone", "timing", "assume", Idleness.SETTING),
                InputYaml.BATCHING));
        Mode mode = setting(fields, "mode", text -> Names.parse(Mode.class, text), Mode.APPEND);
        ZoneId zone = setting(fields, "zone", JobFolder::zone, ZoneId.of("UTC"));
        boolean exact = setting(fields, "timing", Strictness::isExact, false);
        List<String> key = key(fields.get("key"));
        if (mode == Mode.UPDATE && key.isEmpty()) {
            throw fields.getOrDefault("mode", root)
                    .mistake("update mode needs 'key': the columns by which a row replaces an earlier one");
        }
        SideFiles code = SideFiles.in(folder);
        Map<Side, Source> sources = code.sources();
        List<InputYaml> entries = entries(root, fields.get("inputs"));
        Map<String, Address> replaced = replaced(entries, choices);
        List<FolderInput> inputs = new ArrayList<>();
        for (InputYaml entry : entries) {
            RecordFiles files =
                    new RecordFiles(entry.reading(entry.isStream() ? choices.reading() : Reading.USUAL), zone, logs);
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
        FolderJob job = new FolderJob(
                folder.toAbsolutePath().normalize().toString(),
                setting(fields, "title", text -> text, ""),
                inputs.stream()
                        .flatMap(input -> Stream.ofNullable(input.stream()))
                        .toList(),
                tables,
                key,
                mode,
                zone,
                exact,
                Clock.SHARED,
                sources);
        return new JobFolder(
                job,
                inputs,
                replaced,
                choices.reading(),
                assumed(fields.get("assume")).contains(STATE_TTL),
                code.notRun());
    }

    private static List<String> assumed(@Nullable Yaml assume) {
        return items(assume).stream()
                .map(item -> item.as(text -> Names.parse("thing to assume", List.of(STATE_TTL), name -> name, text)))
                .toList();
    }

    /** One by itself is a list too. */
    private static List<Yaml> items(@Nullable Yaml list) {
        return list == null ? List.of() : list.isList() ? list.items() : List.of(list);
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

    private static List<String> key(@Nullable Yaml key) {
        return items(key).stream()
                .map(column -> column.text().toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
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
