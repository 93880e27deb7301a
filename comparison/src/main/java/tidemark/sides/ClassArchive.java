package tidemark.sides;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import tidemark.installation.Installation;
import tidemark.io.Disk;
import tidemark.program.ArchivedClasses;

/**
 * An engine's classes, parsed and verified once and then mapped into each new JVM. A side's first run only lists the
 * classes that it loads. The archive is made beside a later run, so a machine that runs once never pays
 * for it. Without one, a side only starts more slowly.
 */
final class ClassArchive {
    /** Shared by the sides that load much the same classes. */
    private final String kind;

    private final List<Path> jars;
    private final Path stem;
    private final Path archive;
    private final Path list;

    /** See {@link ArchivedClasses}. */
    private final Path unlinked;

    /** This process's own, since several may run at once. */
    private final Path listDraft;

    /** @param stem its files' path, without their ending */
    private ClassArchive(String kind, List<Path> jars, Path stem) {
        this.kind = kind;
        this.jars = jars;
        this.stem = stem;
        archive = Path.of(stem + ".jsa");
        list = Path.of(stem + ".classes");
        unlinked = Path.of(stem + ".unlinked");
        listDraft = draft();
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

    Path list() {
        return list;
    }

    /** Whoever makes the archive holds it. */
    Path lock() {
        return Path.of(stem + ".lock");
    }

    List<Path> jars() {
        return jars;
    }

    /** A new name, for a file that is not yet whole. */
    Path draft() {
        return Path.of(stem + "-" + UUID.randomUUID() + ".draft");
    }

    List<String> jvmOptions() {
        if (isUsable()) {
            return List.of(
                    "-XX:SharedArchiveFile=" + archive,
                    // Or Java would move it to a random address, and rewrite every page of it.
                    "-XX:+UnlockDiagnosticVMOptions",
                    "-XX:ArchiveRelocationMode=0",
                    "-D" + ArchivedClasses.PROPERTY + "=" + unlinked);
        }
        return !Files.exists(list) && isCacheWritable() ? List.of("-XX:DumpLoadedClassList=" + listDraft) : List.of();
    }

    private boolean isUsable() {
        return archive.toFile().length() > 0 && Files.exists(unlinked);
    }

    private boolean isCacheWritable() {
        File cache = requireNonNull(archive.getParent()).toFile();
        return (cache.mkdirs() || cache.isDirectory()) && cache.canWrite();
    }

    boolean isDue() {
        boolean ruledOut = Files.exists(archive) && archive.toFile().length() == 0;
        return Files.exists(list) && !isUsable() && !ruledOut && isCacheWritable();
    }

    /** Once the JVM has ended. Only one that saw a run through has loaded all that the next will need. */
    void keepList(boolean whole) throws IOException {
        if (whole && Files.exists(listDraft) && !Files.exists(list)) {
            Files.move(listDraft, list, StandardCopyOption.ATOMIC_MOVE);
        } else if (Files.exists(listDraft)) {
            Files.delete(listDraft);
        }
    }

    void keep(Path dumped, Set<String> unlinkedClasses) throws IOException {
        Disk.replace(unlinked, text -> text.write(String.join("\n", unlinkedClasses)));
        // Java makes it read-only, and Windows would then refuse to delete it.
        boolean unused = dumped.toFile().setWritable(true);
        Files.move(dumped, archive, StandardCopyOption.ATOMIC_MOVE);
        deleteOlder();
    }

    /** Java cannot make it. An empty one keeps later runs from trying again. */
    void ruleOut() throws IOException {
        Files.createFile(archive);
    }

    /** One earlier archive stays, for someone who goes back and forth between two JDKs. A killed command's drafts go after a day. */
    private void deleteOlder() throws IOException {
        Set<String> kept = new HashSet<>();
        for (Path file : Disk.list(requireNonNull(archive.getParent())).stream()
                .filter(each -> Disk.name(each).matches(kind + "-\\p{XDigit}+[.-].*"))
                .sorted(Comparator.comparingLong(each -> -each.toFile().lastModified()))
                .toList()) {
            String name = Disk.name(file);
            String owner = name.replaceFirst("\\.\\w+$", "");
            if (name.endsWith(".draft")) {
                if (file.toFile().lastModified() < System.currentTimeMillis() - TimeUnit.DAYS.toMillis(1)) {
                    Files.deleteIfExists(file);
                }
            } else if (kept.size() < 2) {
                kept.add(owner);
            } else if (!kept.contains(owner)) {
                Files.deleteIfExists(file);
            }
        }
    }
}
