package tidemark.program;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Works round a fault of Java 17. Classes of Java 5's time, such as Kryo's, and those that extend them, are archived without being
 * linked. Once any class has been redefined, the JVM may crash when it takes one of those from the archive. So they are loaded before that.
 */
public final class ArchivedClasses {
    /** Names the list of their names, if this JVM has an archive. */
    public static final String PROPERTY = "tidemark.archivedClasses";

    private ArchivedClasses() {}

    static void load() {
        String list = System.getProperty(PROPERTY);
        if (list != null) {
            try (Stream<String> lines = Files.lines(Path.of(list))) {
                lines.forEach(ArchivedClasses::load);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }

    private static void load(String name) {
        try {
            Class.forName(name, false, ClassLoader.getSystemClassLoader());
        } catch (ClassNotFoundException | LinkageError ofAnotherLoader) {
            // Then it is not in the archive.
        }
    }
}
