package tidemark.usercode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import tidemark.errors.Refusal;
import tidemark.io.Disk;
import tidemark.job.Source;

/**
 * A side's Java, compiled, and the jars of its folder.
 *
 * @param jars copies, in this process's temporary folder, for an engine to send to its workers
 */
public record Compiled(List<Path> jars, ClassLoader loader) {
    /** The name of the loader of a user's classes. */
    public static final String LOADER = "side";

    private static final Compiled NOTHING = new Compiled(List.of(), Compiled.class.getClassLoader());
    /** Where an edited copy of one of our programs names its own package, or imports from it. */
    private static final Pattern OUR_PACKAGE =
            Pattern.compile("(?m)^(\\s*(?:package|import)\\s+(?:static\\s+)?)(?=tidemark\\.)");

    /** It moves to a package of this prefix, or the class that the build made would be found in its place. */
    private static final String EDITED = "edited.";

    private static final Map<String, Compiled> BY_FINGERPRINT = new ConcurrentHashMap<>();

    /** The same source is compiled once, however many runs it has. */
    public static Compiled of(Source source) throws IOException {
        if (source.jars().isEmpty() && (!source.isJava() || isBuilt(source))) {
            return NOTHING;
        }
        String fingerprint = source.fingerprint();
        Compiled known = BY_FINGERPRINT.get(fingerprint);
        if (known == null) {
            known = make(source, Files.createTempDirectory("code"));
            BY_FINGERPRINT.put(fingerprint, known);
        }
        return known;
    }

    /** Whether it is a program of ours, as the build compiled it. The build keeps each text beside its class. */
    private static boolean isBuilt(Source source) throws IOException {
        Map<String, String> files = new HashMap<>(source.helpers());
        files.put(source.file(), source.text());
        for (Map.Entry<String, String> file : files.entrySet()) {
            String name = className(new Source(file.getKey(), file.getValue(), List.of()));
            try (InputStream built = NOTHING.loader.getResourceAsStream(name.replace('.', '/') + ".java")) {
                if (built == null
                        || !new String(built.readAllBytes(), UTF_8)
                                .lines()
                                .toList()
                                .equals(file.getValue().lines().toList())) {
                    return false;
                }
            }
        }
        return true;
    }

    /** One of the side's classes, by the name that its file gives it. */
    public Class<?> load(String name) throws ClassNotFoundException {
        boolean moved = loader.getResource((EDITED + name).replace('.', '/') + ".class") != null;
        return loader.loadClass(moved ? EDITED + name : name);
    }

    /** Calls {@code public static … define(Map)} of the class that has the file's name. */
    public <T> T define(Source source, Map<String, ?> inputs, Class<T> result) {
        String name = className(source);
        try {
            Method define = load(name).getMethod("define", Map.class);
            if (!Modifier.isStatic(define.getModifiers()) || !result.isAssignableFrom(define.getReturnType())) {
                throw new NoSuchMethodException("define");
            }
            define.setAccessible(true);
            return result.cast(requireNonNull(define.invoke(null, inputs), "define returned null"));
        } catch (InvocationTargetException thrown) {
            throw new IllegalStateException(thrown);
        } catch (ReflectiveOperationException missing) {
            throw new Refusal(
                    "it needs a class " + stem(source) + " with a method public static " + result.getSimpleName()
                            + "<…> define(Map<String, " + result.getSimpleName() + "<Row>> inputs)",
                    missing);
        }
    }

    /** That of the file's name, in the package that it declares. */
    public static String className(Source source) {
        Matcher declared = Pattern.compile("(?m)^\\s*package\\s+([\\w.]+)\\s*;").matcher(source.text());
        return (declared.find() ? declared.group(1) + "." : "") + stem(source);
    }

    private static Compiled make(Source source, Path folder) throws IOException {
        List<Path> jars = new ArrayList<>();
        for (String jar : source.jars()) {
            jars.add(Files.copy(Path.of(jar), folder.resolve("lib-" + jars.size() + ".jar")));
        }
        if (source.isJava()) {
            Path classes = Files.createDirectories(folder.resolve("classes"));
            compile(source, jars, classes);
            jars.add(0, pack(classes, folder.resolve("side.jar")));
        }
        URL[] urls = new URL[jars.size()];
        for (int at = 0; at < urls.length; at++) {
            urls[at] = jars.get(at).toUri().toURL();
        }
        return new Compiled(jars, new URLClassLoader(LOADER, urls, NOTHING.loader));
    }

    private static void compile(Source source, List<Path> jars, Path classes) throws IOException {

        Map<Path, String> files = new LinkedHashMap<>();
        UnaryOperator<String> apart = text -> OUR_PACKAGE.matcher(text).replaceAll("$1" + EDITED);
        files.put(
                Files.writeString(classes.resolveSibling(stem(source) + ".java"), apart.apply(source.text())),
                source.file());
        for (Map.Entry<String, String> helper : source.helpers().entrySet()) {
            Path own = Files.createTempDirectory(classes.getParent(), "helper");
            files.put(
                    Files.writeString(own.resolve(Disk.name(Path.of(helper.getKey()))), apart.apply(helper.getValue())),
                    helper.getKey());
        }
        String classPath = Stream.concat(
                        Stream.of(System.getProperty("java.class.path")),
                        jars.stream().map(Path::toString))
                .collect(Collectors.joining(File.pathSeparator));
        Diagnostic<? extends JavaFileObject> error =
                Javac.firstError(files.keySet(), classPath, classes).orElse(null);
        if (error != null) {
            throw new Mistake(
                    error.getSource() == null
                            ? null
                            : files.get(Path.of(error.getSource().toUri())),
                    (int) Math.max(1, error.getLineNumber()),
                    error.getMessage(Locale.ROOT)
                            .replaceAll("\\s*\\R\\s*", "; ")
                            .replaceAll(" +", " "));
        }
    }

    private static Path pack(Path classes, Path jar) throws IOException {
        try (JarOutputStream entries = new JarOutputStream(Files.newOutputStream(jar))) {
            for (Path file : Disk.tree(classes)) {
                entries.putNextEntry(
                        new JarEntry(classes.relativize(file).toString().replace(File.separatorChar, '/')));
                Files.copy(file, entries);
            }
        }
        return jar;
    }

    private static String stem(Source source) {
        return source.fileName().substring(0, source.fileName().lastIndexOf('.'));
    }
}
