package tidemark.folder.intake;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tidemark.files.Disk;
import tidemark.folder.FolderJob;
import tidemark.intake.Reading;
import tidemark.intake.TextFile;
import tidemark.job.Side;
import tidemark.job.Source;
import tidemark.text.Names;
import tidemark.text.Refusal;

/**
 * The code in a job folder.
 *
 * @param sources Spark's first, and then in the order of their names
 * @param notRun the names of the files that look like sides, and are none
 */
record SideFiles(Map<Side, Source> sources, List<String> notRun) {
    private static final String RULE = "a file whose name starts with spark or flink, and ends in .sql or .java.";

    static SideFiles in(Path folder) throws IOException {
        List<String> jars = jars(folder).stream()
                .map(jar -> jar.toAbsolutePath().toString())
                .toList();
        Map<Side, Source> sources = new TreeMap<>(
                Comparator.comparing(Side::engine).thenComparing(Side::name, String.CASE_INSENSITIVE_ORDER));
        List<String> notRun = new ArrayList<>();
        for (Path file : code(folder)) {
            Side side = FolderJob.sideOf(Disk.name(file)).orElse(null);
            if (side == null) {
                notRun.add(Disk.name(file));
                continue;
            }
            Source other = sources.put(side, new Source(file.normalize().toString(), text(file), jars));
            if (other != null) {
                throw new Refusal(other.file() + " and " + file + " would be sides of the same name. Rename one.");
            }
        }
        for (Side.Engine engine : notRun.isEmpty() ? List.<Side.Engine>of() : List.of(Side.Engine.values())) {
            if (sources.keySet().stream().noneMatch(side -> side.engine() == engine)) {
                throw new Refusal(folder + " has no side for " + Names.of(engine) + ", and " + String.join(", ", notRun)
                        + " would not be run. A side is " + RULE);
            }
        }
        if (sources.isEmpty()) {
            throw new Refusal(folder + " has no side: " + RULE);
        }
        return new SideFiles(new LinkedHashMap<>(sources), notRun);
    }

    boolean parseRecords() {
        return sources.values().stream().anyMatch(Source::parsesRecords);
    }

    boolean haveQuery() {
        return !sources.values().stream().allMatch(Source::parsesRecords);
    }

    /** Sides or not. */
    static List<Path> code(Path folder) throws IOException {
        return Disk.list(folder).stream()
                .filter(file -> Disk.name(file).matches("(?i)[^.].*\\.(sql|java|py|ipynb|scala)"))
                .filter(Files::isRegularFile)
                .toList();
    }

    static List<Path> jars(Path folder) throws IOException {
        return Disk.visible(folder.resolve("lib")).stream()
                .filter(file -> Disk.name(file).matches("(?i).*\\.jar"))
                .toList();
    }

    private static String text(Path file) throws IOException {
        try (BufferedReader lines = TextFile.reader(file, Reading.USUAL)) {
            Source whole =
                    new Source(file.toString(), lines.lines().collect(Collectors.joining("\n", "", "\n")), List.of());
            whole.lineOf("[\\uFFFD\\x00]").ifPresent(line -> {
                throw new Refusal(file + ":" + line + ": this is not UTF-8 text. Save the file as UTF-8.");
            });
            return whole.text();
        }
    }
}
