package tidemark.installation;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import tidemark.errors.Refusal;
import tidemark.io.Disk;
import tidemark.io.Fingerprint;
import tidemark.notation.Names;
import tidemark.usercode.Javac;

/**
 * Our classes for an engine. Those of the build link only to recent lines. For an older one they are compiled again, once, from the
 * sources in their jar. Its folders {@code before-LINE} hold the files that differ, and in {@code moved.txt} the classes that had
 * other names.
 *
 * @param jobJar the one that goes to a cluster
 */
record Harness(Path jar, Path jobJar) {
    private static final String BEFORE = "before-";

    static Harness of(Installation installation, EngineVersion version, List<Path> classPath, Preparation preparation)
            throws IOException {
        String module = "tidemark-" + Names.of(version.engine());
        Harness built = new Harness(
                installation.lib().resolve(module + "-" + Installation.version() + ".jar"),
                installation.lib().resolve(module + "-job.jar"));
        if (!EngineVersion.isBefore(version.number(), Installation.builtFor(version.engine()))) {
            return built;
        }
        try (FileSystem own = FileSystems.newFileSystem(built.jar)) {
            List<Path> older = Disk.list(own.getPath("/META-INF/older")).stream()
                    .filter(folder -> EngineVersion.isBefore(
                            version.number(), Disk.name(folder).substring(BEFORE.length())))
                    .toList();
            if (older.isEmpty()) {
                return built;
            }
            Path parent = installation.cache().resolve("harness").resolve(version.id());
            Path folder = parent.resolve("java" + Runtime.version().feature() + "-"
                    + Integer.toHexString(
                            Fingerprint.of(built.jobJar).toString().hashCode()));
            if (!Files.exists(folder)) {
                preparation.tell(Preparation.Stage.COMPILING, version.toString(), 0);
                CacheEntry.make(folder, draft -> {
                    Path classes = compile(
                            sources(own, older, draft.resolve("sources")),
                            classPath,
                            draft.resolve("classes"),
                            version);
                    for (Path jar : List.of(built.jar, built.jobJar)) {
                        replaceClasses(Files.write(draft.resolve(Disk.name(jar)), Files.readAllBytes(jar)), classes);
                    }
                    Disk.delete(draft.resolve("sources"));
                    Disk.delete(classes);
                });
            }
            return new Harness(folder.resolve(Disk.name(built.jar)), folder.resolve(Disk.name(built.jobJar)));
        }
    }

    private static List<Path> sources(FileSystem jar, List<Path> older, Path folder) throws IOException {
        Map<String, Path> files = new TreeMap<>();
        List<String[]> moved = new ArrayList<>();
        Disk.tree(jar.getPath("/tidemark"))
                .forEach(file -> files.put(file.toString().substring(1), file));
        for (Path line : older) {
            Disk.tree(line.resolve("java"))
                    .forEach(file ->
                            files.put(line.resolve("java").relativize(file).toString(), file));
            if (Files.exists(line.resolve("moved.txt"))) {
                Files.readAllLines(line.resolve("moved.txt")).stream()
                        .filter(text -> !text.startsWith("#"))
                        .forEach(text -> moved.add(text.split(" +", -1)));
            }
        }
        files.keySet().removeIf(name -> !name.endsWith(".java"));
        for (Map.Entry<String, Path> file : files.entrySet()) {
            String text = Files.readString(file.getValue());
            for (String[] names : moved) {
                text = text.replace(names[0], names[1]);
            }
            Path copy = folder.resolve(file.getKey());
            Files.createDirectories(requireNonNull(copy.getParent()));
            Files.writeString(copy, text);
        }
        return Disk.tree(folder);
    }

    private static Path compile(List<Path> sources, List<Path> classPath, Path classes, EngineVersion version)
            throws IOException {
        Optional<Diagnostic<? extends JavaFileObject>> error =
                Javac.firstError(sources, Installation.join(classPath), Files.createDirectory(classes));
        if (error.isPresent()) {
            throw new Refusal(version + " is not supported, as Tidemark does not compile against it: " + error.get());
        }
        return classes;
    }

    private static void replaceClasses(Path jar, Path classes) throws IOException {
        try (FileSystem entries = FileSystems.newFileSystem(jar)) {
            for (Path file : Disk.tree(classes)) {
                Files.copy(
                        file,
                        entries.getPath(classes.relativize(file).toString()),
                        StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }
}
