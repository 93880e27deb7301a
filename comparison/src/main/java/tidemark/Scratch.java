package tidemark;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import tidemark.io.Disk;
import tidemark.protocol.SideServer;
import tidemark.sides.EngineShutdown;

/**
 * The temporary folder that the launcher makes for one command. The command holds a lock in it, which the system frees
 * however the command ends. So a folder whose lock is free is a killed command's, and the next one deletes it.
 */
record Scratch(Path folder, FileChannel lock) {
    private static final String FOLDERS = "tidemark-scratch-*";
    private static final String LOCK = "lock";

    /** A JVM that no launcher started has no such folder. */
    static void claimForThisProcess() throws IOException {
        String given = System.getProperty(SideServer.SCRATCH_PROPERTY);
        if (given != null) {
            Scratch scratch = claim(Path.of(given).toAbsolutePath());
            Runtime.getRuntime().addShutdownHook(new Thread(scratch::delete));
            scratch.deleteAbandoned();
        }
    }

    /** The lock gets its name once it is held, so that no other command finds it free. */
    private static Scratch claim(Path folder) throws IOException {
        Path draft = folder.resolve(LOCK + ".new");
        FileChannel lock = FileChannel.open(draft, CREATE_NEW, WRITE);
        lock.lock();
        Files.move(draft, folder.resolve(LOCK));
        return new Scratch(folder, lock);
    }

    private void deleteAbandoned() throws IOException {
        try (DirectoryStream<Path> all = Files.newDirectoryStream(requireNonNull(folder.getParent()), FOLDERS)) {
            for (Path other : all) {
                if (!other.equals(folder) && Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS)) {
                    deleteIfAbandoned(other);
                }
            }
        }
    }

    private void deleteIfAbandoned(Path other) {
        try {
            if (Files.getOwner(other).equals(Files.getOwner(folder)) && isFree(other.resolve(LOCK))) {
                deleteLockLast(other);
            }
        } catch (IOException | UncheckedIOException notNow) {
            // Its command is starting, or another is deleting it.
        }
    }

    private static boolean isFree(Path lock) throws IOException {
        try (FileChannel channel = FileChannel.open(lock, WRITE)) {
            return channel.tryLock() != null;
        }
    }

    /** The engines have their own temporary folders in it, so they end first. */
    private void delete() {
        EngineShutdown.endEngines();
        try {
            deleteLockLast(folder);
        } catch (IOException | UncheckedIOException inUse) {
            // The next command deletes the rest.
        }
    }

    /** If this is cut short, the lock still marks the folder for the next command. */
    private static void deleteLockLast(Path folder) throws IOException {
        for (Path entry : Disk.list(folder)) {
            if (!entry.endsWith(LOCK)) {
                Disk.delete(entry);
            }
        }
        Disk.delete(folder);
    }
}
