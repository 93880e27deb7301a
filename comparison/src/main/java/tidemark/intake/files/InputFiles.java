package tidemark.intake.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tidemark.errors.Refusal;
import tidemark.io.Disk;
import tidemark.io.NaturalOrder;

/** The files that an input names: itself, or those in it and in its partitions, in natural order. */
public final class InputFiles {
    /** What desktops and engines leave beside data, and never holds any. */
    private static final Pattern CLUTTER = Pattern.compile(
            "(?i)Thumbs\\.db|desktop\\.ini|Icon\r|\\.DS_Store|\\._.*|~\\$.*"
                    + "|.*:Zone\\.Identifier|\\.tidemark.*|\\.git.*|\\..*\\.crc|_(SUCCESS|(common_|spark_)?metadata|(started|committed)_.*)");

    /** An editor's backup, and files that are still being copied. */
    private static final Pattern UNFINISHED = Pattern.compile("(?i).*~|.*\\.(tmp|part|crdownload|_COPYING_)");

    /** Spark and Flink write {@code month=1} or {@code _month=1}, and Flink's file sink {@code 2024-01-15--08}. */
    private static final Pattern PARTITION = Pattern.compile("([^.=][^=]*)=(.*)|\\d{4}-\\d\\d-\\d\\d--\\d\\d");

    private InputFiles() {}

    /** Empty if the input is not there yet. */
    public static List<Path> list(Path input) throws IOException {
        return Files.isRegularFile(input) ? List.of(input) : walk(input, new ArrayList<>());
    }

    /** The names of what lies in the input, might hold records, and is not read. */
    public static List<String> skipped(Path input) throws IOException {
        List<Path> skipped = new ArrayList<>();
        walk(input, skipped);
        return skipped.stream()
                .map(path -> name(input, path) + (Files.isDirectory(path) ? "/" : ""))
                .toList();
    }

    /** What a job has committed to its output. It may write into any subfolder, not only into partitions. */
    public static List<Path> written(Path output) throws IOException {
        if (Files.isRegularFile(output) || Files.isDirectory(output.resolve(SparkLog.SINK))) {
            return list(output);
        }
        List<Path> skipped = new ArrayList<>();
        List<Path> files = walk(output, skipped);
        for (Path entry : skipped) {
            if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS) && !Disk.isHidden(entry)) {
                files.addAll(written(entry));
            }
        }
        return files;
    }

    /** Spark's sink lists the files that it has committed, and any other is left from a crash. */
    private static List<Path> walk(Path folder, List<Path> skipped) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path entry : NaturalOrder.sorted(Disk.list(folder))) {
            String name = Disk.name(entry);
            if (PARTITION.matcher(name).matches() && Files.isDirectory(entry)) {
                files.addAll(walk(entry, skipped));
            } else if (!CLUTTER.matcher(name).matches()) {
                boolean wanted =
                        !Disk.isHidden(entry) && !UNFINISHED.matcher(name).matches();
                (wanted && Files.isRegularFile(entry) ? files : skipped).add(entry);
            }
        }
        List<Path> diagnostics = DiagnosticLogs.among(files);
        skipped.addAll(diagnostics);
        files.removeAll(diagnostics);
        if (Files.isDirectory(folder.resolve(SparkLog.SINK))) {
            Set<String> committed = SparkLog.filesWritten(folder);
            files.stream().filter(file -> !committed.contains(Disk.name(file))).forEach(skipped::add);
            files.removeIf(file -> !committed.contains(Disk.name(file)));
        }
        return files;
    }

    /** What a run calls a file of its input: {@code app.log}, or {@code month=1/part-0.parquet}. */
    public static String name(Path input, Path file) {
        return file.equals(input)
                ? Disk.name(file)
                : input.relativize(file).toString().replace(File.separatorChar, '/');
    }

    /** The columns that the folders above a file stand for. */
    public static Map<String, String> partition(Path file) {
        Map<String, String> columns = new LinkedHashMap<>();
        for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
            Matcher parts = PARTITION.matcher(Disk.name(folder));
            if (!parts.matches()) {
                break;
            }
            if (parts.group(1) != null) {
                String escaped = parts.group(2).replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25");
                columns.put(
                        parts.group(1),
                        URLDecoder.decode(escaped, UTF_8).replaceFirst("^__(HIVE_)?DEFAULT_PARTITION__$", ""));
            }
        }
        return columns;
    }

    public static boolean isPipe(Path input) {
        return Files.exists(input) && !Files.isRegularFile(input) && !Files.isDirectory(input);
    }

    public static List<Path> require(Path input) throws IOException {
        List<Path> files = list(input);
        if (files.isEmpty() && Files.isDirectory(input)) {
            List<String> skipped = skipped(input);
            throw new Refusal(input + " holds no file to read."
                    + (skipped.isEmpty()
                            ? ""
                            : " Subfolders other than partitions, and names that start with . or _, are"
                                    + " not read, such as " + skipped.get(0) + "."));
        }
        return files.isEmpty() ? List.of(requireFile(input, "input")) : files;
    }

    public static Path requireFile(Path file, String role) {
        if (!Files.isRegularFile(file)) {
            String what = isPipe(file)
                    ? " is a pipe, not a file"
                    : Files.exists(file) ? " is not a single file" : " does not exist";
            throw new Refusal(file + what + ", and is needed as the " + role + ".");
        }
        return file;
    }
}
