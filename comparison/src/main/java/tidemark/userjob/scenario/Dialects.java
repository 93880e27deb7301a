package tidemark.userjob.scenario;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.intake.Address;
import tidemark.intake.files.Reading;
import tidemark.intake.formats.LogReader;
import tidemark.intake.formats.Yaml;
import tidemark.intake.kafka.Access;
import tidemark.io.Disk;
import tidemark.job.Job;
import tidemark.rows.Schema;
import tidemark.rows.Type;
import tidemark.scenario.Dialect;
import tidemark.storedrun.Manifest;
import tidemark.userjob.FolderJob;
import tidemark.userjob.definition.Choices;
import tidemark.userjob.definition.InputYaml;
import tidemark.userjob.definition.JobFolder;

/**
 * Finds the job that a scenario file, a run or a folder is about.
 *
 * @param usual that of a scenario which names no job, and lies in no job folder
 */
public record Dialects(Dialect usual, LogReader logs) {
    public Dialect ofFolder(Path folder, Choices choices) throws IOException {
        return new FolderDialect(JobFolder.read(folder, choices, logs));
    }

    public Dialect ofScenario(Path file) throws IOException {
        Yaml root = Yaml.read(file, Files.newInputStream(file));
        Map<String, Yaml> fields = root.isMap() ? root.entries() : Map.of();
        Path above = file.resolveSibling("..").normalize();
        Yaml named = fields.get("job");
        Path folder = named == null
                ? above
                : file.resolveSibling(named.as(Disk::path)).normalize();
        if (!JobFolder.exists(folder)) {
            if (named == null || named.text().equals(usual.job().name())) {
                return usual;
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
        return ofFolder(folder, new Choices(tables, Reading.USUAL, columns, Access.USUAL));
    }

    /** A folder's code is taken as it is now, and its inferred columns as the run had them. */
    public Dialect ofRun(Manifest run) throws IOException {
        Manifest.Brought brought = run.brought();
        if (brought == null) {
            Job job = run.builtIn().orElseThrow();
            if (!job.name().equals(usual.job().name())) {
                throw new Refusal("The " + job.name() + " job has no scenarios. tidemark new DIR --from " + job.name()
                        + " gives it as a job folder, which has.");
            }
            return usual;
        }
        Map<String, Schema> columns = new HashMap<>();
        run.settings().forEach((name, value) -> {
            if (name.endsWith(FolderJob.COLUMNS)) {
                columns.put(
                        name.substring(0, name.indexOf('.')),
                        new Schema(Type.named(value).parts()));
            }
        });
        return ofFolder(
                Path.of(brought.folder()),
                new Choices(brought.inputs(Access.USUAL), run.reading(), columns, Access.USUAL));
    }

    private static Map<String, Yaml> entries(@Nullable Yaml map) {
        return map == null ? Map.of() : map.entries();
    }
}
