package tidemark.cli.create;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tidemark.collections.Lists;
import tidemark.definition.JobFolder;
import tidemark.errors.Refusal;
import tidemark.installation.Installation;
import tidemark.io.Disk;
import tidemark.notation.Names;
import tidemark.rows.Rows;
import tidemark.run.job.Exercise;
import tidemark.run.job.Jobs;
import tidemark.simulator.Simulation;
import tidemark.simulator.Simulator;

/** Writes a job folder, and never over anything. */
public final class NewFolder {
    private NewFolder() {}

    /** The path of a side's file, where it leads out of the job's folder. */
    private static final Pattern FILE_ELSEWHERE = Pattern.compile("(?<=file: )(\\.\\./\\S*/)([\\w.]+)");

    /** Copies one of ours, with the programs that it names. A TP's input is not kept there, and comes from its simulator. */
    public static void from(Installation installation, Jobs jobs, String name, Path folder) throws IOException {
        Path template = Names.parse(
                "job to start from",
                Lists.join(Disk.visible(installation.jobs()), Disk.visible(installation.lessons())),
                Disk::name,
                jobs.find(name).map(tp -> tp.names().get(0)).orElse(name));
        Map<String, String> files = new LinkedHashMap<>();
        for (Path file : Disk.tree(template)) {
            files.put(template.relativize(file).toString(), Files.readString(file));
        }
        Matcher elsewhere = FILE_ELSEWHERE.matcher(requireNonNull(files.get(JobFolder.JOB_FILE)));
        while (elsewhere.find()) {
            files.put(
                    elsewhere.group(2),
                    Files.readString(template.resolve(elsewhere.group()).normalize()));
        }
        files.put(JobFolder.JOB_FILE, elsewhere.replaceAll("$2"));

        String stream = Disk.name(template).replaceFirst("-sql$", "");
        Simulation simulation = jobs.find(stream).flatMap(Exercise::simulation).orElse(null);
        Map<String, Rows> tables = simulation == null ? Map.of() : simulation.tables();
        requireFree(
                folder,
                Stream.concat(
                        Stream.of(stream).filter(own -> simulation != null),
                        tables.keySet().stream().map(table -> table + ".csv")));
        write(folder, files);
        if (simulation != null) {
            new Simulator(folder.resolve(stream)).writeCourseStream(simulation);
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
