package tidemark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tidemark.installation.Installation;
import tidemark.io.Disk;

/** Tidemark as a participant has edited it: the build's jars, with a copy of the TPs' programs. */
public final class EditedClone {
    private final Path home;

    public EditedClone(Path home) throws IOException {
        this.home = Files.createDirectories(home);
        Files.createFile(home.resolve("pom.xml"));
        Files.createSymbolicLink(home.resolve("target"), Fixtures.HOME.resolve("target"));
        for (String folder : List.of("data", programs("spark"), programs("flink"))) {
            Disk.copy(Fixtures.HOME.resolve(folder), home.resolve(folder));
        }
    }

    private static String programs(String engine) {
        return "%s-version/src/main/java/tidemark/%1$s/logs".formatted(engine);
    }

    /** Replaces text in a program of the logs job, such as {@code SparkLogs}. */
    public EditedClone edit(String name, String from, String to) throws IOException {
        Path file = home.resolve(programs(name.startsWith("Spark") ? "spark" : "flink"))
                .resolve(name + ".java");
        assertThat(file).content(UTF_8).containsOnlyOnce(from);
        Files.writeString(file, Files.readString(file).replace(from, to));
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

    /** In a process of its own, with no launcher to build it again. */
    public Cli.Running start(Object... arguments) throws IOException {
        Path jar = Fixtures.HOME.resolve("target/lib/tidemark-comparison-" + Installation.version() + ".jar");
        return Cli.start(Cli.process(Installation.java(), "-Dtidemark.home=" + home, "-jar", jar, List.of(arguments)));
    }
}
