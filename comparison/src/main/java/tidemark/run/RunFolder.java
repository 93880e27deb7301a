package tidemark.run;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import tidemark.format.Csv;
import tidemark.format.Disk;
import tidemark.job.Causes;
import tidemark.job.Refusal;
import tidemark.job.Side;
import tidemark.recording.Recording;
import tidemark.result.ResultFiles;
import tidemark.side.Task;
import tidemark.sides.Sides;

/** A run's folder, held by this process alone. Tidemark deletes in it only what it wrote. */
public final class RunFolder implements Closeable {
    public static final String SUMMARY = "summary.json";
    public static final String JUNIT = "junit.xml";
    public static final String PAGE = "report.html";
    public static final String PAGE_UPDATE = "report-live.js";
    public static final String EXPLANATIONS = "explanations.txt";
    public static final String SIMULATED = "simulated";

    /** Tells that the folder is ours, and carries the lock. The system lifts that however the process dies. */
    private static final String MARK = ".tidemark";

    private static final List<String> VERDICT = List.of(SUMMARY, JUNIT, PAGE, PAGE_UPDATE, EXPLANATIONS);

    /** The manifest goes first: without it, what is left is no run to resume. */
    private static final List<String> CONTENT = List.of(
            Manifest.NAME,
            Recording.SCHEDULE,
            Recording.REJECTED,
            Recording.ORIGINS,
            Task.STEPS,
            Task.ZONES,
            SIMULATED);

    private static final List<String> OF_SIDE = Csv.join(ResultFiles.NAMES, Csv.join(Task.FOLDERS, List.of(Sides.LOG)));

    private final Path shown;
    private final Path path;
    private final FileChannel mark;

    private RunFolder(Path shown, FileChannel mark) throws IOException {
        this.shown = shown;
        this.path = shown.toRealPath();
        this.mark = mark;
    }

    public static RunFolder claim(Path folder) throws IOException {
        if (!Files.exists(folder.resolve(MARK))) {
            Stream.of(
                            VERDICT.stream(),
                            CONTENT.stream(),
                            Stream.of(Side.values()).map(Side::toString))
                    .flatMap(names -> names)
                    .filter(name -> Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS))
                    .findFirst()
                    .ifPresent(name -> {
                        throw new Refusal(folder + " holds a " + name
                                + " that Tidemark did not write, and will not replace. Choose another --out.");
                    });
        }
        FileChannel mark;
        try {
            mark = FileChannel.open(
                    Files.createDirectories(folder).resolve(MARK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (IOException failure) {
            throw new Refusal("Cannot write the run folder " + folder + ": " + Causes.describe(failure) + ".", failure);
        }
        if (mark.tryLock() == null) {
            mark.close();
            throw new Refusal(folder + " is in use by another run. Wait for it, or choose another --out.");
        }
        return new RunFolder(folder, mark);
    }

    public static boolean exists(Path folder) {
        return Files.exists(folder.resolve(MARK));
    }

    /** Absolute, with links resolved. */
    public Path path() {
        return path;
    }

    /** As the user gave it. */
    public Path shown() {
        return shown;
    }

    /** Refuses an input that the run would overwrite, or whose files it would mix with its own. */
    public void requireApartFrom(Path input) throws IOException {
        Path real = Files.exists(input)
                ? input.toRealPath()
                : input.toAbsolutePath().normalize();
        if (real.equals(path) || ownPaths().stream().anyMatch(real::startsWith)) {
            throw new Refusal(input + " lies where this run writes. Copy it elsewhere, or choose another --out.");
        }
    }

    public void clearVerdict() throws IOException {
        for (String name : VERDICT) {
            Disk.delete(path.resolve(name));
        }
    }

    public void clear() throws IOException {
        for (Path own : ownPaths()) {
            Disk.delete(own);
        }
        for (Side side : Side.values()) {
            if (Disk.list(path.resolve(side.toString())).isEmpty()) {
                Files.deleteIfExists(path.resolve(side.toString()));
            }
        }
    }

    private List<Path> ownPaths() {
        Stream<Path> ofSides =
                Stream.of(Side.values()).flatMap(side -> OF_SIDE.stream().map(path.resolve(side.toString())::resolve));
        return Stream.concat(Csv.join(VERDICT, CONTENT).stream().map(path::resolve), ofSides)
                .toList();
    }

    @Override
    public void close() throws IOException {
        mark.close();
    }
}
