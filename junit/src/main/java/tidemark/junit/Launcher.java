package tidemark.junit;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.JarURLConnection;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** Runs the {@code tidemark} command of the archive that this jar holds. Nothing of it is loaded in the tests' JVM. */
final class Launcher {
    static final Path WORK = Path.of("target", "tidemark").toAbsolutePath();
    static final int DIFFER = 1;

    private static final String ARCHIVE =
            "tidemark-" + Launcher.class.getPackage().getImplementationVersion();

    record Ended(int status, String out, String err) {
        void requireVerdict() {
            if (status != 0) {
                throw new IllegalStateException("Tidemark ended with status " + status + ":\n" + out + err);
            }
        }
    }

    private Launcher() {}

    static Ended run(List<String> arguments) throws IOException {
        Path home = install();
        List<String> command = new ArrayList<>(
                File.separatorChar == '/'
                        ? List.of("sh", home.resolve("tidemark").toString())
                        : List.of(home.resolve("tidemark.cmd").toString()));
        command.addAll(arguments);
        Path out = Files.createTempFile(WORK, "out", ".txt");
        Path err = Files.createTempFile(WORK, "err", ".txt");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process process = builder.start();
        Thread atExit = new Thread(process::destroy);
        Runtime.getRuntime().addShutdownHook(atExit);
        try {
            Ended ended = new Ended(process.waitFor(), Files.readString(out), Files.readString(err));
            System.out.print(ended.out());
            return ended;
        } catch (InterruptedException timedOut) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The comparison was interrupted");
        } finally {
            process.destroy();
            Runtime.getRuntime().removeShutdownHook(atExit);
            Files.delete(out);
            Files.delete(err);
        }
    }

    /** Once for each build of the archive. Tests may run in several JVMs, so it is done under a lock. */
    private static synchronized Path install() throws IOException {
        JarURLConnection archive = (JarURLConnection) requireNonNull(
                        Launcher.class.getResource(ARCHIVE + ".zip"), "the jar of tidemark-junit holds no archive")
                .openConnection();
        Path folder = Files.createDirectories(WORK).resolve("installed");
        Path whole = folder.resolve(Long.toHexString(archive.getJarEntry().getCrc()));
        try (FileChannel lock = FileChannel.open(
                        WORK.resolve("install.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                FileLock unused = lock.lock()) {
            if (!Files.exists(whole)) {
                Folders.delete(folder);
                unpack(archive.getInputStream(), folder);
                Files.createFile(whole);
            }
        }
        return folder.resolve(ARCHIVE);
    }

    /** The files keep their times, by which the classes that were saved for them stay valid. */
    private static void unpack(InputStream archive, Path folder) throws IOException {
        try (ZipInputStream entries = new ZipInputStream(new BufferedInputStream(archive))) {
            for (ZipEntry entry = entries.getNextEntry(); entry != null; entry = entries.getNextEntry()) {
                if (!entry.isDirectory()) {
                    Path file = folder.resolve(entry.getName());
                    Files.createDirectories(requireNonNull(file.getParent()));
                    Files.copy(entries, file);
                    Files.setLastModifiedTime(file, entry.getLastModifiedTime());
                }
            }
        }
    }
}
