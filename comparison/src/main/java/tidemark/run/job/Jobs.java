package tidemark.run.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tidemark.definition.Choices;
import tidemark.definition.InputYaml;
import tidemark.definition.JobFolder;
import tidemark.intake.Address;
import tidemark.intake.files.Reading;
import tidemark.intake.formats.Yaml;
import tidemark.intake.kafka.Access;
import tidemark.io.Disk;
import tidemark.job.Job;
import tidemark.notation.Names;
import tidemark.rows.Schema;
import tidemark.rows.Type;
import tidemark.storedrun.Manifest;

/**
 * Finds the job that a name, a scenario file or a run is about.
 *
 * @param exercises the TPs in the course's order, each with its default options
 */
public record Jobs(List<Exercise> exercises) {
    public Optional<Exercise> find(String name) {
        return exercises.stream()
                .filter(each -> each.names().contains(name.toLowerCase(Locale.ROOT)))
                .findFirst();
    }

    public Exercise parse(String name) {
        return find(name)
                .orElseGet(
                        () -> Names.parse("job", exercises, each -> each.names().get(0), name));
    }

    /** That of a scenario which names no job, and lies in no job folder. */
    public Exercise usual() {
        return exercises.get(exercises.size() - 1);
    }

    public ComparedJob ofScenario(Path file) throws IOException {
        Yaml root = Yaml.read(file, Files.newInputStream(file));
        Map<String, Yaml> fields = root.isMap() ? root.entries() : Map.of();
        Path above = file.resolveSibling("..").normalize();
        Yaml named = fields.get("job");
        Path folder = named == null
                ? above
                : file.resolveSibling(named.as(Disk::path)).normalize();
        if (!JobFolder.exists(folder)) {
            if (named == null || usual().names().contains(named.text())) {
                return ComparedJob.of(usual());
            }
            // What shrink and hunt write may have been copied among the job's own scenarios.
            if (!JobFolder.exists(above)) {
                throw named.mistake(folder + " is no job folder: it has no " + JobFolder.JOB_FILE);
            }
            folder = above;
        }
        Map<String, Schema> columns = new HashMap<>();
        Map<String, Address> tables = new HashMap<>();
        entries(fields.get("columns")).forEach((input, own) -> columns.put(input, InputYaml.columns(own)));
        entries(fields.get("tables"))
                .forEach((input, path) -> tables.put(
                        input,
                        new Address.OnDisk(
                                file.resolveSibling(path.as(Disk::path)).normalize())));
        return ComparedJob.of(JobFolder.read(folder, new Choices(tables, Reading.USUAL, columns, Access.USUAL)));
    }

    /** A folder's code is taken as it is now, and its inferred columns as the run had them. */
    public ComparedJob ofRun(Manifest run) throws IOException {
        Manifest.Brought brought = run.brought();
        if (brought == null) {
            return ComparedJob.of(parse(run.settings().getOrDefault("job", "")).with(run.settings()));
        }
        Map<String, Schema> columns = new HashMap<>();
        run.settings().forEach((name, value) -> {
            if (name.endsWith(Job.COLUMNS)) {
                columns.put(
                        name.substring(0, name.indexOf('.')),
                        new Schema(Type.named(value).parts()));
            }
        });
        return ComparedJob.of(JobFolder.read(
                Path.of(brought.folder()),
                new Choices(brought.inputs(Access.USUAL), run.reading(), columns, Access.USUAL)));
    }

    private static Map<String, Yaml> entries(@Nullable Yaml map) {
        return map == null ? Map.of() : map.entries();
    }
}
