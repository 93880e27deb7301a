package tidemark.storedrun;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import tidemark.collections.Lists;
import tidemark.errors.Causes;
import tidemark.errors.Refusal;
import tidemark.intake.Address;
import tidemark.intake.files.InputFiles;
import tidemark.io.Disk;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.runfolder.Layout;
import tidemark.runfolder.SideFolder;

/** A run's folder, held by this process alone. Tidemark deletes in it only what it wrote. */
public final class RunFolder implements Closeable {
    private final Layout shown;
    private final Layout layout;

    /** The system lifts its lock however the process dies. */
    private final FileChannel mark;

    /** The mark lists them: the sides and tables of each job that has run here. */
    private final Set<String> adopted = new TreeSet<>();

    private RunFolder(Layout shown, FileChannel mark) throws IOException {
        adopted.addAll(
                new BufferedReader(Channels.newReader(mark, UTF_8)).lines().toList());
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
                throw notOurs(own);
            }
        }
        FileChannel mark;
        try {
            Files.createDirectories(folder);
            mark = FileChannel.open(
                    layout.mark(), StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
        } catch (IOException failure) {
            throw new Refusal("Cannot write the run folder " + folder + ": " + Causes.describe(failure) + ".", failure);
        }
        if (mark.tryLock() == null) {
            mark.close();
            throw new Refusal(folder + " is in use by another run. Wait for it, or choose another --out.");
        }
        return new RunFolder(layout, mark);
    }

    private static Refusal notOurs(Path file) {
        return new Refusal(file.getParent() + " holds a " + Disk.name(file)
                + " that Tidemark did not write, and will not replace. Choose another --out.");
    }

    /** Takes the names of a job's sides and tables, which only that job knows, and one that earlier formats left to the user. */
    public void adopt(Job job) throws IOException {
        adopt(Stream.of(
                        job.sides().stream().map(side -> shown.of(side).root()),
                        job.tables().keySet().stream().map(shown::table),
                        Stream.of(shown.differences()))
                .flatMap(paths -> paths)
                .toList());
    }

    /** Takes the names of what {@code shrink} writes. */
    public void adoptSmallest() throws IOException {
        adopt(List.of(shown.smallest()));
    }

    /** Takes the name of the file that describes programs which came with no folder. */
    public void adoptJobFile() throws IOException {
        adopt(List.of(shown.jobFile()));
    }

    /** Makes this the folder above the runs of these outputs. It keeps no run of its own, nor one of another output. */
    public void adoptOutputs(List<String> names, List<Address> inputs) throws IOException {
        for (Address input : inputs) {
            requireApartFrom(input);
        }
        List<Path> runs =
                names.stream().map(name -> shown.ofOutput(name).root()).toList();
        adopt(runs);
        clearExcept(names);
    }

    private void adopt(List<Path> paths) throws IOException {
        for (Path path : paths) {
            String name = Disk.name(path);
            if (!adopted.contains(name)
                    && !shown.recordingFiles().contains(path)
                    && Side.ALL.stream().map(Side::name).noneMatch(name::equals)) {
                if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
                    throw notOurs(path);
                }
                mark.write(UTF_8.encode(name + "\n"), mark.size());
                adopted.add(name);
            }
        }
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
    public static void requireOther(Path folder, Address input) throws IOException {
        if (input instanceof Address.OnDisk disk && real(folder).equals(real(disk.path()))) {
            throw new Refusal(input + " is both the input and the run folder. Choose another --out.");
        }
    }

    public void requireApartFrom(Address input) throws IOException {
        if (input instanceof Address.OnDisk disk) {
            requireApartFrom(disk.path());
        }
    }

    /** Refuses a file that the run would overwrite. */
    public void requireApartFrom(Path input) throws IOException {
        if (Lists.join(ownPaths(), outputs()).stream().anyMatch(real(input)::startsWith)) {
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
        if (adopted.contains(Disk.name(layout.differences()))) {
            Disk.delete(layout.differences());
        }
    }

    /** The runs of outputs that lie in it. */
    public List<Path> outputs() {
        return adoptedPaths().filter(RunFolder::exists).toList();
    }

    /** An empty place in which to record a new run. The earlier one stays until that is accepted. */
    public Layout draft() throws IOException {
        Disk.delete(layout.draft().root());
        Files.createDirectories(layout.draft().root());
        return layout.draft();
    }

    public void clear() throws IOException {
        clearExcept(List.of());
    }

    private void clearExcept(List<String> kept) throws IOException {
        for (Path run : outputs().stream()
                .filter(path -> !kept.contains(Disk.name(path)))
                .toList()) {
            try (RunFolder ofOutput = claim(run)) {
                ofOutput.clear();
            }
        }
        for (Path own : ownPaths()) {
            Disk.delete(own);
        }
        for (SideFolder side : sideFolders()) {
            if (Disk.list(side.root()).isEmpty()) {
                Files.deleteIfExists(side.root());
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
        adoptedPaths().filter(Files::isRegularFile).forEach(own::add);
        for (SideFolder folder : sideFolders()) {
            own.addAll(Lists.join(
                    folder.files(), List.of(folder.log(), folder.previous().root())));
        }
        return own;
    }

    private Stream<Path> adoptedPaths() {
        return adopted.stream()
                .map(name -> layout.root().resolve(name).normalize())
                .filter(path -> layout.root().equals(path.getParent())
                        && !List.of(layout.smallest(), layout.jobFile()).contains(path));
    }

    private List<SideFolder> sideFolders() {
        return Stream.concat(
                        Side.ALL.stream().map(layout::of),
                        adoptedPaths()
                                .filter(path -> Files.isDirectory(path) && !exists(path))
                                .map(SideFolder::new))
                .toList();
    }

    @Override
    public void close() throws IOException {
        try (mark) {
            Disk.delete(layout.draft().root());
        }
    }
}
