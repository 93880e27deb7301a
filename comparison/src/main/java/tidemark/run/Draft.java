package tidemark.run;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import tidemark.errors.Refusal;
import tidemark.intake.Address;
import tidemark.intake.Delivery;
import tidemark.intake.InputSpec;
import tidemark.intake.TooManyRejected;
import tidemark.intake.files.InputFiles;
import tidemark.io.Disk;
import tidemark.recording.Recorder;
import tidemark.rows.Rows;
import tidemark.runfolder.Layout;
import tidemark.simulator.Simulation;
import tidemark.simulator.Simulator;
import tidemark.storedrun.RunFolder;

/** A new run's input, put together beside the earlier run until it is accepted. */
final class Draft {
    private final Plan plan;
    private final RunFolder folder;
    private final Layout layout;
    private final List<InputSpec> specs;

    Draft(Plan plan, RunFolder folder) throws IOException {
        this.plan = plan;
        this.folder = folder;
        specs = plan.specs(new Address.OnDisk(folder.layout().draft().simulated()));
        for (InputSpec spec : specs) {
            folder.requireApartFrom(spec.address());
        }
        layout = folder.draft();
    }

    Layout layout() {
        return layout;
    }

    /** Each input's files. A topic has none, nor has a live run yet. What is simulated, or comes through a pipe, is first written here. */
    Map<InputSpec, List<Path>> gather() throws IOException {
        Map<InputSpec, List<Path>> files = new LinkedHashMap<>();
        for (InputSpec spec : specs) {
            Path path = spec.address().onDisk().orElse(null);
            if (path == null || plan.live() != null) {
                files.put(spec, List.of());
            } else if (InputFiles.isPipe(path)) {
                Path copy = Files.createDirectories(layout.piped().resolve(spec.prefix()))
                        .resolve(Disk.name(path));
                try (InputStream bytes = Files.newInputStream(path)) {
                    Files.copy(bytes, copy);
                }
                files.put(spec.at(new Address.OnDisk(copy)), List.of(copy));
            } else {
                if (path.equals(layout.simulated())) {
                    new Simulator(path).writeCourseStream(simulation().orElseThrow());
                }
                files.put(spec, InputFiles.require(path));
            }
        }
        return files;
    }

    Map<String, Rows> writeTables() throws IOException {
        Map<String, Rows> tables =
                new HashMap<>(simulation().map(Simulation::tables).orElse(Map.of()));
        tables.putAll(plan.compared().tables());
        for (Map.Entry<String, Rows> table : tables.entrySet()) {
            table.getValue().write(layout.table(table.getKey()));
        }
        return tables;
    }

    /** Replaces the earlier run. An input that lay in the draft moves with it. */
    List<Delivery> accept(List<Delivery> deliveries) throws IOException {
        folder.acceptDraft();
        UnaryOperator<Path> moved = path -> path.startsWith(layout.root())
                ? folder.layout().root().resolve(layout.root().relativize(path))
                : path;
        return deliveries.stream()
                .map(each -> new Delivery(
                        each.spec().at(each.spec().address().map(moved)), List.of(), each.batching(), each.mayMerge()))
                .toList();
    }

    Refusal withList(TooManyRejected refusal, Recorder recorder) throws IOException {
        if (recorder.schedule().rejected() == 0) {
            return refusal;
        }
        Path list = Files.exists(folder.layout().manifest())
                ? folder.shown().refused()
                : folder.shown().rejected();
        recorder.draft().writeRejected(list);
        return new Refusal(refusal.getMessage() + " They are listed in " + list, refusal);
    }

    private Optional<Simulation> simulation() {
        return plan.compared().exercise().simulation();
    }
}
