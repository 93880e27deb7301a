package tidemark.sides;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tidemark.installation.Installation;
import tidemark.io.Disk;
import tidemark.program.ArchivedClasses;

/**
 * An engine's classes, parsed and verified once and then mapped into each new JVM. A side's first run only lists the
 * classes that it loads. The archive is made when they are needed a second time, so a machine that runs once never pays
 * for it. Without one, a side only starts more slowly.
 */
final class ClassArchive {
    /** The statuses after Ctrl-C and after a plain kill. */
    private static final Set<Integer> INTERRUPTED = Set.of(130, 143);

    private static final Pattern SAVED = Pattern.compile("klasses\\[.*] = \\S+ (?:\\w+ +)?([\\w.$]+)(?: .*)?");

    /** Shared by the sides that load much the same classes. */
    private final String kind;

    private final List<Path> jars;
    private final Path archive;
    private final Path list;

    /** This process's own, since several may run at once. */
    private final Path draft;

    ClassArchive(SideCommand command) throws IOException {
        Installation installation = command.installation();
        kind = command.side().kind() + "-" + command.jars().version().number();
        jars = command.jars().engine();
        List<Object> identity =
                new ArrayList<>(List.of(Installation.java(), Runtime.version().toString()));
        for (Path jar : jars) {
            identity.add(jar + " " + Files.getLastModifiedTime(jar).to(TimeUnit.SECONDS));
        }
        String name = kind + "-" + Integer.toHexString(identity.hashCode());
        archive = installation.cache().resolve(name + ".jsa");
        list = installation.cache().resolve(name + ".classes");
        draft = installation.cache().resolve(name + "-" + UUID.randomUUID() + ".draft");
    }

    String kind() {
        return kind;
    }

    List<String> jvmOptions() {
        if (Files.exists(archive)) {
            return archive.toFile().length() == 0 || !Files.exists(list)
                    ? List.of()
                    : List.of("-XX:SharedArchiveFile=" + archive, "-D" + ArchivedClasses.PROPERTY + "=" + list);
        }
        return isCacheWritable() ? List.of("-XX:DumpLoadedClassList=" + draft) : List.of();
    }

    private boolean isCacheWritable() {
        File cache = requireNonNull(archive.getParent()).toFile();
        return (cache.mkdirs() || cache.isDirectory()) && cache.canWrite();
    }

    boolean isDue() {
        return Files.exists(list) && !Files.exists(archive) && isCacheWritable();
    }

    /** Once the JVM has ended. Only one that saw a run through has loaded all that the next will need. */
    void keepList(boolean whole) throws IOException {
        if (whole && Files.exists(draft) && !Files.exists(list)) {
            Files.move(draft, list, StandardCopyOption.ATOMIC_MOVE);
        } else if (Files.exists(draft)) {
            Files.delete(draft);
        }
    }

    /** Makes the archive. If Java cannot, an empty one keeps later runs from trying again. */
    void make() {
        ProcessBuilder dump = new ProcessBuilder(
                        Installation.java(),
                        "-Xshare:dump",
                        "-XX:+UseSerialGC",
                        "-XX:SharedClassListFile=" + list,
                        "-XX:SharedArchiveFile=" + draft,
                        "-Xlog:cds+class=debug:stdout:none")
                .redirectErrorStream(true);
        dump.environment().put("CLASSPATH", Installation.join(jars));
        try {
            Process process = dump.start();
            // Unlike a side, it would not notice that this process has gone.
            EngineShutdown.waitFor(process, process::destroy);
            List<String> saved = process.inputReader(UTF_8)
                    .lines()
                    .map(SAVED::matcher)
                    .filter(Matcher::matches)
                    .map(line -> line.group(1).replace('.', '/'))
                    .toList();
            int status = process.onExit().join().exitValue();
            if (status == 0) {
                // The archive also holds what Java needed to verify those of the list.
                Files.write(list, saved, StandardOpenOption.APPEND);
                // Java makes it read-only, and Windows would then refuse to delete it.
                boolean unused = draft.toFile().setWritable(true);
                Files.move(draft, archive, StandardCopyOption.ATOMIC_MOVE);
            } else if (!INTERRUPTED.contains(status)) {
                Files.createFile(archive);
            }
            Files.deleteIfExists(draft);
            deleteOlder();
        } catch (IOException cacheUnusable) {
            // The side only starts more slowly.
        }
    }

    /** One earlier archive stays with its list, for someone who goes back and forth between two JDKs or engine versions. */
    private void deleteOlder() throws IOException {
        List<Path> newestFirst = Disk.list(requireNonNull(archive.getParent())).stream()
                .filter(file -> Disk.name(file).matches(kind + "-\\p{XDigit}+[.-].*"))
                .sorted(Comparator.comparingLong(file -> -file.toFile().lastModified()))
                .toList();
        for (Path file : newestFirst.subList(Math.min(4, newestFirst.size()), newestFirst.size())) {
            Files.delete(file);
        }
    }
}
