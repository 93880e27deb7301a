package tidemark.logs.check;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.files.Disk;
import tidemark.intake.Batching;
import tidemark.intake.Format;
import tidemark.intake.InputFiles;
import tidemark.intake.Intake;
import tidemark.job.Clock;
import tidemark.job.Mode;
import tidemark.layout.Layout;
import tidemark.logs.LogsJob;
import tidemark.recording.Recorder;
import tidemark.recording.Recording;
import tidemark.recording.Schedule;
import tidemark.text.Percent;
import tidemark.text.Refusal;

/**
 * One participant's output against the input that their job read.
 *
 * @param batching null for the course's number of files
 * @param checkpoint their Spark job's, which tells its real batches
 */
public record Check(
        LogsJob settings,
        Path results,
        Path input,
        Format format,
        @Nullable Batching batching,
        boolean idleBetweenBatches,
        Percent mostRejected,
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

    public Finding run() throws IOException {
        List<Path> files = InputFiles.require(input);
        // Loading the Parquet reader takes as long as all the rest.
        CompletableFuture<Submission> submission = CompletableFuture.supplyAsync(() -> {
            try {
                return SubmissionFiles.read(results, settings.window());
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        });
        Path scratch = Files.createTempDirectory("tidemark-check");
        try {
            Batching asked = batching != null
                    ? batching
                    : checkpoint != null ? new Batching.ByFiles(1) : Batching.standard(settings, files, format);
            Recorder recorder = new Recorder(Recording.open(new Layout(scratch), settings));
            try (Intake intake = new Intake(recorder, format, idleBetweenBatches)) {
                intake.take(files, asked instanceof Batching.ByFiles ? new Batching.ByFiles(1) : asked);
            }
            Intake.requireUsable(recorder.draft(), mostRejected, input);
            Pieces pieces = new Pieces(recorder.draft(), settings);
            return new Examiner(
                            pieces,
                            settings,
                            grouping(asked, files, recorder.schedule()),
                            checkpoint != null,
                            submission.join())
                    .examine();
        } finally {
            Disk.delete(scratch);
        }
    }

    private Grouping grouping(Batching asked, List<Path> files, Schedule recorded) throws IOException {
        if (checkpoint != null) {
            List<String> names = files.stream().map(Disk::name).toList();
            List<List<String>> batches = SparkMetadata.batches(checkpoint);
            batches.stream()
                    .flatMap(List::stream)
                    .filter(name -> !names.contains(name))
                    .findFirst()
                    .ifPresent(name -> {
                        throw new Refusal(
                                "The checkpoint says that the job read " + name + ", which is not in " + input + ".");
                    });
            return Grouping.finishing(
                    batches.stream()
                            .map(batch -> batch.stream().map(names::indexOf).toList())
                            .toList(),
                    files.size());
        }
        if (asked instanceof Batching.ByFiles each) {
            return Grouping.even(files.size(), each.files(), idleBetweenBatches);
        }
        return Grouping.finishing(
                recorded.steps().stream()
                        .map(step -> Stream.ofNullable(step.batch()).toList())
                        .toList(),
                recorded.batches());
    }
}
