package tidemark.run;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import tidemark.files.Disk;
import tidemark.intake.InputFiles;
import tidemark.job.Side;
import tidemark.layout.Layout;
import tidemark.layout.SideFolder;
import tidemark.text.Causes;
import tidemark.text.Lists;
import tidemark.text.Refusal;

/** A run's folder, held by this process alone. Tidemark deletes in it only what it wrote. */
public final class RunFolder implements Closeable {
    private final Layout shown;
    private final Layout layout;

    /** The system lifts its lock however the process dies. */
    private final FileChannel mark;

    private RunFolder(Layout shown, FileChannel mark) throws IOException {
        this.shown = shown;
        this.layout = new Layout(shown.root().toRealPath());
        this.mark = mark;
    }

    public static RunFolder claim(Path folder) throws IOException {
        Layout layout = new Layout(folder);
        List<Path> names = Lists.join(layout.verdictFiles(), layout.recordingFiles());
        for (Path own : Lists.join(
                names, Side.ALL.stream().map(side -> layout.of(side).root()).toList())) {
            if (!exists(folder) && Files.exists(own, LinkOption.NOFOLLOW_LINKS)) {
                throw new Refusal(folder + " holds a " + Disk.name(own)
                        + " that Tidemark did not write, and will not replace. Choose another --out.");
            }
        }
        FileChannel mark;
        try {
            Files.createDirectories(folder);
            mark = FileChannel.open(layout.mark(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (IOException failure) {
            throw new Refusal("Cannot write the run folder " + folder + ": " + Causes.describe(failure) + ".", failure);
        }
        if (mark.tryLock() == null) {
            mark.close();
            throw new Refusal(folder + " is in use by another run. Wait for it, or choose another --out.");
        }
        return new RunFolder(layout, mark);
    }

    public static boolean exists(Path folder) {
        return Files.exists(new Layout(folder).mark());
    }

    /** Absolute, with links resolved. */
    public Layout layout() {
        return layout;
    }

    /** As the user gave it. */
    public Layout shown() {
        return shown;
    }

    /** Refuses a run folder that is the input itself. Call it before anything is written there, even the refusal. */
    public static void requireOther(Path folder, Path input) throws IOException {
        if (real(folder).equals(real(input))) {
            throw new Refusal(input + " is both the input and the run folder. Choose another --out.");
        }
    }

    /** Refuses a file that the run would overwrite. */
    public void requireApartFrom(Path input) throws IOException {
        if (ownPaths().stream().anyMatch(real(input)::startsWith)) {
            throw new Refusal(input + " lies where this run writes. Copy it elsewhere, or choose another --out.");
        }
    }

    private static Path real(Path path) throws IOException {
        return Files.exists(path) && !InputFiles.isPipe(path)
                ? path.toRealPath()
                : path.toAbsolutePath().normalize();
    }

    public void clearVerdict() throws IOException {
        for (Path file : layout.verdictFiles()) {
            Disk.delete(file);
        }
    }

    /** An empty place in which to record a new run. The earlier one stays until that is accepted. */
    public Layout draft() throws IOException {
        Disk.delete(layout.draft().root());
        Files.createDirectories(layout.draft().root());
        return layout.draft();
    }

    public void clear() throws IOException {
        for (Path own : ownPaths()) {
            Disk.delete(own);
        }
        for (Side side : Side.ALL) {
            if (Disk.list(layout.of(side).root()).isEmpty()) {
                Files.deleteIfExists(layout.of(side).root());
            }
        }
    }

    /** Deletes the earlier run, and puts the draft in its place. */
    public void acceptDraft() throws IOException {
        clear();
        for (Path recorded : Disk.list(layout.draft().root())) {
            Disk.move(recorded, layout.root().resolve(Disk.name(recorded)));
        }
    }

    private List<Path> ownPaths() {
        List<Path> own = new ArrayList<>(Lists.join(layout.verdictFiles(), layout.recordingFiles()));
        for (Side side : Side.ALL) {
            SideFolder folder = layout.of(side);
            own.addAll(Lists.join(
                    folder.files(), List.of(folder.log(), folder.previous().root())));
        }
        return own;
    }

    @Override
    public void close() throws IOException {
        try (mark) {
            Disk.delete(layout.draft().root());
        }
    }
}
