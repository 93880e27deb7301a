package tidemark.side;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.io.Disk;
import tidemark.io.Fingerprint;
import tidemark.io.Json;
import tidemark.job.Job;
import tidemark.program.WorkingFolder;
import tidemark.runfolder.SideFolder;

/**
 * What made a side's state. A checkpoint fits no other code or engine, and holds its own absolute path.
 *
 * @param code a checksum of the side's source, of all our classes that its harness leads to, and of all
 *     else in its module
 * @param files what the side had stored when its run ended well; empty while it runs, or if it did not
 */
public record CheckpointIdentity(String version, String code, String folder, Map<String, Fingerprint> files) {
    private static final Pattern OUR_CLASS = Pattern.compile("tidemark/[\\w/$]+");

    /** The checksum of each runner's classes. A JVM has one engine, and keeps the classes that it began with. */
    private static final Map<String, Long> HARNESS = new ConcurrentHashMap<>();

    /** Why a state cannot be used, and its steps must be replayed. */
    public enum Mismatch {
        FORMAT,
        VERSION,
        CODE,
        FOLDER
    }

    public static CheckpointIdentity of(Task task, Engine engine) throws IOException {
        CRC32C checksum = new CRC32C();
        Job job = task.job();
        checksum.update(task.source().fingerprint().getBytes(UTF_8));
        if (task.side().isProgram()) {
            checksum.update((new TreeMap<>(task.side().environment()) + " "
                            + WorkingFolder.configuration(job.surroundings(), job.streams()))
                    .getBytes(UTF_8));
        }
        if (!HARNESS.containsKey(task.runnerName())) {
            HARNESS.put(task.runnerName(), ofHarness(task.runnerName(), engine));
        }
        checksum.update(String.valueOf(HARNESS.get(task.runnerName())).getBytes(UTF_8));
        String folder = task.folder().root().toString();
        return new CheckpointIdentity(engine.version(), Long.toHexString(checksum.getValue()), folder, Map.of());
    }

    private static long ofHarness(String runner, Engine engine) throws IOException {
        CRC32C checksum = new CRC32C();
        List<String> classes = new ArrayList<>(others(engine));
        Stream.of(runner, engine.getClass().getName()).forEach(name -> classes.add(name.replace('.', '/') + ".class"));
        for (int at = 0; at < classes.size(); at++) {
            try (InputStream file = engine.getClass().getResourceAsStream("/" + classes.get(at))) {
                byte[] bytes = file == null ? new byte[0] : file.readAllBytes();
                checksum.update(bytes);
                OUR_CLASS
                        .matcher(new String(bytes, StandardCharsets.ISO_8859_1))
                        .results()
                        .map(found -> found.group() + ".class")
                        .filter(name -> !classes.contains(name))
                        .forEach(classes::add);
            }
        }
        return checksum.getValue();
    }

    /** The module's resources, and its classes in packages that are not ours. */
    private static List<String> others(Engine engine) throws IOException {
        Path module = Path.of(URI.create(engine.getClass()
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        try (FileSystem jar = Files.isDirectory(module) ? null : FileSystems.newFileSystem(module)) {
            Path root = jar == null ? module : jar.getPath("/");
            return Disk.tree(root).stream()
                    .map(file -> root.relativize(file).toString().replace(File.separatorChar, '/'))
                    .filter(name -> !name.matches("META-INF/.*|tidemark/.*\\.(class|java)"))
                    .sorted()
                    .toList();
        }
    }

    /** Notes what the side has stored, so that damage to it shows before anything resumes from it. */
    public CheckpointIdentity sealed(SideFolder side) throws IOException {
        Map<String, Fingerprint> stored = new TreeMap<>();
        for (Path state : side.state()) {
            for (Path file : Disk.tree(state)) {
                if (!Disk.name(file).startsWith(".")) {
                    stored.put(side.root().relativize(file).toString(), Fingerprint.of(file));
                }
            }
        }
        return new CheckpointIdentity(version, code, folder, stored);
    }

    /** Holds this against that of the side's state. Null if they fit, and then the state must be whole. */
    @Nullable
    public Mismatch against(SideFolder side) throws IOException {
        if (!Files.exists(side.identity())) {
            return side.state().stream().anyMatch(Files::exists) ? Mismatch.FORMAT : null;
        }
        CheckpointIdentity earlier = Json.read(side.identity(), CheckpointIdentity.class);
        if (!version.equals(earlier.version)) {
            return Mismatch.VERSION;
        }
        if (!code.equals(earlier.code)) {
            return Mismatch.CODE;
        }
        if (!folder.equals(earlier.folder)) {
            return Mismatch.FOLDER;
        }
        for (Map.Entry<String, Fingerprint> stored : earlier.files.entrySet()) {
            Path file = side.root().resolve(stored.getKey());
            if (!Files.isRegularFile(file) || !Fingerprint.of(file).equals(stored.getValue())) {
                throw new Refusal(file + (Files.exists(file) ? " has changed" : " is missing"));
            }
        }
        return null;
    }
}
