package tidemark.junit;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;

/** Two of the project's own programs under test. Each runs on the version of its engine that the project is built with. */
public final class Programs {
    private static final Pattern ENGINE_JAR = Pattern.compile("(?:_(2\\.\\d+))?-(\\d+\\.\\d+\\.\\d+)[^/!]*\\.jar!");

    private final Map<Class<?>, List<String>> arguments = new LinkedHashMap<>();
    private final List<String> inputs = new ArrayList<>();
    private final List<Class<?>> libraries = new ArrayList<>();
    private final List<String> options = new ArrayList<>();

    Programs(List<Class<?>> programs) {
        programs.forEach(program -> arguments.put(program, List.of()));
    }

    /** A file or a folder of records, for the source whose topic, table or path has this name. */
    public Programs input(String name, String path) {
        return input(name, path, true);
    }

    /** The same for a static table. */
    public Programs table(String name, String path) {
        return input(name, path, false);
    }

    private Programs input(String name, String path, boolean isStream) {
        inputs.add("  %s: {path: %s%s}\n"
                .formatted(quote(name), quote(Path.of(path).toAbsolutePath()), isStream ? ", stream: true" : ""));
        return this;
    }

    /** What one program's {@code main} gets. */
    public Programs arguments(Class<?> program, String... words) {
        if (arguments.replace(program, List.of(words)) == null) {
            throw new IllegalArgumentException(program.getName() + " is not one of the programs");
        }
        return this;
    }

    /** The libraries that the programs use and their engines lack, each named by one of its classes. */
    public Programs libraries(Class<?>... oneOfEach) {
        libraries.addAll(List.of(oneOfEach));
        return this;
    }

    /** More of the command's options, such as {@code "--expect", "totals.csv"}. */
    public Programs options(String... more) {
        options.addAll(List.of(more));
        return this;
    }

    /** Fails with the difference, its cause and the page's path. A run that cannot tell is an error. */
    public void assertAgrees() throws IOException {
        if (inputs.isEmpty()) {
            throw new IllegalStateException("The programs need records. Give them with input(name, path)");
        }
        List<String> all = new ArrayList<>(options);
        addVersion(all, "--spark-version", "org/apache/spark/sql/Dataset.class");
        addVersion(all, "--flink-version", "org/apache/flink/streaming/api/datastream/DataStream.class");
        new JobFolder(writeJobFolder(), all).assertAgrees();
    }

    private void addVersion(List<String> all, String option, String classOfEngine) {
        URL found = arguments.keySet().iterator().next().getResource("/" + classOfEngine);
        if (found != null && options.stream().noneMatch(given -> given.startsWith(option))) {
            Matcher jar = ENGINE_JAR.matcher(found.toString());
            if (!jar.find()) {
                throw new IllegalStateException(
                        "The name of " + found + " tells no version. Give " + option + " in options(…)");
            }
            all.add(option + "=" + jar.group(2) + (jar.group(1) == null ? "" : "-scala" + jar.group(1)));
        }
    }

    private Path writeJobFolder() throws IOException {
        Path folder = Launcher.WORK
                .resolve("jobs")
                .resolve(Integer.toHexString(("" + arguments + inputs + options).hashCode()))
                .resolve(arguments.keySet().stream().map(Class::getSimpleName).collect(Collectors.joining("-")));
        Folders.delete(folder);
        Path lib = Files.createDirectories(folder.resolve("lib"));
        for (Class<?> library : libraries) {
            pack(library, lib.resolve(library.getName() + ".jar"));
        }
        StringBuilder yaml = new StringBuilder("inputs:\n" + String.join("", inputs) + "sides:\n");
        boolean sameName =
                arguments.keySet().stream().map(Class::getSimpleName).distinct().count() == 1;
        for (Map.Entry<Class<?>, List<String>> side : arguments.entrySet()) {
            Class<?> program = side.getKey();
            String name = sameName ? program.getName() : program.getSimpleName();
            pack(program, folder.resolve(name + ".jar"));
            yaml.append("  %s: {jar: %s, main: %s, args: %s}\n"
                    .formatted(
                            quote(name),
                            quote(name + ".jar"),
                            quote(program.getName()),
                            side.getValue().stream().map(Programs::quote).toList()));
        }
        Files.writeString(folder.resolve("job.yaml"), yaml);
        return folder;
    }

    /** Makes a jar of all that lies where this class does. */
    private static void pack(Class<?> one, Path jar) throws IOException {
        Path place = Path.of(URI.create(
                one.getProtectionDomain().getCodeSource().getLocation().toString()));
        if (!Files.isDirectory(place)) {
            Files.copy(place, jar);
        } else if (ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(System.out, System.err, "--create", "--file", jar.toString(), "-C", place.toString(), ".")
                != 0) {
            throw new IOException("Cannot make a jar of " + place);
        }
    }

    private static String quote(Object text) {
        return '"' + text.toString().replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }
}
