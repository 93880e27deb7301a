package tidemark.run;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import tidemark.errors.Refusal;
import tidemark.intake.InputSpec;
import tidemark.io.Fingerprint;

/** A folder that files arrive in. It offers a file once that has stopped growing, and notices one that changes later. */
final class WatchedFolder {
    private static final Duration QUIET = Duration.ofMillis(500);

    /** A file that stops in the middle of a line may be complete, but is more likely waiting for its writer. */
    private static final Duration QUIET_MID_LINE = Duration.ofSeconds(5);

    private record Look(long bytes, FileTime modified) {}

    /** Quiet since its last change or, if another machine dated that in the future, since it was seen so. */
    private record Watched(Look look, long since) {}

    private final InputSpec spec;
    private final LongSupplier clockMillis;
    private final Map<String, Watched> watched = new HashMap<>();

    WatchedFolder(InputSpec spec, LongSupplier clockMillis) {
        this.spec = spec;
        this.clockMillis = clockMillis;
    }

    /**
     * The files that are not read yet, in order.
     *
     * @throws Refusal if one that was read has changed
     */
    List<Path> waiting(Map<String, Fingerprint> read) throws IOException {
        List<Path> waiting = new ArrayList<>();
        for (Path file : spec.files().values()) {
            try {
                BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
                Look look = new Look(attributes.size(), attributes.lastModifiedTime());
                Watched before = watched.get(spec.name(file));
                boolean changed = before == null || !before.look().equals(look);
                if (changed) {
                    watched.put(
                            spec.name(file),
                            new Watched(look, Math.min(look.modified().toMillis(), clockMillis.getAsLong())));
                }
                Fingerprint whenRead = read.get(spec.name(file));
                if (whenRead == null) {
                    waiting.add(file);
                } else if (changed && !whenRead.equals(Fingerprint.of(file))) {
                    throw new Refusal(file
                            + " changed after it was read, so only part of it is counted. Write each file under"
                            + " a name that"
                            + " starts with a dot, and rename it when it is complete.");
                }
            } catch (NoSuchFileException removedMeanwhile) {
                watched.remove(spec.name(file));
            }
        }
        return waiting;
    }

    /** The first of the waiting files, up to one that may still be growing. */
    List<Path> settled(List<Path> waiting, int most) throws IOException {
        List<Path> settled = new ArrayList<>();
        for (Path file : waiting.subList(0, Math.min(most, waiting.size()))) {
            long quiet = clockMillis.getAsLong()
                    - requireNonNull(watched.get(spec.name(file))).since();
            if (quiet < (stopsMidLine(file) ? QUIET_MID_LINE : QUIET).toMillis()) {
                break;
            }
            settled.add(file);
        }
        return settled;
    }

    private static boolean stopsMidLine(Path file) throws IOException {
        try (SeekableByteChannel bytes = Files.newByteChannel(file)) {
            ByteBuffer last = ByteBuffer.allocate(1);
            return bytes.size() == 0 || (bytes.position(bytes.size() - 1).read(last) == 1 && last.get(0) != '\n');
        }
    }
}
