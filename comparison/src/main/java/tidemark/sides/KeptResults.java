package tidemark.sides;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tidemark.collections.Lists;
import tidemark.history.Step;
import tidemark.io.Disk;
import tidemark.io.Fingerprint;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.program.WorkingFolder;
import tidemark.runfolder.Layout;
import tidemark.side.Task;

/** Under {@code --watch}, what each side made of the last run. One whose code, settings and records are all the same need not run again. */
public final class KeptResults {
    /** A side that has stored more runs again. */
    private static final long MOST_BYTES = 50_000_000;

    private record Kept(List<Object> madeFrom, SideReport report, Map<Path, byte[]> files) {}

    public interface Run {
        Map<Side, SideReport> of(List<Task> tasks) throws IOException;
    }

    private final Map<Path, Kept> byFolder = new HashMap<>();

    /** Runs those that have changed, and puts the folders of the others back. */
    public Map<Side, SideReport> finish(List<Task> tasks, Consumer<Side> unchanged, Run run) throws IOException {
        List<Object> records = records(tasks.get(0));
        Map<Task, List<Object>> changed = new LinkedHashMap<>();
        Map<Side, SideReport> reports = new HashMap<>();
        for (Task task : tasks) {
            List<Object> madeFrom = Lists.join(code(task), records);
            Kept kept = byFolder.get(task.folder().root());
            if (kept != null && kept.madeFrom().equals(madeFrom)) {
                restore(kept.files());
                reports.put(task.side(), kept.report());
                unchanged.accept(task.side());
            } else {
                changed.put(task, madeFrom);
            }
        }
        reports.putAll(run.of(List.copyOf(changed.keySet())));
        for (Map.Entry<Task, List<Object>> each : changed.entrySet()) {
            keep(
                    each.getKey().folder().root(),
                    each.getValue(),
                    requireNonNull(reports.get(each.getKey().side())));
        }
        Map<Side, SideReport> inOrder = new LinkedHashMap<>();
        tasks.forEach(task -> inOrder.put(task.side(), reports.get(task.side())));
        return inOrder;
    }

    private static List<Object> code(Task task) throws IOException {
        Job job = task.job();
        return List.of(
                job.only(task.side()),
                task.source().fingerprint(),
                namedFiles(task),
                task.side().isProgram() ? WorkingFolder.lastChanges(job.surroundings(), job.streams()) : "");
    }

    /** When each file was saved that a program's arguments or variables name, as {@code /a} or {@code --config=/a}. */
    private static List<Long> namedFiles(Task task) {
        return Stream.concat(
                        Stream.ofNullable(task.source().launch()).flatMap(launch -> launch.arguments().stream()),
                        task.side().environment().values().stream())
                .map(word -> new File(word.replaceFirst("^[^=/]*=", "")).lastModified())
                .toList();
    }

    /** All that a side reads of the run folder. */
    private static List<Object> records(Task task) throws IOException {
        Layout run = task.layout();
        List<Path> files = new ArrayList<>(List.of(run.partitions()));
        task.job().tables().keySet().forEach(table -> files.add(run.table(table)));
        for (Step step : task.steps().released()) {
            files.addAll(List.of(task.steps().file(step), run.partitionsIn(step.number())));
        }
        List<Object> contents = new ArrayList<>(files);
        for (Path file : files) {
            contents.add(Files.exists(file) ? Fingerprint.of(file) : "");
        }
        return contents;
    }

    private void keep(Path folder, List<Object> madeFrom, SideReport report) throws IOException {
        List<Path> stored = Disk.tree(folder);
        byFolder.remove(folder);
        if (stored.stream().mapToLong(file -> file.toFile().length()).sum() <= MOST_BYTES) {
            Map<Path, byte[]> files = new HashMap<>();
            for (Path file : stored) {
                files.put(file, Files.readAllBytes(file));
            }
            byFolder.put(folder, new Kept(madeFrom, report, files));
        }
    }

    private static void restore(Map<Path, byte[]> files) throws IOException {
        for (Map.Entry<Path, byte[]> file : files.entrySet()) {
            Files.createDirectories(requireNonNull(file.getKey().getParent()));
            Files.write(file.getKey(), file.getValue());
        }
    }
}
