package tidemark.program;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Works round a fault of Java 17. Once any class has been redefined, the JVM may crash when it takes from an archive a class that
 * extends one of Java 5's time, as Kryo's do. So all that the archive holds is loaded before that.
 */
public final class ArchivedClasses {
    /** Names the list of their names, if this JVM has an archive. */
    public static final String PROPERTY = "tidemark.archivedClasses";

    private ArchivedClasses() {}

    static void load() {
        String list = System.getProperty(PROPERTY);
        if (list != null) {
            try (Stream<String> lines = Files.lines(Path.of(list))) {
                lines.filter(line -> Character.isLetter(line.charAt(0))
                                && !line.startsWith("java/")
                                && !line.startsWith("jdk/")
                                && !line.startsWith("sun/"))
                        .map(line -> line.split(" ", 2)[0].replace('/', '.'))
                        .distinct()
                        .forEach(ArchivedClasses::load);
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
