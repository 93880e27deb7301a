package tidemark.userjob.create;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tidemark.collections.Lists;
import tidemark.errors.Refusal;
import tidemark.io.Disk;
import tidemark.job.BuiltIn;
import tidemark.job.Job;
import tidemark.job.Jobs;
import tidemark.notation.Names;
import tidemark.rows.Rows;
import tidemark.sides.Installation;
import tidemark.simulator.Simulator;

/** Writes a job folder, and never over anything. */
public final class NewFolder {
    private NewFolder() {}

    /** Copies one of ours. A TP's input is not kept there, and comes from its simulator. */
    public static void from(Installation installation, String name, Path folder) throws IOException {
        Optional<BuiltIn> job = Jobs.find(name);
        Path template = Names.parse(
                "job to start from",
                Lists.join(Disk.visible(installation.jobs()), Disk.visible(installation.lessons())),
                Disk::name,
                job.map(Job::name).orElse(name));
        Map<String, String> files = new LinkedHashMap<>();
        for (Path file : Disk.tree(template)) {
            files.put(template.relativize(file).toString(), Files.readString(file));
        }
        Map<String, Rows> tables = job.isPresent() ? job.get().simulation().tables() : Map.of();
        requireFree(
                folder,
                Stream.concat(
                        job.map(Job::name).stream(), tables.keySet().stream().map(table -> table + ".csv")));
        write(folder, files);
        if (job.isPresent()) {
            new Simulator(folder.resolve(job.get().name()))
                    .writeCourseStream(job.get().simulation());
        }
        for (Map.Entry<String, Rows> table : tables.entrySet()) {
            table.getValue().write(folder.resolve(table.getKey() + ".csv"));
        }
    }

    public static void write(Path folder, Map<String, String> files) throws IOException {
        requireFree(folder, files.keySet().stream());
        for (Map.Entry<String, String> file : files.entrySet()) {
            Path path = folder.resolve(file.getKey());
            Files.createDirectories(requireNonNull(path.toAbsolutePath().getParent()));
            Files.writeString(path, file.getValue(), StandardOpenOption.CREATE_NEW);
        }
    }

    public static void requireFree(Path folder, Stream<String> names) {
        names.map(name -> folder.resolve(Path.of(name).getName(0)))
                .filter(path -> Files.exists(path, LinkOption.NOFOLLOW_LINKS))
                .findFirst()
                .ifPresent(taken -> {
                    throw new Refusal(taken + " exists, and new overwrites nothing. Choose another folder.");
                });
    }
}
