package tidemark.program;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tidemark.io.Csv;
import tidemark.io.Disk;
import tidemark.io.Fingerprint;
import tidemark.job.Job;
import tidemark.job.Source;
import tidemark.job.Surroundings;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.rows.Values;
import tidemark.runfolder.Layout;

/**
 * A program's working folder: that of this process, which is a scratch one. It gets copies of the job folder's files, so
 * that the program can read them under their relative paths, and delete or write what it likes.
 */
public final class WorkingFolder {
    public static final String NAME = "work";

    /** The job's folder may be a home directory. Its files are taken level by level, until there are so many. */
    private static final int MOST_FILES = 2_000;

    private static final long MOST_BYTES = 200_000_000;
    private static final Pattern NOT_COPIED = Pattern.compile("\\.(?!env$).*|target|node_modules|__pycache__|venv");

    private WorkingFolder() {}

    /** A table that is no file of the user's is written there as CSV, under its name. */
    public static void fill(Job job, Layout run) throws IOException {
        fill(job.surroundings(), job.streams());
        for (Map.Entry<String, Schema> table : job.tables().entrySet()) {
            if (!job.surroundings().paths().containsKey(table.getKey())) {
                try (CsvWriter csv = Csv.writer(Files.newBufferedWriter(Path.of(table.getKey() + ".csv")))) {
                    csv.writeRecord(table.getValue().names());
                    Rows.read(run.table(table.getKey()), table.getValue())
                            .list()
                            .forEach(row -> csv.writeRecord(
                                    row.values().stream().map(Values::text).toList()));
                }
            }
        }
    }

    private static void fill(Surroundings job, List<String> allStreams) throws IOException {
        // In a survey, any single file may turn out to be a table.
        List<String> streams = allStreams.stream()
                .filter(stream -> !job.survey()
                        || !Files.isRegularFile(Path.of(job.paths().getOrDefault(stream, ""))))
                .toList();
        Path here = Path.of("").toAbsolutePath();
        Path scratch = Path.of(System.getProperty("java.io.tmpdir"));
        if (!Files.isDirectory(scratch.resolve(NAME)) || !Files.isSameFile(here, scratch.resolve(NAME))) {
            throw new IllegalStateException(here + " is no scratch folder");
        }
        for (Path earlier : Disk.list(here)) {
            Disk.delete(earlier);
        }
        copy(Path.of(job.folder()), here, job, streams);
        for (Map.Entry<String, String> input : job.paths().entrySet()) {
            Path file = Path.of(input.getValue());
            if (!streams.contains(input.getKey())
                    && Files.isRegularFile(file)
                    && Files.size(file) <= MOST_BYTES
                    && Files.notExists(here.resolve(Disk.name(file)))) {
                Files.copy(file, here.resolve(Disk.name(file)));
            }
        }
    }

    private static void copy(Path home, Path to, Surroundings job, List<String> streams) throws IOException {
        for (Path each : contents(home, job, streams)) {
            Path copy = to.resolve(home.relativize(each).toString());
            if (Files.isDirectory(each)) {
                Files.createDirectories(copy);
            } else {
                try (InputStream content = Files.newInputStream(original(each, job))) {
                    Files.copy(content, copy);
                }
            }
        }
    }

    /** Where a script finds itself and its helpers: among copies, also if it lies outside the working folder. */
    public static Path copyOf(Source script, Surroundings job, List<String> streams) throws IOException {
        Path file = Path.of(requireNonNull(script.launch()).path());
        Path home = requireNonNull(file.getParent());
        Path beside = Path.of("")
                .toAbsolutePath()
                .resolve(Path.of(job.folder()).relativize(home).toString());
        if (!home.startsWith(job.folder())) {
            beside = Files.createTempDirectory("script");
            copy(home, beside, job, streams);
        }
        for (Map.Entry<String, String> helper : script.helpers().entrySet()) {
            if (Path.of(helper.getKey()).startsWith(home)) {
                Disk.replace(
                        beside.resolve(home.relativize(Path.of(helper.getKey())).toString()),
                        text -> text.write(helper.getValue()));
            }
        }
        return beside.resolve(Disk.name(file));
    }

    /** Of the files that a program may take its settings from. A state fits only those that made it. */
    public static List<Fingerprint> configuration(Surroundings job, List<String> streams) throws IOException {
        List<Fingerprint> files = new ArrayList<>();
        for (Path each : contents(Path.of(job.folder()), job, streams)) {
            if (Files.isRegularFile(each)
                    && Disk.name(each)
                            .matches("(?i)(?!job\\.yaml).*\\.(ya?ml|json|ini|conf|cfg|toml|properties|sql|env)")) {
                files.add(Fingerprint.of(each));
            }
        }
        return files;
    }

    /** It tells whether a program that was built earlier may have read another configuration. */
    public static Map<Path, FileTime> lastChanges(Surroundings job, List<String> streams) throws IOException {
        Map<Path, FileTime> times = new HashMap<>();
        for (Path each : contents(Path.of(job.folder()), job, streams)) {
            if (Files.isRegularFile(each) && !Disk.name(each).matches("(?i).*\\.(log|out|java)")) {
                times.put(each, Files.getLastModifiedTime(each));
            }
        }
        return times;
    }

    /** Without the streams' files, run folders, and what tools keep. */
    private static List<Path> contents(Path home, Surroundings job, List<String> streams) throws IOException {
        List<Path> ofStreams = streams.stream()
                .flatMap(stream -> Stream.ofNullable(job.paths().get(stream)))
                .map(Path::of)
                .toList();
        List<Path> taken = new ArrayList<>();
        Queue<Path> waiting = new ArrayDeque<>(Disk.list(home));
        for (long bytes = 0; taken.size() < MOST_FILES && !waiting.isEmpty(); ) {
            Path next = waiting.remove();
            if (NOT_COPIED.matcher(Disk.name(next)).matches() || !Files.isReadable(next) || ofStreams.contains(next)) {
                continue;
            }
            if (Files.isDirectory(next) && !Files.exists(new Layout(next).mark())) {
                taken.add(next);
                waiting.addAll(Disk.list(next));
            } else if (Files.isRegularFile(next) && bytes + Files.size(next) <= MOST_BYTES) {
                taken.add(next);
                bytes += Files.size(next);
            }
        }
        return taken;
    }

    /** Where {@code --input} gives a table in place of the folder's own file, the program must read that too. */
    private static Path original(Path file, Surroundings job) {
        String name = Disk.name(file);
        String given = job.paths().get(SourceNames.ofPath(name));
        return given != null && given.endsWith(name.replaceFirst("^[^.]*", "")) && Files.isRegularFile(Path.of(given))
                ? Path.of(given)
                : file;
    }
}
