package tidemark.installation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tidemark.collections.Lists;
import tidemark.errors.Refusal;
import tidemark.io.Disk;

/**
 * The user's own PySpark. Its Python speaks only to a JVM of the same version, so a Python side runs on its jars.
 *
 * @param python the absolute path of the executable
 */
public record PySpark(String python, String version, List<Path> jars) {
    private static final Pattern SPARK_SQL = Pattern.compile("spark-sql_(2\\.\\d+)-(\\d+\\.\\d+\\.\\d+).*\\.jar");
    private static final String INSTALL = " -m pip install pyspark";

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
        String version = jars.stream()
                .map(jar -> SPARK_SQL.matcher(Disk.name(jar)))
                .filter(Matcher::matches)
                .map(name -> name.group(2) + "-scala" + name.group(1))
                .findFirst()
                .orElseThrow(() -> new Refusal("The PySpark of " + python
                        + " does not hold Spark's jars. Install one that does with: " + python + INSTALL));
        return new PySpark(said.get(0), version, jars);
    }
}
