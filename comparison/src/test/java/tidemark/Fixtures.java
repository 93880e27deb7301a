package tidemark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import tidemark.course.logs.LogsExercise;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.trips.TripsExercise;
import tidemark.errors.Refusal;
import tidemark.installation.Installation;
import tidemark.installation.PySpark;
import tidemark.intake.Address;
import tidemark.intake.Batching;
import tidemark.intake.Delivery;
import tidemark.intake.InputSpec;
import tidemark.intake.Intake;
import tidemark.intake.files.Cursor;
import tidemark.intake.files.InputFiles;
import tidemark.intake.files.Reading;
import tidemark.intake.formats.Entry;
import tidemark.intake.formats.Format;
import tidemark.intake.formats.Raw;
import tidemark.intake.logs.LogFiles;
import tidemark.io.Disk;
import tidemark.io.Fingerprint;
import tidemark.io.Json;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.logs.LogFormat;
import tidemark.logs.LogStream;
import tidemark.logs.Request;
import tidemark.notation.Percent;
import tidemark.notation.Times;
import tidemark.recording.Recorder;
import tidemark.recording.Recording;
import tidemark.report.Messages;
import tidemark.run.job.ComparedJob;
import tidemark.run.job.Exercise;
import tidemark.run.job.Jobs;
import tidemark.runfolder.Layout;
import tidemark.scenario.Scenario;
import tidemark.scenario.hunt.Schedules;
import tidemark.sides.Engines;
import tidemark.simulator.FileStream;
import tidemark.simulator.Simulator;

/** Inputs for tests. */
public final class Fixtures {
    public static final Path HOME = Installation.current().home();

    public static final Format LOG_FILES = new LogFiles(Reading.USUAL);
    public static final Messages ENGLISH = new Messages(Messages.Language.EN);

    public static final ComparedJob LOGS = tp(new LogsExercise(LogsSettings.COURSE));
    public static final Jobs JOBS = new Jobs(List.of(new TripsExercise(null, Reading.USUAL), LOGS.exercise()));

    private static final Map<List<?>, Schedules> SCHEDULES = new ConcurrentHashMap<>();

    private Fixtures() {}

