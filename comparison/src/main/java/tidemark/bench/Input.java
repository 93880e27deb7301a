package tidemark.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import tidemark.course.logs.LogsExercise;
import tidemark.course.logs.explain.Analysis;
import tidemark.course.logs.model.LogsSettings;
import tidemark.intake.Address;
import tidemark.intake.Batching;
import tidemark.intake.Delivery;
import tidemark.intake.InputSpec;
import tidemark.intake.Intake;
import tidemark.intake.files.InputFiles;
import tidemark.intake.files.Reading;
import tidemark.intake.logs.LogFiles;
import tidemark.io.Disk;
import tidemark.job.Job;
import tidemark.logs.LogStream;
import tidemark.notation.Percent;
import tidemark.recording.Recorder;
import tidemark.recording.Recording;
import tidemark.run.job.ComparedJob;
import tidemark.runfolder.Layout;
import tidemark.simulator.Simulator;
import tidemark.verdict.Prediction;
import tidemark.verdict.Timing;

/** A stream to measure on, with its steps recorded once and the model's answer worked out once. */
record Input(String name, Path files, Recording recording, Prediction prediction) {

    static Input simulated(String name, Path folder, int files, int linesPerFile) throws IOException {
        new Simulator(folder.resolve("input")).writeAll(new LogStream(Simulator.DEFAULT_SEED, linesPerFile), files);
        return prepare(name, folder);
    }

    /** The files are copied, as the course's job takes them by modification time and those must be set. */
    static Input copied(String name, Path folder, Path source) throws IOException {
        Files.createDirectories(folder.resolve("input"));
        for (Path file : InputFiles.require(source)) {
            Files.copy(file, folder.resolve("input").resolve(Disk.name(file)));
        }
        return prepare(name, folder);
    }

    private static Input prepare(String name, Path folder) throws IOException {
        List<Path> files = InputFiles.require(folder.resolve("input"));
        for (int place = 0; place < files.size(); place++) {
            Files.setLastModifiedTime(
                    files.get(place), FileTime.from(Instant.now().minusSeconds(files.size() - place)));
        }
        Recording recording =
                record(folder.resolve("sides"), files, new Batching.ByFiles(LogsExercise.STEPS.filesPerBatch()), false);
        recording.steps().release(recording.schedule().steps());
        return new Input(name, folder.resolve("input"), recording, predict(recording));
    }

    static Recording record(Path folder, List<Path> files, Batching batching, boolean pauses) throws IOException {
        Job job = ComparedJob.of(new LogsExercise(LogsSettings.COURSE)).job();
        Recorder recorder = new Recorder(Recording.open(new Layout(folder), job));
        Path input = requireNonNull(files.get(0).getParent());
        try (Intake intake = new Intake(recorder, Percent.parse("10%"), pauses)) {
            intake.take(List.of(new Delivery(
                    new InputSpec(job, new Address.OnDisk(input), new LogFiles(Reading.USUAL)),
                    files,
                    batching,
                    false)));
            intake.finishRecording();
        }
        return recorder.draft();
    }

    static Prediction predict(Recording recording) throws IOException {
        return Analysis.of(recording, LogsSettings.COURSE).model(Timing.BATCH).prediction();
    }
}
