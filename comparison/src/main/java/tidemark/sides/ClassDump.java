package tidemark.sides;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tidemark.installation.Installation;

/** The JVM that makes one class archive. */
final class ClassDump {
    /** The statuses after a closed terminal, Ctrl-C and either kill. A later run may do better. */
    private static final Set<Integer> INTERRUPTED = Set.of(129, 130, 137, 143);

    /** In its log: a class of the archive that is not Java's own, and one that was linked for it. */
    private static final Pattern SAVED =
            Pattern.compile("klasses\\[.*] = \\S+ (?:\\w+ +)?(?!java\\.|jdk\\.|sun\\.)([\\w$]+\\.[\\w.$]+)(?: .*)?");

    private static final Pattern LINKED = Pattern.compile("Start class verification for: (.*)");

    private final ClassArchive archive;
    private final Path draft;
    private final Process process;
    private final CompletableFuture<?> done;
    private volatile boolean cancelled;

    private ClassDump(ClassArchive archive, FileChannel lock) throws IOException {
        this.archive = archive;
        draft = archive.draft();
        ProcessBuilder java = new ProcessBuilder(
                        Installation.java(),
                        "-Xshare:dump",
                        "-XX:+UseSerialGC",
                        "-XX:+UnlockExperimentalVMOptions",
                        "-XX:SymbolTableSize=1048576",
                        "-XX:SharedClassListFile=" + archive.list(),
                        "-XX:SharedArchiveFile=" + draft,
                        "-Xlog:cds+class=debug,class+init=info:stdout:none")
                .redirectErrorStream(true);
        java.environment().put("CLASSPATH", Installation.join(archive.jars()));
        process = java.start();
        done = CompletableFuture.runAsync(() -> finish(lock), task -> new Thread(task, "class dump").start());
        // Unlike a side, it would not notice that this process has gone.
        EngineShutdown.waitFor(process, () -> {
            cancel();
            await();
        });
    }

    /** None if another command is making this archive. */
    static Optional<ClassDump> start(ClassArchive archive) throws IOException {
        FileChannel lock = FileChannel.open(archive.lock(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            if (lock.tryLock() != null) {
                return Optional.of(new ClassDump(archive, lock));
            }
        } catch (OverlappingFileLockException ofThisProcess) {
            // As for another's.
        }
        lock.close();
        return Optional.empty();
    }

    private void finish(FileChannel lock) {
        try (lock) {
            List<String> log = process.inputReader(UTF_8).lines().toList();
            int status = process.onExit().join().exitValue();
            if (status == 0) {
                Set<String> unlinked = names(SAVED, log);
                unlinked.removeAll(names(LINKED, log));
                archive.keep(draft, unlinked);
                return;
            }
            Files.deleteIfExists(draft);
            if (!cancelled && !INTERRUPTED.contains(status)) {
                archive.ruleOut();
            }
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

    void cancel() {
        cancelled = true;
        process.toHandle().destroyForcibly();
    }

    void await() {
        done.join();
    }
}
