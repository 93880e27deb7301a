package tidemark.installation;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.aether.artifact.Artifact;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.io.Disk;
import tidemark.notation.Names;

/** A folder with an engine's jars, and a list of them. */
public record EngineFolder(Path path, String name) {
    /** That of the build, of a bundle or of an earlier fetch. With none, the engine is fetched now. */
    public static EngineFolder of(Installation installation, EngineVersion version, Preparation preparation)
            throws IOException {
        String engine = Names.of(version.engine());
        EngineFolder built = new EngineFolder(installation.lib(), engine);
        if (version.id().equals(engine + "-" + Installation.builtFor(version.engine())) && built.exists()) {
            return built;
        }
        EngineFolder bundled = new EngineFolder(installation.bundledEngines().resolve(version.id()), engine);
        return bundled.exists() ? bundled : fetched(installation.fetchedEngines(), version, preparation);
    }

    /** In a folder of its own under this one. It appears whole or not at all. */
    public static EngineFolder fetched(Path parent, EngineVersion version, Preparation preparation) throws IOException {
        EngineFolder folder = new EngineFolder(parent.resolve(version.id()), Names.of(version.engine()));
        if (!folder.exists()) {
            CacheEntry.make(folder.path, draft -> {
                List<String> names = new ArrayList<>();
                for (Artifact artifact : MavenFetch.artifacts(version, preparation)) {
                    String inner = version.unpacked().get(artifact.getArtifactId());
                    names.add("./" + copy(artifact.getFile().toPath(), inner, draft));
                }
                Files.writeString(new EngineFolder(draft, folder.name).list(), String.join(",", names));
            });
        }
        return folder;
    }

    private static String copy(Path jar, @Nullable String inner, Path folder) throws IOException {
        try (FileSystem outer = inner == null ? null : FileSystems.newFileSystem(jar)) {
            Path source = outer == null ? jar : outer.getPath(requireNonNull(inner));
            Files.copy(source, folder.resolve(Disk.name(source)));
            return Disk.name(source);
        }
    }

    private boolean exists() {
        return Files.exists(list());
    }

    private Path list() {
        return path.resolve("tidemark-" + name + ".classpath");
    }

    List<Path> jars() throws IOException {
        List<Path> jars = Stream.of(Files.readString(list()).strip().split(",", -1))
                .map(jar -> path.resolve(jar).normalize())
                .toList();
        for (Path jar : jars) {
            if (!Files.exists(jar)) {
                throw new Refusal(jar + " is missing. Delete its folder, and it is made again.");
            }
        }
        return jars;
    }
}
