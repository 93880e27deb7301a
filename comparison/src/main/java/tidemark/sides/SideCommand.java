package tidemark.sides;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.installation.EngineJars;
import tidemark.installation.EngineVersion;
import tidemark.installation.Installation;
import tidemark.installation.Preparation;
import tidemark.installation.PySpark;
import tidemark.io.Disk;
import tidemark.job.Side;
import tidemark.program.ProgramRun;
import tidemark.program.WorkingFolder;
import tidemark.protocol.SideServer;
import tidemark.side.Deployment;

/**
 * How a side's JVM is started.
 *
 * @param python null unless the side is in Python
 */
record SideCommand(
        Side side,
        Installation installation,
        Engines engines,
        EngineJars jars,
        @Nullable String python) {
    /** More JVM options for every side, such as {@code -Xmx8g}. */
    static final String OPTIONS_VARIABLE = "TIDEMARK_ENGINE_OPTS";

    private static final Path NICE = Path.of("/usr/bin/nice");

    /** What both engines' own launchers open to their serializers, which a user's job may call on. */
    private static final List<String> OPENED = List.of(
            "java.lang",
            "java.lang.invoke",
            "java.math",
            "java.net",
            "java.nio",
            "java.time",
            "java.util",
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "sun.nio.ch",
            "sun.util.calendar");

    static SideCommand of(Side side, Installation installation, Engines engines, Preparation preparation)
            throws IOException {
        String asked =
                side.version() != null ? side.version() : engines.versions().get(side.engine());
        if (!side.kind().equals(Side.PYSPARK)) {
            EngineVersion version = EngineVersion.of(installation, side.engine(), asked);
            return new SideCommand(
                    side, installation, engines, EngineJars.of(installation, version, preparation), null);
        }
        if (engines.sparkMaster() != null) {
            throw new Refusal(
                    side.title()
                            + " is in Python, and cannot go to a cluster: it runs on the jars of your own PySpark, and its functions on this machine's Python. Leave out --spark-master.");
        }
        PySpark own = PySpark.of(side.environment().getOrDefault("PYSPARK_PYTHON", engines.python()));
        EngineVersion version = EngineVersion.of(installation, side.engine(), own.version());
        if (asked != null && !own.version().matches(Pattern.quote(asked) + "([.-].*)?")) {
            throw new Refusal(side.title() + " is in Python, so it runs on the PySpark of " + own.python()
                    + ", which is " + version + " and not " + asked
                    + ". Name a Python that has that one with --python, or as PYSPARK_PYTHON in the side's 'env'.");
        }
        return new SideCommand(
                side,
                installation,
                engines,
                EngineJars.of(installation, version, own.jars(), preparation),
                own.python());
    }

    /** A program works in the scratch folder, so that what it deletes or writes is a copy. */
    Process start(Path scratch, Workload workload, List<String> archive) throws IOException {
        ProcessBuilder java = new ProcessBuilder(words(scratch, workload, archive));
        java.environment().putAll(side.environment());
        java.environment().put("CLASSPATH", jars.classPath());
        if (side.isProgram()) {
            java.directory(
                    Files.createDirectory(scratch.resolve(WorkingFolder.NAME)).toFile());
        }
        return java.start();
    }

    private List<String> words(Path scratch, Workload workload, List<String> archive) {
        List<String> command = new ArrayList<>(List.of(
                Installation.java(),
                "-XX:+UseSerialGC",
                "-XX:MetaspaceSize=256m",
                "-XX:-UsePerfData",
                "-XX:+ExitOnOutOfMemoryError",
                "-Dfile.encoding=UTF-8",
                "-Duser.language=en",
                "-Duser.country=US",
                "-Djava.io.tmpdir=" + scratch,
                "-D" + SideServer.SCRATCH_PROPERTY + "=" + scratch,
                "-D" + ProgramRun.TIMEOUT_PROPERTY + "=" + engines.timeout().toMillis(),
                "-D" + Deployment.JOB_JAR_PROPERTY + "=" + jars.jobJar()));
        OPENED.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        if (python != null) {
            command.add("-D" + Side.PYTHON_PROPERTY + "=" + python);
        }
        jars.engine().stream()
                .filter(jar -> side.isProgram() && Disk.name(jar).contains("byte-buddy-agent"))
                .forEach(jar -> command.add("-javaagent:" + jar));
        command.addAll(workload.jvmOptions());
        command.addAll(archive);
        if (Files.isExecutable(NICE)) {
            command.addAll(0, List.of(NICE.toString(), "-n", Integer.toString(workload.niceness(side))));
        }
        Pattern.compile("\\S+")
                .matcher(Objects.requireNonNullElse(System.getenv(OPTIONS_VARIABLE), ""))
                .results()
                .map(MatchResult::group)
                .forEach(command::add);
        command.add(side.engine() == Side.Engine.SPARK ? "tidemark.spark.SparkMain" : "tidemark.flink.FlinkMain");
        command.add(SideServer.ARGUMENT);
        command.addAll(engines.deployment(side).toArguments());
        return command;
    }
}
