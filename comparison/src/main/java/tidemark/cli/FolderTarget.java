package tidemark.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.compare.Exercise;
import tidemark.files.Disk;
import tidemark.folder.intake.Choices;
import tidemark.folder.intake.FolderInput;
import tidemark.folder.intake.JobFolder;
import tidemark.folder.report.FolderExercise;
import tidemark.intake.Address;
import tidemark.intake.InputFiles;
import tidemark.intake.LogReader;
import tidemark.intake.Reading;
import tidemark.kafka.Access;
import tidemark.layout.Layout;
import tidemark.run.Manifest;
import tidemark.run.RunFolder;
import tidemark.text.Lists;

/** The job folder that {@code compare} was given. It is read afresh for each comparison. */
final class FolderTarget {
    private final Path folder;
    private final List<String> inputs;
    private final @Nullable Path expect;
    private final LogReader logs;

    /** As {@code job.yaml} last named them; none if it could not be read. */
    private List<Address> addresses = List.of();

    FolderTarget(Path folder, List<String> inputs, @Nullable Path expect, LogReader logs) {
        this.folder = folder;
        this.inputs = inputs;
        this.expect = expect;
        this.logs = logs;
    }

    String name() {
        return Disk.name(folder.toAbsolutePath().normalize());
    }

    /** A resumed run goes on with the inputs that it was given, unless it is given others. */
    Exercise exercise(Reading reading, Access kafka, Map<String, String> settings, Layout run, boolean resume)
            throws IOException {
        Manifest.Brought earlier =
                resume && Files.exists(run.manifest()) ? Manifest.read(run).brought() : null;
        Map<String, Address> paths =
                inputs.isEmpty() && earlier != null ? earlier.inputs(kafka) : InputOption.paths(inputs, kafka);
        addresses = List.of();
        JobFolder read = JobFolder.read(folder, new Choices(paths, reading, Map.of(), kafka), logs);
        addresses = read.inputs().stream().map(FolderInput::address).toList();
        for (Address input : addresses) {
            RunFolder.requireOther(run.root(), input);
        }
        return new FolderExercise(read, read.job().with(settings), expect);
    }

    /** The files on which the verdict depends. Until the inputs are known, any file of data may be one. */
    List<Path> watched(Layout run) throws IOException {
        List<Path> files = new ArrayList<>(JobFolder.code(folder));
        Collection<Address> known =
                addresses.isEmpty() ? InputOption.paths(inputs, Access.USUAL).values() : addresses;
        for (Path input : Lists.join(
                addresses.isEmpty() ? Disk.visible(folder) : List.of(),
                known.stream().flatMap(each -> each.onDisk().stream()).toList())) {
            files.addAll(InputFiles.list(input));
        }
        if (addresses.isEmpty()) {
            // Our own output may be going to a file here.
            files.removeIf(file -> Disk.name(file).matches("(?i).*\\.(log|txt|out)")
                    || file.toAbsolutePath()
                            .normalize()
                            .startsWith(run.root().toAbsolutePath().normalize()));
        }
        return Lists.join(files, expect == null ? List.of() : InputFiles.written(expect));
    }
}
