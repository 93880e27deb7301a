package tidemark.run.job;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.definition.Choices;
import tidemark.definition.FolderInput;
import tidemark.definition.JobFolder;
import tidemark.history.Description;
import tidemark.installation.Installation;
import tidemark.intake.Address;
import tidemark.intake.InputSpec;
import tidemark.intake.files.InputFiles;
import tidemark.intake.files.Reading;
import tidemark.io.Disk;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.job.Source;
import tidemark.recording.Recording;
import tidemark.report.InputAnalysis;
import tidemark.report.rows.RecordAnalysis;
import tidemark.rows.Rows;
import tidemark.runfolder.Layout;
import tidemark.sides.Sides;
import tidemark.sides.Workload;
import tidemark.storedrun.Manifest;
import tidemark.storedrun.RunFolder;
import tidemark.verdict.Expected;
import tidemark.verdict.expected.ExpectedTable;

/**
 * A job, with all that the comparison needs of it: how its files are read, its model, and what the user expects.
 *
 * @param job the folder's, with its settings and its output
 * @param expectedTable the file of {@code --expect}
 */
public record ComparedJob(
        JobFolder folder,
        Exercise exercise,
        Job job,
        @Nullable Path expectedTable) {
    private static final long USUAL_TOPIC = 100_000;

    public static ComparedJob of(JobFolder folder) {
        return new ComparedJob(folder, Exercise.NONE, folder.job(), null);
    }

    /** A TP, whose folder is read afresh. */
    public static ComparedJob of(Exercise exercise) throws IOException {
        JobFolder folder = JobFolder.read(
                Installation.current().jobs().resolve(exercise.names().get(0)), Choices.NONE);
        return new ComparedJob(folder, exercise, exercise.configure(folder, folder.job()), null);
    }

    /** The same job with these settings, and the default for those left out. Other names are ignored. */
    public ComparedJob with(Map<String, String> settings) {
        Exercise other = exercise.with(settings);
        try {
            return new ComparedJob(folder, other, other.configure(folder, job.with(settings)), expectedTable);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    public ComparedJob expecting(@Nullable Path table) {
        return new ComparedJob(folder, exercise, job, table);
    }

    /** Whether it is the user's own, and no TP. */
    public boolean isBrought() {
        return exercise.names().isEmpty();
    }

    /** One for each stream. The address is that of a TP's, whose folder names none. */
    public List<InputSpec> specs(Address given) {
        return exercise.format()
                .map(format -> List.of(new InputSpec(job, given, format)))
                .orElseGet(this::specsOfFolder);
    }

    /** A file goes by its own name, unless that would not tell its input. */
    private List<InputSpec> specsOfFolder() {
        List<String> names =
                folder.streams().stream().map(input -> name(input.address())).toList();
        return folder.streams().stream()
                .map(input -> {
                    boolean telling =
                            input.address().onDisk().map(Files::isRegularFile).orElse(true)
                                    && Collections.frequency(names, name(input.address())) == 1;
                    return new InputSpec(
                            input.name(), telling ? "" : input.name() + "/", input.address(), input, input.batching());
                })
                .toList();
    }

    private static String name(Address address) {
        return address instanceof Address.OnKafka kafka
                ? kafka.topic().name()
                : Disk.name(address.onDisk().orElseThrow());
    }

    /** Itself once for each output that these sides have. They may have to build the job to tell. */
    public List<ComparedJob> outputs(Sides sides, List<Side> chosen, RunFolder run) throws IOException {
        if (!isBrought()
                || job.pairing().isPresent()
                || (job.output().name() == null
                        && chosen.stream().map(job::source).noneMatch(Source::mayHaveSeveralOutputs))) {
            return List.of(this);
        }
        Map<Side, Description> described = describe(sides, chosen, run);
        JobFolder batched = folder.batchedFor(described.values().stream()
                .flatMap(side -> side.sources().stream())
                .toList());
        return Pairings.of(job, described).stream()
                .map(paired -> new ComparedJob(batched, exercise, paired, expectedTable))
                .toList();
    }

    /** The JVMs that this starts go on to run the job, so they are tuned for its input. A topic's size is not known yet. */
    public Map<Side, Description> describe(Sides sides, List<Side> chosen, RunFolder run) throws IOException {
        List<Path> files = new ArrayList<>();
        long records = 0;
        for (FolderInput input : folder.streams()) {
            if (input.address() instanceof Address.OnDisk disk) {
                files.addAll(InputFiles.list(disk.path()));
            } else {
                records += USUAL_TOPIC;
            }
        }
        run.adopt(job);
        sides.open(chosen, Workload.of(job, files, records));
        Layout scratch = run.draft();
        for (Map.Entry<String, Rows> table : tables().entrySet()) {
            table.getValue().write(scratch.table(table.getKey()));
        }
        return sides.describe(job, scratch, run.layout());
    }

    /** Leaves in the run folder what a later command needs to find the job again. */
    public void saveIn(RunFolder run) throws IOException {
        String text = folder.unsaved();
        if (text != null) {
            run.adoptJobFile();
            Disk.replace(run.layout().jobFile(), file -> file.write(text));
        }
    }

    public InputAnalysis inputAnalysis(Recording recording) throws IOException {
        InputAnalysis model = exercise.model(recording).orElse(null);
        return model != null ? model : RecordAnalysis.of(folder, job, recording);
    }

    /** The options for reading that the user gave, which a resumed run must keep. */
    public Reading reading() {
        return exercise.reading().orElse(folder.reading());
    }

    /** Null for a TP. */
    public Manifest.@Nullable Brought brought() {
        if (!isBrought()) {
            return null;
        }
        Map<String, String> paths = new TreeMap<>();
        folder.replaced()
                .forEach((name, path) -> paths.put(name, path.absolute().toString()));
        Map<String, Reading> reading = new TreeMap<>();
        folder.streams()
                .forEach(input -> reading.put(input.name(), input.files().reading()));
        return new Manifest.Brought(job.folder(), paths, reading);
    }

    /** The static tables that the user gave. For any other, the run takes the simulation's. */
    public Map<String, Rows> tables() throws IOException {
        if (!isBrought()) {
            return exercise.tables();
        }
        Map<String, Rows> tables = new TreeMap<>();
        for (FolderInput input : folder.inputs()) {
            if (input.stream() == null) {
                tables.put(input.name(), input.table());
            }
        }
        return tables;
    }

    public List<Expected> expected(RunFolder run) throws IOException {
        for (FolderInput input : folder.inputs()) {
            run.requireApartFrom(input.address());
        }
        if (expectedTable == null) {
            return exercise.expected(run);
        }
        // A side's own result.csv would be replaced by this run's, and the next run would always agree with it.
        run.requireApartFrom(expectedTable);
        return Lists.join(
                exercise.expected(run),
                List.of(ExpectedTable.read(expectedTable, job.zone()).expected()));
    }
}