    public static ComparedJob tp(Exercise exercise) {
        try {
            return ComparedJob.of(exercise);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** TP 10 with these options. */
    public static Job logs(Map<String, String> options) {
        return LOGS.with(options).job();
    }

    /** A schedule of a hunt on TP 10. */
    public static Scenario randomScenario(long seed, int run, Clock clock) {
        return SCHEDULES
                .computeIfAbsent(List.of(seed, clock), first -> {
                    try {
                        return new Schedules(LOGS, seed, clock, null, Map.of());
                    } catch (IOException failure) {
                        throw new UncheckedIOException(failure);
                    }
                })
                .make(run, 1);
    }

    /** The course's own logs or, in a bare clone, the simulator's. */
    public static Path courseLogsOrSimulated(Path folder) throws IOException {
        return Files.exists(HOME.resolveSibling("shared")) || System.getenv("CI") != null
                ? shared("course/logs")
                : simulate(folder, LogStream.SIMULATION.courseStream(), 30);
    }

    /** A file of the course or of other people, which the project does not hold. */
    public static Path shared(String name) {
        Path file = HOME.resolveSibling("shared").resolve(name);
        requireOrSkip(Files.exists(file), "it needs ../shared/" + name + ", which is not part of the project");
        return file;
    }

    /** That of {@code PYSPARK_PYTHON}, or of {@code python3}. */
    public static PySpark pySpark() throws IOException {
        try {
            return PySpark.of(Engines.LOCAL.python());
        } catch (Refusal missing) {
            requireOrSkip(false, "it needs PySpark. " + missing.getMessage());
            throw missing;
        }
    }

    /** A copy of a folder of whole programs. */
    public static Path programs(String name, Path copy) throws IOException {
        Disk.copy(HOME.resolve("comparison/src/test/resources/tidemark/programs/" + name), copy);
        return copy;
    }

    /** A user's machine may lack what a test needs. CI may not. */
    public static void requireOrSkip(boolean present, String reason) {
        assertThat(present || System.getenv("CI") == null)
                .as("This test must run in CI, but " + reason)
                .isTrue();
        assumeTrue(present, reason);
    }

    public static long at(String time) {
        return Times.parseIso("2024-01-15T" + time + "Z");
    }

    public static String logLine(String time, String endpoint, int status) {
        return LogFormat.write(new Request(at(time), endpoint, status, 100));
    }

    public static Path simulate(Path folder, FileStream stream, int files) throws IOException {
        new Simulator(folder).writeAll(stream, files);
        return folder;
    }

    public static Path copy(List<Path> files, Path folder) throws IOException {
        Files.createDirectories(folder);
        for (Path file : files) {
            Files.copy(file, folder.resolve(Disk.name(file)));
        }
        return folder;
    }

    public static Recording record(Path runFolder, Path logs, Batching batching) throws IOException {
        return record(runFolder, logs, batching, false);
    }

    public static Recording record(Path runFolder, Path logs, Batching batching, boolean mayMerge) throws IOException {
        Recorder recorder = new Recorder(Recording.open(new Layout(runFolder), Fixtures.LOGS.job()));
        try (Intake intake = new Intake(recorder, Percent.parse("100%"), false)) {
            intake.take(List.of(new Delivery(spec(logs), InputFiles.require(logs), batching, mayMerge)));
        }
        recorder.finish();
        return recorder.commit();
    }

    public static InputSpec spec(Path logs) {
        return new InputSpec(Fixtures.LOGS.job(), new Address.OnDisk(logs), LOG_FILES);
    }

    public static List<Entry> entries(Format format, Path file) throws IOException {
        List<Entry> all = new ArrayList<>();
        try (Cursor<Entry> entries = format.open(Raw.of(file)).entries()) {
            for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
                all.add(entry);
            }
        }
        return all;
    }

    /** Each file under a folder, with its content's fingerprint. Logs are left out. */
    public static Map<Path, Fingerprint> snapshot(Path folder) throws IOException {
        Map<Path, Fingerprint> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path file : all.filter(Files::isRegularFile)
                    .filter(each -> !each.endsWith("engine.log"))
                    .toList()) {
                files.put(folder.relativize(file), Fingerprint.of(file));
            }
        }
        return files;
    }

    /** The result files that no timing may change, of every side. */
    public static Map<String, String> results(Path runFolder) throws IOException {
        Map<String, String> files = new TreeMap<>();
        for (Side side : Side.ALL) {
            for (Path file : Disk.list(runFolder.resolve(side.name()))) {
                if (Disk.name(file).endsWith(".csv") && !file.endsWith("steps.csv")) {
                    files.put(side + "/" + Disk.name(file), Files.readString(file));
                }
            }
        }
        assertThat(files).isNotEmpty();
        return files;
    }

    /** Unpacks run folders that an earlier release made. */
    public static void unzip(String name, Path folder) throws IOException {
        try (ZipInputStream zip = new ZipInputStream(Fixtures.class.getResourceAsStream("run/" + name))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (!entry.isDirectory()) {
                    Files.createDirectories(folder.resolve(entry.getName()).getParent());
                    Files.copy(zip, folder.resolve(entry.getName()));
                }
            }
        }
    }

    public static JsonNode summary(Path runFolder) throws IOException {
        return Json.read(new Layout(runFolder).summary(), JsonNode.class);
    }

    /** On loopback. The next one is free too, for a server that takes two. */
    public static String freePort() throws IOException {
        while (true) {
            try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                    ServerSocket next =
                            new ServerSocket(socket.getLocalPort() + 1, 1, InetAddress.getLoopbackAddress())) {
                return Integer.toString(next.getLocalPort() - 1);
            } catch (BindException taken) {
                // Another pair is tried.
            }
        }
    }

    /** Whether the process that a side's log last names is still there. */
    public static boolean isRunning(Path out, Side side) throws IOException {
        List<Long> processes = Pattern.compile(", process (\\d+)")
                .matcher(Files.readString(new Layout(out).of(side).log()))
                .results()
                .map(found -> Long.valueOf(found.group(1)))
                .toList();
        return ProcessHandle.of(processes.get(processes.size() - 1)).isPresent();
    }
}
