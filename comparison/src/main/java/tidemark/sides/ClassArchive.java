package tidemark.sides;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import tidemark.job.Side;

/**
 * An engine's classes, parsed and verified once and then mapped into each new JVM. A side's first run lists the classes
 * that it loads, and the archive is made from that list afterwards. Without one, a side only starts more slowly.
 */
final class ClassArchive {
    private final List<Path> jars;
    private final Path archive;
    private final Path list;

    ClassArchive(Installation installation, Side side) throws IOException {
        jars = installation.engineJars(side);
        List<Object> identity =
                new ArrayList<>(List.of(Installation.java(), Runtime.version().toString()));
        for (Path jar : jars) {
            identity.add(jar + " " + Files.getLastModifiedTime(jar));
        }
        String name = side + "-" + Integer.toHexString(identity.hashCode());
        archive = installation.cache().resolve(name + ".jsa");
        list = installation.cache().resolve(name + "-" + ProcessHandle.current().pid() + ".classes");
    }

    List<String> jvmOptions() {
        if (Files.exists(archive)) {
            return List.of("-XX:SharedArchiveFile=" + archive);
        }
        File cache = requireNonNull(archive.getParent()).toFile();
        return (cache.mkdirs() || cache.isDirectory()) && cache.canWrite()
                ? List.of("-XX:DumpLoadedClassList=" + list)
                : List.of();
    }

    boolean isListed() {
        return Files.exists(list);
    }

    /** Starts to make the archive. The result tells when that has ended, well or not. */
    CompletableFuture<Void> make() throws IOException {
        Path draft = list.resolveSibling(list.getFileName() + ".jsa");
        ProcessBuilder dump = new ProcessBuilder(
                        Installation.java(),
                        "-Xshare:dump",
                        "-XX:+UseSerialGC",
                        "-XX:SharedClassListFile=" + list,
                        "-XX:SharedArchiveFile=" + draft)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        dump.environment().put("CLASSPATH", Installation.join(jars));
        return dump.start().onExit().thenAccept(ended -> {
            if (ended.exitValue() != 0 || !draft.toFile().renameTo(archive.toFile())) {
                draft.toFile().delete();
            }
        });
    }

    void forgetList() throws IOException {
        Files.deleteIfExists(list);
    }
}
