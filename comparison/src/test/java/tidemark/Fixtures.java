package tidemark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import tidemark.format.Disk;
import tidemark.format.Fingerprint;
import tidemark.format.LogFormat;
import tidemark.format.Request;
import tidemark.format.Times;
import tidemark.intake.Batching;
import tidemark.intake.Format;
import tidemark.intake.InputFiles;
import tidemark.intake.Intake;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.recording.Json;
import tidemark.recording.Recorder;
import tidemark.recording.Recording;
import tidemark.result.ResultFiles;
import tidemark.run.RunFolder;
import tidemark.sides.Installation;
import tidemark.sides.Sides;
import tidemark.simulator.FileStream;
import tidemark.simulator.Simulator;

/** Inputs for tests. */
public final class Fixtures {
    public static final Path HOME = Installation.current().home();

    private Fixtures() {}

    /** A file of the course or of other people, which the project does not hold. */
    public static Path shared(String name) {
        Path file = HOME.resolveSibling("shared").resolve(name);
        requireOrSkip(Files.exists(file), "it needs ../shared/" + name + ", which is not part of the project");
        return file;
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

    public static Recording record(Path runFolder, Job job, Path input, Batching batching) throws IOException {
        Recorder recorder = new Recorder(Recording.open(runFolder, job));
        try (Intake intake = new Intake(recorder, Format.of(job, null), false)) {
            intake.take(InputFiles.require(input), batching);
        }
        recorder.finish();
        return recorder.commit();
    }

    /** Each file under a folder, with its content's fingerprint. Logs are left out. */
    public static Map<Path, Fingerprint> snapshot(Path folder) throws IOException {
        Map<Path, Fingerprint> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path file : all.filter(Files::isRegularFile)
                    .filter(each -> !each.endsWith(Sides.LOG))
                    .toList()) {
                files.put(folder.relativize(file), Fingerprint.of(file));
            }
        }
        return files;
    }

    /** The result files that no timing may change, of every side. */
    public static Map<String, String> results(Path runFolder) throws IOException {
        Map<String, String> files = new TreeMap<>();
        for (Side side : Side.values()) {
            for (String name : ResultFiles.NAMES) {
                Path file = runFolder.resolve(side.toString()).resolve(name);
                if (Files.exists(file) && !name.equals("steps.csv")) {
                    files.put(side + "/" + name, Files.readString(file));
                }
            }
        }
        assertThat(files).isNotEmpty();
        return files;
    }

    public static JsonNode summary(Path runFolder) throws IOException {
        return Json.read(runFolder.resolve(RunFolder.SUMMARY));
    }
}
