package tidemark.sides;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.ResourceBundle;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tidemark.errors.Refusal;
import tidemark.job.Side;
import tidemark.notation.Names;

/** Where Tidemark's jars and data lie: in a clone that has been built, or in an unpacked archive. */
public record Installation(Path home) {
    public static final String CACHE_VARIABLE = "TIDEMARK_CACHE_DIR";

    /** The launcher sets the property. An IDE starts in the clone's root. */
    public static Installation current() {
        return new Installation(Path.of(System.getProperty("tidemark.home", "."))
                .toAbsolutePath()
                .normalize());
    }

    public static String version() {
        return ResourceBundle.getBundle("tidemark.build").getString("version");
    }

    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    public Path scenarios() {
        return home.resolve("data").resolve("scenarios");
    }

    /** The calls that give other values on each engine. */
    public Path differences() {
        return home.resolve("data").resolve("differences.yaml");
    }

    /** How each engine spells what the other does not compile. */
    public Path spellings() {
        return home.resolve("data").resolve("spellings.yaml");
    }

    public Path syllabus() {
        return home.resolve("data").resolve("syllabus.yaml");
    }

    /** Job folders with scenarios of their own. */
    public Path lessons() {
        return home.resolve("data").resolve("lessons");
    }

    /** The other job folders that {@code new} starts from. */
    public Path jobs() {
        return home.resolve("data").resolve("jobs");
    }

    /** An installed archive may be read-only, and is shared by its users. */
    Path cache() {
        String chosen = System.getenv(CACHE_VARIABLE);
        if (chosen != null && !chosen.isEmpty()) {
            return Path.of(chosen).toAbsolutePath();
        }
        if (isClone()) {
            return home.resolve("target").resolve("cache");
        }
        String standard = Path.of(System.getProperty("user.home"), ".cache").toString();
        return Path.of(Objects.requireNonNullElse(System.getenv("XDG_CACHE_HOME"), standard), "tidemark");
    }

    /** The engine and its libraries, which an edit to a job leaves as they are. */
    List<Path> engineJars(Side side) throws IOException {
        Path list = lib().resolve("tidemark-" + engine(side) + ".classpath");
        if (!Files.exists(list)) {
            throw new Refusal(list + " is missing. Build Tidemark with its launcher, or with mvn package.");
        }
        return Stream.of(Files.readString(list).strip().split(",", -1))
                .map(jar -> lib().resolve(jar).normalize())
                .toList();
    }

    /** Our own jars come last, so that an archive of the engine's classes stays valid when they change. */
    public String classPath(Side side) throws IOException {
        return classPath(side, engineJars(side));
    }

    String classPath(Side side, List<Path> engineJars) {
        Stream<Path> own = Stream.of(engine(side), "shared")
                .map(module -> lib().resolve("tidemark-" + module + "-" + version() + ".jar"));
        return join(Stream.concat(engineJars.stream(), own).toList());
    }

    Path jobJar(Side side) {
        return lib().resolve("tidemark-" + engine(side) + "-job.jar");
    }

    public Path launcher() {
        return home.resolve(File.separatorChar == '/' ? "tidemark" : "tidemark.cmd");
    }

    static String join(List<Path> jars) {
        return jars.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    private Path lib() {
        return isClone() ? home.resolve("target").resolve("lib") : home.resolve("lib");
    }

    private boolean isClone() {
        return Files.exists(home.resolve("pom.xml"));
    }

    private static String engine(Side side) {
        return Names.of(side.engine());
    }
}
