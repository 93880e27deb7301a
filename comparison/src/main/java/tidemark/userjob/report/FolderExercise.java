package tidemark.userjob.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tidemark.history.Description;
import tidemark.intake.Address;
import tidemark.intake.InputSpec;
import tidemark.intake.files.InputFiles;
import tidemark.intake.files.Reading;
import tidemark.io.Disk;
import tidemark.job.Side;
import tidemark.job.Source;
import tidemark.recording.Recording;
import tidemark.report.InputAnalysis;
import tidemark.rows.Rows;
import tidemark.run.Exercise;
import tidemark.runfolder.Layout;
import tidemark.sides.Sides;
import tidemark.sides.Workload;
import tidemark.storedrun.Manifest;
import tidemark.storedrun.RunFolder;
import tidemark.userjob.FolderJob;
import tidemark.userjob.definition.FolderInput;
import tidemark.userjob.definition.JobFolder;
import tidemark.userjob.expected.ExpectedTable;
import tidemark.userjob.outputs.Pairings;
import tidemark.verdict.Expected;

/**
 * A job folder in a comparison. It has no model.
 *
 * @param expectedTable the file of {@code --expect}
 */
public record FolderExercise(
        JobFolder folder, FolderJob job, @Nullable Path expectedTable) implements Exercise {
    private static final long USUAL_TOPIC = 100_000;

    /** A file goes by its own name, unless that would not tell its input. */
    @Override
    public List<InputSpec> specs(Address given) {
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

    @Override
    public List<Exercise> outputs(Sides sides, List<Side> chosen, RunFolder run) throws IOException {
        if (job.pairing().isPresent()
                || (job.output().name() == null
                        && chosen.stream().map(job::sourceOf).noneMatch(Source::mayHaveSeveralOutputs))) {
            return List.of(this);
        }
        Map<Side, Description> described = describe(sides, chosen, run);
        JobFolder batched = folder.batchedFor(described.values().stream()
                .flatMap(side -> side.sources().stream())
                .toList());
        return Pairings.of(job, described).stream()
                .<Exercise>map(paired -> new FolderExercise(batched, paired, expectedTable))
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

    @Override
    public void saveIn(RunFolder run) throws IOException {
        String text = folder.unsaved();
        if (text != null) {
            run.adoptJobFile();
            Disk.replace(run.layout().jobFile(), file -> file.write(text));
        }
    }

    @Override
    public boolean expectsTable() {
        return expectedTable != null;
    }

    @Override
    public InputAnalysis inputAnalysis(Recording recording) throws IOException {
        return FolderAnalysis.of(folder, job, recording);
    }

    @Override
    public Reading reading() {
        return folder.reading();
    }

    @Override
    public Manifest.Brought brought() {
        Map<String, String> paths = new TreeMap<>();
        folder.replaced()
                .forEach((name, path) -> paths.put(name, path.absolute().toString()));
        Map<String, Reading> reading = new TreeMap<>();
        folder.streams()
                .forEach(input -> reading.put(input.name(), input.files().reading()));
        return new Manifest.Brought(job.folder(), paths, reading);
    }

    @Override
    public Map<String, Rows> tables() throws IOException {
        Map<String, Rows> tables = new TreeMap<>();
        for (FolderInput input : folder.inputs()) {
            if (input.stream() == null) {
                tables.put(input.name(), input.table());
            }
        }
        return tables;
    }

    @Override
    public List<Expected> expected(RunFolder run) throws IOException {
        for (FolderInput input : folder.inputs()) {
            run.requireApartFrom(input.address());
        }
        if (expectedTable == null) {
            return List.of();
        }
        // A side's own result.csv would be replaced by this run's, and the next run would always agree with it.
        run.requireApartFrom(expectedTable);
        return List.of(ExpectedTable.read(expectedTable, job.zone()).expected());
    }
}
