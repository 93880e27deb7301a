package tidemark.folder.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tidemark.compare.Exercise;
import tidemark.files.Disk;
import tidemark.folder.FolderJob;
import tidemark.folder.intake.ExpectedTable;
import tidemark.folder.intake.FolderInput;
import tidemark.folder.intake.JobFolder;
import tidemark.history.Rows;
import tidemark.intake.Address;
import tidemark.intake.Inlet;
import tidemark.intake.Reading;
import tidemark.recording.Recording;
import tidemark.report.Study;
import tidemark.run.Manifest;
import tidemark.run.RunFolder;
import tidemark.verdict.Expected;

/**
 * A job folder in a comparison. It has no model.
 *
 * @param expectedTable the file of {@code --expect}
 */
public record FolderExercise(
        JobFolder folder, FolderJob job, @Nullable Path expectedTable) implements Exercise {
    /** A file goes by its own name, unless that would not tell its input. */
    @Override
    public List<Inlet> inlets(Address given) {
        List<String> names =
                folder.streams().stream().map(input -> name(input.address())).toList();
        return folder.streams().stream()
                .map(input -> {
                    boolean telling =
                            input.address().onDisk().map(Files::isRegularFile).orElse(true)
                                    && Collections.frequency(names, name(input.address())) == 1;
                    return new Inlet(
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
    public Study study(Recording recording) throws IOException {
        return FolderStudy.of(folder, job, recording);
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
