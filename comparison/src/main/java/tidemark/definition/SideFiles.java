package tidemark.definition;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.errors.Refusal;
import tidemark.intake.formats.Yaml;
import tidemark.io.Disk;
import tidemark.job.Side;
import tidemark.job.Source;
import tidemark.notation.Names;

/**
 * The code of a job: the files under {@code sides}, and those in its folder that are named after an engine.
 *
 * @param sources Spark's first, and then in the order of their names
 * @param notRun the names of the files that look like sides, and that none runs or imports
 */
record SideFiles(Map<Side, Source> sources, List<String> notRun) {
    private static final String RULE =
            "a file whose name starts with spark or flink, and ends in .sql, .java, .py or .ipynb, or one that job.yaml names under 'sides'.";

    /** The libraries are the jars in the {@code lib} of the programs' working folder. */
    static SideFiles in(Path folder, Path workingFolder, @Nullable Yaml declared) throws IOException {
        List<String> jars =
                Lists.join(jars(folder), workingFolder.equals(folder) ? List.of() : jars(workingFolder)).stream()
                        .map(jar -> jar.toAbsolutePath().toString())
                        .toList();
        Map<SideFile, Source> read = new LinkedHashMap<>();
        for (SideFile side : files(folder, declared)) {
            read.put(side, side.source(jars));
        }
        Set<Path> used = read.values().stream()
                .flatMap(source -> source.helpers().keySet().stream())
                .map(Path::of)
                .collect(Collectors.toCollection(HashSet::new));
        read.keySet().removeIf(side -> side.equals(new SideFile(side.file())) && used.contains(absolute(side.file())));
        Map<Side, Source> sources = new TreeMap<>(
                Comparator.comparing(Side::engine).thenComparing(Side::name, String.CASE_INSENSITIVE_ORDER));
        Map<String, Path> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Map.Entry<SideFile, Source> each : read.entrySet()) {
            SideFile side = each.getKey();
            Path other = byName.put(side.name(), side.file());
            if (other != null) {
                throw new Refusal(other + " and " + side.file() + " would be sides of the same name. Rename one.");
            }
            used.add(absolute(side.file()));
            sources.put(side.side(each.getValue()), each.getValue());
        }
        List<String> notRun = code(folder).stream()
                .filter(file -> !used.contains(absolute(file)))
                .map(Disk::name)
                .toList();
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

    private static List<SideFile> files(Path folder, @Nullable Yaml declared) throws IOException {
        List<Path> named = code(folder).stream()
                .filter(file -> Disk.name(file).matches("(?i)(spark|flink).*(?<!\\.scala)"))
                .toList();
        List<SideFile> files = new ArrayList<>();
        (declared == null ? Map.<String, Yaml>of() : declared.entries())
                .forEach((name, entry) -> files.add(declared(name, entry, folder, named)));
        return Lists.join(
                files,
                named.stream()
                        .filter(file -> files.stream()
                                .noneMatch(side -> absolute(side.file()).equals(absolute(file))))
                        .map(SideFile::new)
                        .toList());
    }

    /** An entry with no file adds to the side that has its name. */
    private static SideFile declared(String name, Yaml entry, Path folder, List<Path> named) {
        if (!name.matches("[^./\\\\\\p{Cc}][^/\\\\\\p{Cc}]*")) {
            throw entry.mistake("'" + name + "' cannot be a side's name, which is also that of its folder in a run");
        }
        Map<String, Yaml> fields = entry.fields(List.of("file", "jar", "main", "args", "env", "version"));
        Yaml path = fields.getOrDefault("file", fields.get("jar"));
        if (fields.containsKey("file") && fields.containsKey("jar")) {
            throw entry.mistake("give only one of file and jar");
        }
        Path file = path != null
                ? folder.resolve(path.as(Disk::path)).normalize()
                : named.stream()
                        .filter(each -> SideFile.nameOf(each).equals(name))
                        .findFirst()
                        .orElseThrow(() -> entry.mistake("the side " + name + " needs 'file' or 'jar'"));
        Yaml main = fields.get("main");
        Yaml version = fields.get("version");
        if (version != null && version.text().isBlank()) {
            throw version.mistake("'version' needs a number, such as 3.5.3");
        }
        Yaml arguments = fields.get("args");
        Yaml variables = fields.get("env");
        Map<String, String> environment = new TreeMap<>();
        (variables == null ? Map.<String, Yaml>of() : variables.entries()).forEach((variable, value) -> {
            if (!variable.matches("[^=\\x00]+") || value.text().contains("\0")) {
                throw value.mistake("'" + variable + "' cannot be an environment variable");
            }
            environment.put(variable, value.text());
        });
        return new SideFile(
                name,
                file,
                main == null ? null : main.text(),
                arguments == null
                        ? List.of()
                        : arguments.items().stream().map(Yaml::text).toList(),
                environment,
                version == null ? null : version.text());
    }

    private static Path absolute(Path file) {
        return file.toAbsolutePath().normalize();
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
}
