package tidemark.compare;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import tidemark.files.Disk;
import tidemark.history.Rows;
import tidemark.intake.Address;
import tidemark.intake.Delivery;
import tidemark.intake.Inlet;
import tidemark.intake.InputFiles;
import tidemark.intake.TooManyRejected;
import tidemark.job.BuiltIn;
import tidemark.layout.Layout;
import tidemark.recording.Recorder;
import tidemark.run.RunFolder;
import tidemark.simulator.Simulator;
import tidemark.text.Refusal;

/** A new run's input, put together beside the earlier run until it is accepted. */
final class Draft {
    private final Plan plan;
    private final RunFolder folder;
    private final Layout layout;
    private final List<Inlet> inlets;

    Draft(Plan plan, RunFolder folder) throws IOException {
        this.plan = plan;
        this.folder = folder;
        inlets = plan.inlets(new Address.OnDisk(folder.layout().draft().simulated()));
        for (Inlet inlet : inlets) {
            folder.requireApartFrom(inlet.address());
        }
        layout = folder.draft();
    }

    Layout layout() {
        return layout;
    }

    /** Each input's files. A topic has none, nor has a live run yet. What is simulated, or comes through a pipe, is first written here. */
    Map<Inlet, List<Path>> gather() throws IOException {
        Map<Inlet, List<Path>> files = new LinkedHashMap<>();
        for (Inlet inlet : inlets) {
            Path path = inlet.address().onDisk().orElse(null);
            if (path == null || plan.live() != null) {
                files.put(inlet, List.of());
            } else if (InputFiles.isPipe(path)) {
                Path copy = Files.createDirectories(layout.piped().resolve(inlet.prefix()))
                        .resolve(Disk.name(path));
                try (InputStream bytes = Files.newInputStream(path)) {
                    Files.copy(bytes, copy);
                }
                files.put(inlet.at(new Address.OnDisk(copy)), List.of(copy));
            } else {
                if (path.equals(layout.simulated()) && plan.job() instanceof BuiltIn job) {
                    new Simulator(path).writeCourseStream(job.simulation());
                }
                files.put(inlet, InputFiles.require(path));
            }
        }
        return files;
    }

    Map<String, Rows> writeTables() throws IOException {
        Map<String, Rows> tables = new HashMap<>(
                plan.job() instanceof BuiltIn job ? job.simulation().tables() : Map.of());
        tables.putAll(plan.exercise().tables());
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
                        each.inlet().at(each.inlet().address().map(moved)),
                        List.of(),
                        each.batching(),
                        each.mayMerge()))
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
}
