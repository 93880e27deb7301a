package tidemark.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tidemark.job.Job;
import tidemark.job.Refusal;
import tidemark.recording.Json;
import tidemark.run.Outcome;
import tidemark.run.RunFolder;

/** The files of a run folder that carry its verdict. */
public final class VerdictFiles {
    private VerdictFiles() {}

    public static void write(Outcome outcome, Messages messages) throws IOException {
        Path folder = outcome.recording().folder();
        if (!outcome.traces().isEmpty()) {
            List<String> lines = new DifferenceText(outcome, messages).explanations();
            Files.write(
                    folder.resolve(RunFolder.EXPLANATIONS),
                    lines.stream().map(Console::harmless).toList());
        }
        JUnitXml.write(folder.resolve(RunFolder.JUNIT), outcome, messages);
        Json.write(folder.resolve(RunFolder.SUMMARY), Summary.of(outcome));
    }

    /** Reports a failure in an earlier run's folder that a failed command never came to. One that is in use is left alone. */
    public static void withdraw(Path runFolder, Job job, String cause) {
        if (RunFolder.exists(runFolder)) {
            try (RunFolder folder = RunFolder.claim(runFolder)) {
                writeFailure(folder, job, cause);
            } catch (IOException | Refusal notOurs) {
                // The first failure is the one to report.
            }
        }
    }

    /** Puts "unknown" in the place of any earlier verdict, so that a CI server never shows a stale one. */
    public static void writeFailure(RunFolder folder, Job job, String cause) {
        try {
            folder.clearVerdict();
            JUnitXml.writeFailure(folder.path().resolve(RunFolder.JUNIT), job, cause);
            Json.write(folder.path().resolve(RunFolder.SUMMARY), Summary.ofFailure(job, cause));
        } catch (IOException diskFull) {
            // The first failure is the one to report, and it is on its way to standard error.
        }
    }
}
