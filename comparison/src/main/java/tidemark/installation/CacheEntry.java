package tidemark.installation;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import tidemark.errors.Refusal;
import tidemark.io.Disk;

/** A folder that is made once and kept. Several commands may make it at the same time, and any may be killed meanwhile. */
final class CacheEntry {
    private static final String DRAFT = ".draft-";

    interface Maker {
        void fill(Path draft) throws IOException;
    }

    private CacheEntry() {}

    static void make(Path folder, Maker maker) throws IOException {
        Path parent = requireNonNull(folder.getParent());
        Path draft = parent.resolve(DRAFT + UUID.randomUUID());
        try {
            Files.createDirectories(draft);
        } catch (FileSystemException readOnly) {
            throw new Refusal(
                    "Cannot write in " + parent + ". Set " + Installation.CACHE_VARIABLE
                            + " to a folder where the engines can be kept.",
                    readOnly);
        }
        try {
            deleteAbandoned(parent);
            maker.fill(draft);
            Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException failure) {
            if (!Files.isDirectory(folder)) {
                throw failure;
            }
        } finally {
            Disk.delete(draft);
        }
    }

    private static void deleteAbandoned(Path parent) throws IOException {
        Instant yesterday = Instant.now().minus(Duration.ofDays(1));
        for (Path entry : Disk.list(parent)) {
            if (Disk.name(entry).startsWith(DRAFT)
                    && Instant.ofEpochMilli(entry.toFile().lastModified()).isBefore(yesterday)) {
                Disk.delete(entry);
            }
        }
    }
}
