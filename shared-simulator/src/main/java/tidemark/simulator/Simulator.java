package tidemark.simulator;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import tidemark.errors.Refusal;
import tidemark.io.Disk;
import tidemark.io.Fingerprint;

/** Writes a stream into a folder. A hidden list names the files that it wrote, and it touches no other. */
public record Simulator(Path folder) {
    public static final long DEFAULT_SEED = 1;
    public static final int COURSE_FILES = 30;
    public static final String LIST = ".tidemark-simulator";

    public void writeCourseStream(Simulation simulation) throws IOException {
        writeAll(simulation.courseStream(), COURSE_FILES);
    }

    /** {@link Random}'s numbers are the same on every JDK, but alike for nearby seeds unless those are mixed. */
    public static Random random(long seed, int file) {
        return new Random(new SplittableRandom(new SplittableRandom(seed).nextLong() + file).nextLong());
    }

    public void writeAll(FileStream stream, int files) throws IOException {
        write(stream, 0, files, Duration.ZERO, name -> {});
    }

    public void write(FileStream stream, int first, int files, Duration interval, Consumer<String> written)
            throws IOException {
        for (int index = first; index < files; index++) {
            requireFree(stream.fileName(index));
        }
        Files.createDirectories(folder);
        AtomicLong lastDate = new AtomicLong();
        pace(first, files, interval, index -> {
            Path file = folder.resolve(stream.fileName(index));
            Disk.replace(file, text -> stream.write(index, text));
            // Spark takes files by date, and those that tie in any order.
            lastDate.set(
                    Math.max(lastDate.get() + 1, Files.getLastModifiedTime(file).toMillis()));
            Files.setLastModifiedTime(file, FileTime.fromMillis(lastDate.get()));
            Files.writeString(
                    folder.resolve(LIST), entry(file) + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            written.accept(Disk.name(file));
        });
    }

    public interface Turn {
        void take(int file) throws IOException;
    }

    /** From the first, gives a file its turn at each interval, until all have had one or the thread is interrupted. */
    public static void pace(int first, int files, Duration interval, Turn turn) throws IOException {
        long start = System.nanoTime();
        try {
            for (int index = first; index < files; index++) {
                TimeUnit.NANOSECONDS.sleep(start + interval.toNanos() * (index - first) - System.nanoTime());
                turn.take(index);
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    /** Deletes the files that a simulator wrote here, and that are still as it wrote them. */
    public void reset() throws IOException {
        List<String> list = list();
        for (Path file : Disk.list(folder)) {
            if (isOwn(file, list)) {
                Files.delete(file);
            }
        }
        Files.deleteIfExists(folder.resolve(LIST));
    }

    /** Whether a simulator wrote a file. It may have been edited since. */
    public static boolean wrote(Path file) throws IOException {
        return isListed(file, new Simulator(requireNonNull(file.toAbsolutePath().getParent())).list());
    }

    private void requireFree(String name) throws IOException {
        Path file = folder.resolve(name);
        if (Files.exists(file)) {
            throw new Refusal(file
                    + (isOwn(file, list())
                            ? " is from an earlier simulation. Add --reset to start afresh."
                            : " was not written by the simulator, or has changed since, so it is left alone. "
                                    + "Move it, or choose another --out."));
        }
    }

    private List<String> list() throws IOException {
        return Files.exists(folder.resolve(LIST)) ? Files.readAllLines(folder.resolve(LIST)) : List.of();
    }

    /** A name alone proves nothing: the course's own files have the same ones. */
    private static boolean isOwn(Path file, List<String> list) throws IOException {
        return isListed(file, list) && Files.isRegularFile(file) && list.contains(entry(file));
    }

    private static boolean isListed(Path file, List<String> list) {
        return list.stream().anyMatch(entry -> entry.startsWith(Disk.name(file) + " "));
    }

    private static String entry(Path file) throws IOException {
        return Disk.name(file) + " " + Fingerprint.of(file);
    }
}
