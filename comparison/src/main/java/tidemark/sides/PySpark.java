package tidemark.sides;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tidemark.collections.Lists;
import tidemark.errors.Refusal;
import tidemark.io.Disk;

/**
 * The user's own PySpark. Its Python speaks only to a JVM of the same version, so a Python side runs on its jars.
 *
 * @param python the absolute path of the executable
 */
public record PySpark(String python, List<Path> jars) {
    private static final String INSTALL = " -m pip install 'pyspark>=4'";

    /** It does not import the module, which would take a second. */
    private static final String PROBE = "import sys, importlib.util as u; s = u.find_spec('pyspark');"
            + " sys.stdout.buffer.write((sys.executable + '\\n' + (s and s.origin or '')).encode())";

    public static PySpark of(String python) throws IOException {
        List<String> said;
        try {
            Process probe = new ProcessBuilder(python, "-c", PROBE)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            probe.getOutputStream().close();
            said = new String(probe.getInputStream().readAllBytes(), UTF_8)
                    .lines()
                    .toList();
        } catch (IOException missing) {
            throw new Refusal(
                    "A side is in Python, and " + python
                            + " cannot be run. Name your Python with --python, and install PySpark for it with: python3"
                            + INSTALL,
                    missing);
        }
        if (said.size() < 2) {
            throw new Refusal("A side is in Python, and " + python
                    + " has no PySpark. Name another Python with --python, or install it with: " + python + INSTALL);
        }
        // The jars lie in the module or, in a Spark distribution, two folders above it.
        Path module = Path.of(said.get(1));
        List<Path> jars = Lists.join(
                        Disk.list(module.resolveSibling("jars")),
                        Disk.list(module.resolveSibling("../../jars").normalize()))
                .stream()
                .filter(Files::isRegularFile)
                .toList();
        if (jars.stream().noneMatch(jar -> Disk.name(jar).startsWith("spark-sql_2.13-4."))) {
            throw new Refusal("The PySpark of " + python
                    + " does not hold the jars of Spark 4. Install one that does with: " + python + INSTALL);
        }
        return new PySpark(said.get(0), jars);
    }

    /** With those of our libraries that Spark does not bring. */
    List<Path> jarsWith(List<Path> ours) {
        return Lists.join(
                jars,
                ours.stream()
                        .filter(jar -> Disk.name(jar).matches(".*(fastcsv|byte-buddy|jspecify).*"))
                        .toList());
    }
}
