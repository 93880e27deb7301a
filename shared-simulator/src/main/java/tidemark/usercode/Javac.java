package tidemark.usercode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import tidemark.errors.Refusal;

/** The JDK's compiler. */
public final class Javac {
    private Javac() {}

    /** Compiles these files into a folder. Empty if that went well. */
    public static Optional<Diagnostic<? extends JavaFileObject>> firstError(
            Collection<Path> files, String classPath, Path classes) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            throw new Refusal("a JDK is needed, and " + System.getProperty("java.home") + " has no compiler");
        }
        List<String> options = List.of(
                "-proc:none",
                "-g",
                "-parameters",
                "-nowarn",
                "-sourcepath",
                "",
                "-cp",
                classPath,
                "-d",
                classes.toString());
        DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
        try (StandardJavaFileManager manager = javac.getStandardFileManager(said, Locale.ROOT, UTF_8)) {
            javac.getTask(null, manager, said, options, null, manager.getJavaFileObjectsFromPaths(files))
                    .call();
        }
        return said.getDiagnostics().stream()
                .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
                .findFirst();
    }
}
