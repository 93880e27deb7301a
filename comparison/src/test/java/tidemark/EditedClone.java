package tidemark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import javax.tools.ToolProvider;
import tidemark.io.Disk;
import tidemark.job.Side;
import tidemark.sides.Installation;

/** Tidemark as a participant has edited it: the build's jars, with some jobs compiled again from changed sources. */
public final class EditedClone {
    private final Path home;
    private final Path lib;
    private final Map<String, String> sources = new HashMap<>();

    public EditedClone(Path home) throws IOException {
        this.home = home;
        lib = Files.createDirectories(home.resolve("target/lib"));
        Files.createFile(home.resolve("pom.xml"));
        Files.createSymbolicLink(
                home.resolve("target/cache"), Files.createDirectories(Fixtures.HOME.resolve("target/cache")));
        Path built = Fixtures.HOME.resolve("target/lib");
        for (Path file : Disk.list(built)) {
            if (Disk.name(file).endsWith(".classpath")) {
                Files.writeString(
                        lib.resolve(Disk.name(file)), Files.readString(file).replace("./", built + "/"));
            } else if (Disk.name(file).matches("tidemark-\\w+-\\d.*")) {
                Files.copy(file, lib.resolve(Disk.name(file)));
            }
        }
    }

    /** Replaces text in a class of the logs job, such as {@code SparkLogs}, and compiles it. */
    public EditedClone edit(String name, String from, String to) throws IOException {
        String engine = name.startsWith("Spark") ? "spark" : "flink";
        Path original =
                Fixtures.HOME.resolve("%s-version/src/main/java/tidemark/%1$s/logs/%s.java".formatted(engine, name));
        String source = sources.getOrDefault(name, Files.readString(original));
        assertThat(source).containsOnlyOnce(from);
        sources.put(name, source.replace(from, to));
        Path classes = Files.createTempDirectory(home, "classes");
        Path file = Files.writeString(home.resolve(name + ".java"), sources.get(name));
        String classPath = new Installation(home).classPath(engine.equals("spark") ? Side.SPARK : Side.FLINK_TABLE);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-encoding",
                                "UTF-8",
                                "-cp",
                                classPath,
                                "-d",
                                "" + classes,
                                "" + file))
                .isZero();
        Path jar = lib.resolve("tidemark-" + engine + "-" + Installation.version() + ".jar");
        assertThat(java.util.spi.ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(System.out, System.err, "uf", "" + jar, "-C", "" + classes, "."))
                .isZero();
        return this;
    }

    public Cli.Ended run(Object... arguments) {
        String before = System.setProperty("tidemark.home", home.toString());
        try {
            return Cli.run(arguments);
        } finally {
            System.setProperty("tidemark.home", before);
        }
    }
}
