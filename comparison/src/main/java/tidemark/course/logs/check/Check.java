package tidemark.course.logs.check;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tidemark.course.logs.LogsExercise;
import tidemark.course.logs.model.LogsSettings;
import tidemark.errors.Refusal;
import tidemark.intake.Address;
import tidemark.intake.Batching;
import tidemark.intake.Delivery;
import tidemark.intake.InputSpec;
import tidemark.intake.Intake;
import tidemark.intake.files.InputFiles;
import tidemark.intake.formats.Format;
import tidemark.io.Disk;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.notation.Percent;
import tidemark.recording.Recorder;
import tidemark.recording.Recording;
import tidemark.report.InputNotes;
import tidemark.run.job.ComparedJob;
import tidemark.runfolder.Layout;
import tidemark.verdict.Status;

/**
 * One participant's output against the input that their job read.
 *
 * @param batching null for the course's number of files
 * @param certain whether the job is known to have had exactly these batches
 * @param checkpoint their Spark job's, which tells its real batches
 */
public record Check(
        LogsSettings settings,
        Path results,
        Path input,
        Format format,
        @Nullable Batching batching,
        boolean idleBetweenBatches,
        Percent mostRejected,
        boolean certain,
        @Nullable Path checkpoint) {
    public Check {
        if (settings.mode() != Mode.APPEND || settings.clock() == Clock.TEXTBOOK) {
            throw new Refusal("check takes the output of append mode, on the shared or the native clock: "
                    + "nothing else can be reproduced from rows alone.");
        }
        if (checkpoint != null && (batching != null || idleBetweenBatches)) {
            throw new Refusal("--checkpoint gives the batches, so leave out the other options that do.");
        }
    }

    public record Result(Finding finding, InputNotes input) {}

    public Result run() throws IOException {
        List<Path> files = InputFiles.require(input);
        // Loading the Parquet reader takes as long as all the rest.
        CompletableFuture<Submission> submission = CompletableFuture.supplyAsync(() -> {
            try {
                return SubmissionFiles.read(results, settings.window());
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        });
        Result byFiles = examine(files, submission, false);
        if (byFiles.finding().status() == Status.AGREE
                || byFiles.input().overlap() == null
                || checkpoint != null
                || certain
                || !Batching.leavesOrder(batching)) {
            return byFiles;
        }
        // The output may be that of compare itself, which merges files that overlap.
        Result merged = examine(files, submission, true);
        return merged.finding().status() == Status.AGREE ? merged : byFiles;
    }

    private Result examine(List<Path> files, CompletableFuture<Submission> submission, boolean merging)
            throws IOException {
        Path scratch = Files.createTempDirectory("tidemark-check");
        Job job = ComparedJob.of(new LogsExercise(settings)).job();
        Recorder recorder = new Recorder(Recording.open(new Layout(scratch), job));
        try (Intake intake = new Intake(recorder, mostRejected, idleBetweenBatches)) {
            InputSpec spec = new InputSpec(job, new Address.OnDisk(input), format);
            Batching asked = batching != null
                    ? batching
                    : checkpoint != null ? new Batching.ByFiles(1) : intake.standard(spec, files);
            boolean wholeFiles = asked instanceof Batching.ByFiles && !merging;
            intake.take(List.of(new Delivery(spec, files, wholeFiles ? new Batching.ByFiles(1) : asked, merging)));
            intake.finishRecording();
            Batches batches;
            if (checkpoint != null) {
                batches = Batches.of(
                        checkpoint,
                        files.stream().map(file -> InputFiles.name(input, file)).toList());
            } else if (wholeFiles && asked instanceof Batching.ByFiles each) {
                batches = Batches.ofFiles(files, each.files(), idleBetweenBatches);
            } else {
                batches = Batches.recorded(recorder.schedule(), merging);
            }
            Finding finding = new MistakeSearch(
                            new Pieces(recorder.draft(), settings),
                            settings,
                            certain ? batches.known() : batches,
                            submission.join())
                    .examine();
            return new Result(finding, InputNotes.of(recorder.draft(), intake.notes(), InputFiles.skipped(input)));
        } finally {
            Disk.delete(scratch);
        }
    }
}
