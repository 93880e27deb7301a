package tidemark.sides;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tidemark.installation.Installation;
import tidemark.io.Disk;
import tidemark.program.ArchivedClasses;

/**
 * An engine's classes, parsed and verified once and then mapped into each new JVM. A side's first run only lists the
 * classes that it loads. The archive is made beside a later run, so a machine that runs once never pays
 * for it. Without one, a side only starts more slowly.
 */
final class ClassArchive {
    private static final int FILES = 3;

    /** The statuses after Ctrl-C and after a plain kill. */
    private static final Set<Integer> INTERRUPTED = Set.of(130, 143);

    /** In the log of a dump: a class of the archive that is not Java's own, and one that was linked for it. */
    private static final Pattern SAVED =
            Pattern.compile("klasses\\[.*] = \\S+ (?:\\w+ +)?(?!java\\.|jdk\\.|sun\\.)([\\w$]+\\.[\\w.$]+)(?: .*)?");

    private static final Pattern LINKED = Pattern.compile("Start class verification for: (.*)");

    /** Shared by the sides that load much the same classes. */
    private final String kind;

    private final List<Path> jars;
    private final Path archive;
    private final Path list;

    /** See {@link ArchivedClasses}. */
    private final Path unlinked;

    /** These are this process's own, since several may run at once. */
    private final Path draft;

    private final Path listDraft;

    /** @param stem its files' path, without their ending */
    private ClassArchive(String kind, List<Path> jars, Path stem) {
        this.kind = kind;
        this.jars = jars;
        archive = Path.of(stem + ".jsa");
        list = Path.of(stem + ".classes");
        unlinked = Path.of(stem + ".unlinked");
        draft = Path.of(stem + "-" + UUID.randomUUID() + ".draft");
        listDraft = Path.of(stem + "-" + UUID.randomUUID() + ".draft");
    }

    static ClassArchive of(SideCommand command) throws IOException {
        String kind = command.side().kind() + "-" + command.jars().version().number();
        List<Object> identity =
                new ArrayList<>(List.of(Installation.java(), Runtime.version().toString()));
        for (Path jar : command.jars().engine()) {
            identity.add(jar + " " + Files.getLastModifiedTime(jar).to(TimeUnit.SECONDS));
        }
        return new ClassArchive(
                kind,
                command.jars().engine(),
                command.installation().cache().resolve(kind + "-" + Integer.toHexString(identity.hashCode())));
    }

    /** The launcher names it, once a comparison has listed the command's own classes. */
    static Optional<ClassArchive> ofCommand() {
        return Optional.ofNullable(System.getProperty("tidemark.ownClasses"))
                .map(stem -> new ClassArchive(
                        "command", List.of(Path.of(System.getProperty("java.class.path"))), Path.of(stem)));
    }

    Path path() {
        return archive;
    }

    List<String> jvmOptions() {
        if (Files.exists(archive)) {
            return archive.toFile().length() == 0 || !Files.exists(unlinked)
                    ? List.of()
                    : List.of(
                            "-XX:SharedArchiveFile=" + archive,
                            // Or Java would move it to a random address, and rewrite every page of it.
                            "-XX:+UnlockDiagnosticVMOptions",
                            "-XX:ArchiveRelocationMode=0",
                            "-D" + ArchivedClasses.PROPERTY + "=" + unlinked);
        }
        return !Files.exists(list) && isCacheWritable() ? List.of("-XX:DumpLoadedClassList=" + listDraft) : List.of();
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
        if (whole && Files.exists(listDraft) && !Files.exists(list)) {
            Files.move(listDraft, list, StandardCopyOption.ATOMIC_MOVE);
        } else if (Files.exists(listDraft)) {
            Files.delete(listDraft);
        }
    }

    /** Starts the JVM that makes the archive. */
    Process startDump() throws IOException {
        ProcessBuilder dump = new ProcessBuilder(
                        Installation.java(),
                        "-Xshare:dump",
                        "-XX:+UseSerialGC",
                        "-XX:+UnlockExperimentalVMOptions",
                        "-XX:SymbolTableSize=1048576",
                        "-XX:SharedClassListFile=" + list,
                        "-XX:SharedArchiveFile=" + draft,
                        "-Xlog:cds+class=debug,class+init=info:stdout:none")
                .redirectErrorStream(true);
        dump.environment().put("CLASSPATH", Installation.join(jars));
        Process process = dump.start();
        // Unlike a side, it would not notice that this process has gone.
        EngineShutdown.waitFor(process, process.toHandle()::destroy);
        return process;
    }

    /** Waits for it. If Java cannot make the archive, an empty one keeps later runs from trying again. */
    void finishDump(Process process) {
        try {
            List<String> log = process.inputReader(UTF_8).lines().toList();
            int status = process.onExit().join().exitValue();
            if (status == 0) {
                Set<String> names = names(SAVED, log);
                names.removeAll(names(LINKED, log));
                Files.write(unlinked, names);
                // Java makes it read-only, and Windows would then refuse to delete it.
                boolean unused = draft.toFile().setWritable(true);
                Files.move(draft, archive, StandardCopyOption.ATOMIC_MOVE);
            } else if (!INTERRUPTED.contains(status)) {
                Files.createFile(archive);
            }
            Files.deleteIfExists(draft);
            deleteOlder();
        } catch (IOException | UncheckedIOException cacheUnusable) {
            // The side only starts more slowly.
        }
    }

    private static Set<String> names(Pattern pattern, List<String> log) {
        return log.stream()
                .map(pattern::matcher)
                .filter(Matcher::matches)
                .map(line -> line.group(1))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** One earlier archive stays with its lists, for someone who goes back and forth between two JDKs or engine versions. */
    private void deleteOlder() throws IOException {
        List<Path> newestFirst = Disk.list(requireNonNull(archive.getParent())).stream()
                .filter(file -> Disk.name(file).matches(kind + "-\\p{XDigit}+[.-].*"))
                .sorted(Comparator.comparingLong(file -> -file.toFile().lastModified()))
                .toList();
        for (Path file : newestFirst.subList(Math.min(2 * FILES, newestFirst.size()), newestFirst.size())) {
            Files.delete(file);
        }
    }
}
