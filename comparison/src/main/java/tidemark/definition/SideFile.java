package tidemark.definition;

import static java.util.Objects.requireNonNull;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.errors.Refusal;
import tidemark.intake.files.InputFiles;
import tidemark.intake.files.Reading;
import tidemark.intake.files.TextFile;
import tidemark.intake.formats.Yaml;
import tidemark.io.Disk;
import tidemark.job.Side;
import tidemark.job.Source;
import tidemark.notation.Names;
import tidemark.usercode.Compiled;

/**
 * The file of one side, and how it is started.
 *
 * @param mainClass null to take it from the file
 */
record SideFile(
        String name,
        Path file,
        @Nullable String mainClass,
        List<String> arguments,
        Map<String, String> environment,
        @Nullable String version) {
    private static final Pattern MAIN = Pattern.compile("\\bvoid\\s+main\\s*\\(");
    private static final Pattern DEFINE =
            Pattern.compile("\\bstatic\\b[^;(]*\\bdefine\\s*\\(\\s*(final\\s+)?[\\w.]*Map\\b");
    private static final Pattern FLINK = Pattern.compile("org[./]apache[./]flink\\b|\\bpyflink\\b");
    private static final Pattern SPARK = Pattern.compile("org[./]apache[./]spark\\b");
    private static final Pattern FLINK_SQL =
            Pattern.compile("(?i)'connector'|\\bDESCRIPTOR\\s*\\(|\\bWATERMARK\\s+FOR\\b");
    private static final Pattern SPARK_SQL = Pattern.compile("(?i)\\b(session_)?window\\s*\\(|\\bspark\\.sql\\.");

    SideFile(Path file) {
        this(nameOf(file), file, null, List.of(), Map.of(), null);
    }

    static String nameOf(Path file) {
        return Disk.name(file).replaceFirst("\\.[^.]*$", "");
    }

    /** Reads it with its helpers. The libraries are on its class path. */
    Source source(List<String> libraries) throws IOException {
        InputFiles.requireFile(file, "side " + name);
        String shown = file.normalize().toString();
        Path absolute = file.toAbsolutePath().normalize();
        Function<String, Source.Launch> launch = main -> new Source.Launch(absolute.toString(), main, arguments);
        return switch (ending()) {
            case "sql" -> new Source(shown, text(file), libraries);
            case "py", "ipynb" -> {
                String text = ending().equals("py") ? text(file) : Notebook.script(file, text(file));
                yield new Source(shown, text, libraries, helpers(absolute, text), launch.apply(""));
            }
            case "java" -> {
                String text = text(file);
                boolean whole = mainClass != null
                        || (MAIN.matcher(text).find() && !DEFINE.matcher(text).find());
                String main =
                        Objects.requireNonNullElse(mainClass, Compiled.className(new Source(shown, text, libraries)));
                yield new Source(shown, text, libraries, helpers(absolute, text), whole ? launch.apply(main) : null);
            }
            case "jar" ->
                new Source(
                        shown,
                        "",
                        Lists.join(List.of(absolute.toString()), libraries),
                        Map.of(),
                        launch.apply(mainClass != null ? mainClass : mainOfJar()));
            case "scala" -> throw new Refusal(file + " is Scala's source. Build its jar, and give that in its place.");
            default -> throw new Refusal(file + " cannot be a side, which is a .py, .ipynb, .java, .jar or .sql file.");
        };
    }

    Side side(Source source) throws IOException {
        Side.Engine engine = engine(source);
        if (source.isPython() && engine == Side.Engine.FLINK) {
            throw new Refusal(
                    file + " is PyFlink, which cannot run here. A Flink side is in Java or SQL, or is a jar.");
        }
        if (!source.isProgram() && !(arguments.isEmpty() && environment.isEmpty())) {
            throw new Refusal(file + " has no main, so nothing would get its args and env.");
        }
        String kind = source.isPython()
                ? Side.PYSPARK
                : source.isProgram() ? Names.of(engine) + Side.PROGRAM : ending() + "-" + Names.of(engine);
        return new Side(name, name, engine, kind, environment, version);
    }

    /** Where the content leaves it open, as plain SQL does, the name tells. */
    private Side.Engine engine(Source source) throws IOException {
        String code = ending().equals("jar")
                ? classesOfJar(requireNonNull(source.launch()).mainClass())
                : source.text() + source.helpers().values();
        boolean flink = (source.isSql() ? FLINK_SQL : FLINK).matcher(code).find();
        boolean spark = source.isPython()
                ? !flink
                : (source.isSql() ? SPARK_SQL : SPARK).matcher(code).find();
        Matcher named = Pattern.compile("(?i)spark|flink").matcher(Disk.name(file) + " " + name);
        if ((flink == spark || !source.isProgram()) && named.find()) {
            return Names.parse(Side.Engine.class, named.group());
        }
        if (flink == spark) {
            throw new Refusal("Nothing in " + file
                    + " tells whether it is for Spark or for Flink. Put spark or flink in its name.");
        }
        return flink ? Side.Engine.FLINK : Side.Engine.SPARK;
    }

    private String ending() {
        return Disk.name(file).replaceFirst(".*\\.", "").toLowerCase(Locale.ROOT);
    }

    private Map<String, String> helpers(Path program, String text) throws IOException {
        Map<String, String> helpers = new TreeMap<>();
        Queue<Path> waiting = new ArrayDeque<>(List.of(program));
        while (!waiting.isEmpty()) {
            Path user = waiting.remove();
            String code = helpers.getOrDefault(user.toString(), text);
            for (Path used : (ending().equals("java")
                            ? Imports.ofJava(user, code)
                            : Imports.ofPython(program, user, code))
                    .toList()) {
                if (!used.equals(program) && !helpers.containsKey(used.toString()) && Files.isRegularFile(used)) {
                    helpers.put(used.toString(), text(used));
                    waiting.add(used);
                }
            }
        }
        return helpers;
    }

    private String mainOfJar() throws IOException {
        try (JarFile jar = openJar()) {
            return Stream.ofNullable(jar.getManifest())
                    .flatMap(manifest -> Stream.of("program-class", "Main-Class")
                            .flatMap(key -> Stream.ofNullable(
                                    manifest.getMainAttributes().getValue(key))))
                    .findFirst()
                    .orElseThrow(() -> new Refusal(file + " names no main class. In a job.yaml, give it under sides: "
                            + Yaml.quote(name) + ": {jar: " + Yaml.quote(file.toString()) + ", main: CLASS}"));
        }
    }

    /** The main class, which Scala compiles into two. If it names no engine, all those of its package. */
    private String classesOfJar(String main) throws IOException {
        String path = main.replace('.', '/');
        try (JarFile jar = openJar()) {
            if (jar.getEntry(path + ".class") == null) {
                throw new Refusal(file + " holds no class " + main + ".");
            }
            String own = classes(jar, Pattern.quote(path) + "(\\$.*)?");
            return FLINK.matcher(own).find() || SPARK.matcher(own).find()
                    ? own
                    : classes(jar, Pattern.quote(path.replaceFirst("[^/]*$", "")) + "[^/]*");
        }
    }

    private static String classes(JarFile jar, String names) throws IOException {
        StringBuilder bytes = new StringBuilder();
        for (JarEntry entry : jar.stream()
                .filter(each -> each.getName().matches(names + "\\.class"))
                .toList()) {
            bytes.append(new String(jar.getInputStream(entry).readAllBytes(), StandardCharsets.ISO_8859_1));
        }
        return bytes.toString();
    }

    private JarFile openJar() throws IOException {
        try {
            return new JarFile(file.toFile());
        } catch (ZipException damaged) {
            throw new Refusal(file + " is not a whole jar: " + damaged.getMessage() + ".", damaged);
        }
    }

    private static String text(Path file) throws IOException {
        try (BufferedReader lines = TextFile.reader(file, Reading.USUAL)) {
            Source whole =
                    new Source(file.toString(), lines.lines().collect(Collectors.joining("\n", "", "\n")), List.of());
            whole.lineOf("[\\uFFFD\\x00]").ifPresent(line -> {
                throw new Refusal(file + ":" + line + ": this is not UTF-8 text. Save the file as UTF-8.");
            });
            return whole.text();
        }
    }
}
