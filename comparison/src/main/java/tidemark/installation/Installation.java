package tidemark.installation;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.ResourceBundle;
import java.util.stream.Collectors;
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
    public Path cache() {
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

    /** The versions that a side may run on. */
    Path engineVersions() {
        return home.resolve("data").resolve("engines.yaml");
    }

    /** Where engines lie that travel with it, for a machine with no network. */
    public Path bundledEngines() {
        return home.resolve("engines");
    }

    public Path fetchedEngines() {
        return cache().resolve("engines");
    }

    /** The version of an engine that the build compiled against, and that a side gets unless it names another. */
    public static String builtFor(Side.Engine engine) {
        return ResourceBundle.getBundle("tidemark.build").getString(Names.of(engine));
    }

    /** For a process that runs our classes on an engine of that version. */
    public String classPath(Side side) throws IOException {
        return EngineJars.of(this, EngineVersion.of(this, side.engine(), null), Preparation.SILENT)
                .classPath();
    }

    public Path launcher() {
        return home.resolve(File.separatorChar == '/' ? "tidemark" : "tidemark.cmd");
    }

    public static String join(List<Path> jars) {
        return jars.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    Path lib() {
        return isClone() ? home.resolve("target").resolve("lib") : home.resolve("lib");
    }

    private boolean isClone() {
        return Files.exists(home.resolve("pom.xml"));
    }
}
