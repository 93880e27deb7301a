package tidemark.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedWriter;
import java.io.File;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import tidemark.errors.Refusal;

/** Files that another process may be reading, or may be killed while writing. */
public final class Disk {
    private static final int TRIES = 200;
    private static final long NANOS_BETWEEN_TRIES = 10_000_000;

    private Disk() {}

    public interface Access<T> {
        T run() throws IOException;
    }

    /** Windows refuses to replace a file that someone has open, and to open one that is being replaced. Both soon pass. */
    public static <T> T patiently(Access<T> access) throws IOException {
        for (int tried = 1; ; tried++) {
            try {
                return access.run();
            } catch (FileSystemException inUse) {
                // A sharing violation has no class of its own.
                if (!(inUse instanceof AccessDeniedException)
                        && (File.separatorChar == '/' || inUse.getClass() != FileSystemException.class)) {
                    throw inUse;
                }
                if (tried == TRIES) {
                    throw new IOException(
                            Objects.requireNonNullElse(inUse.getOtherFile(), inUse.getFile())
                                    + ": permission denied, or another program has it open",
                            inUse.getCause());
                }
                LockSupport.parkNanos(NANOS_BETWEEN_TRIES);
            }
        }
    }

    public interface Content {
        void writeTo(Writer text) throws IOException;
    }

    /** A path as a user types it. Java would take {@code hdfs://host/out} for a folder named {@code hdfs:}. */
    public static Path path(String text) {
        if (text.matches("(?s)[a-zA-Z][\\w+.-]+:/.*")) {
            throw new Refusal("'" + text.replaceFirst("(?s)//.*@", "//…@")
                    + "' is a URL. Give a path on this machine's own file system.");
        }
        return Path.of(text);
    }

    /** Writes under a hidden name and then renames, so that a reader finds the whole file or none of it. */
    public static void replace(Path file, Content content) throws IOException {
        Path draft = file.resolveSibling("." + file.getFileName() + ".tmp");
        Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
        try {
            try (Writer text = new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(draft), UTF_8))) {
                content.writeTo(text);
            }
            patiently(() -> Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE));
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** All that a folder holds, in name order. A missing folder holds nothing. */
    public static List<Path> list(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }

    /** The files in a folder and in all its subfolders. */
    public static List<Path> tree(Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path entry : list(folder)) {
            files.addAll(Files.isDirectory(entry) ? tree(entry) : List.of(entry));
        }
        return files;
    }

    /** The entries that both engines would read. */
    public static List<Path> visible(Path folder) throws IOException {
        return list(folder).stream().filter(entry -> !isHidden(entry)).toList();
    }

    public static boolean isHidden(Path file) {
        return name(file).startsWith(".") || name(file).startsWith("_");
    }

    public static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    /** Puts a file or a whole folder, if it is there, in the place of another. */
    public static void move(Path from, Path to) throws IOException {
        if (Files.exists(from, LinkOption.NOFOLLOW_LINKS)) {
            delete(to);
            Files.createDirectories(requireNonNull(to.getParent()));
            Files.move(from, to);
        }
    }

    /** Copies the files of a folder and of its subfolders, but for any that goes meanwhile. */
    public static void copy(Path from, Path to) throws IOException {
        for (Path file : tree(from)) {
            Path target = to.resolve(from.relativize(file));
            Files.createDirectories(requireNonNull(target.getParent()));
            try {
                Files.copy(file, target);
            } catch (NoSuchFileException gone) {
                // As if the folder had been listed a moment later.
            }
        }
    }

    /** Deletes a file or a whole folder, if it is there. Links are deleted, not followed. */
    public static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path entry : list(path)) {
                delete(entry);
            }
        }
        Files.deleteIfExists(path);
    }
}
