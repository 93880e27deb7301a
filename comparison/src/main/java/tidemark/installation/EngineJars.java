package tidemark.installation;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import tidemark.collections.Lists;
import tidemark.io.Disk;

/**
 * All that a side's JVM loads.
 *
 * @param engine the engine and its libraries, which an edit to a job leaves as they are
 * @param own they come last, so that an archive of the engine's classes stays valid when they change
 */
public record EngineJars(EngineVersion version, List<Path> engine, List<Path> own, Path jobJar) {
    /** Those of our libraries that a side needs, and no engine brings. */
    private static final Pattern OURS = Pattern.compile("(fastcsv|byte-buddy|jspecify)-.*");

    private static final Pattern MUCH_USED = Pattern.compile(
            "(spark-(catalyst|core|sql|config)|flink-(table|runtime|core|streaming|rpc)|scala-library|log4j-core|jackson-databind|janino|parquet-(column|jackson|encoding)).*");

    /** Java looks for a class in each jar in turn, so those that have most of them go first. Neither engine relies on an order. */
    private static final Comparator<Path> ORDER = Comparator.comparing(
                    (Path jar) -> !MUCH_USED.matcher(Disk.name(jar)).matches())
            .thenComparingLong(jar -> -jar.toFile().length());

    public static EngineJars of(Installation installation, EngineVersion version, Preparation preparation)
            throws IOException {
        return of(
                installation,
                version,
                EngineFolder.of(installation, version, preparation).jars(),
                preparation);
    }

    /** On jars that the user has already. */
    public static EngineJars of(
            Installation installation, EngineVersion version, List<Path> jars, Preparation preparation)
            throws IOException {
        Predicate<Path> isOurs = jar -> OURS.matcher(Disk.name(jar)).matches();
        List<Path> engine = Lists.join(
                jars.stream().filter(isOurs.negate()).sorted(ORDER).toList(),
                new EngineFolder(installation.lib(), "comparison")
                        .jars().stream().filter(isOurs).toList());
        Path shared = installation.lib().resolve("tidemark-shared-" + Installation.version() + ".jar");
        Harness harness = Harness.of(installation, version, Lists.join(engine, List.of(shared)), preparation);
        return new EngineJars(version, engine, List.of(harness.jar(), shared), harness.jobJar());
    }

    public String classPath() {
        return Installation.join(Lists.join(engine, own));
    }
}
