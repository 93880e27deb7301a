package tidemark.run;

import java.io.IOException;
import java.nio.file.Path;
import tidemark.errors.Causes;
import tidemark.errors.Refusal;
import tidemark.io.Disk;
import tidemark.report.CauseText;
import tidemark.report.Messages;
import tidemark.report.files.VerdictFiles;
import tidemark.report.page.Page;
import tidemark.storedrun.RunFolder;

/** Puts "unknown" and its cause in the place of any earlier verdict, so that neither a CI server nor a page shows a stale one. */
public record FailedRun(String job, Throwable failure, CauseText causes) {
    public FailedRun(String job, Throwable failure, Messages messages) {
        this(job, failure, CauseText.none(messages));
    }

    public void write(RunFolder folder) {
        try {
            // If the disk is full, at least no earlier page stays.
            Disk.delete(folder.layout().page());
            VerdictFiles.writeFailure(folder.layout(), job, failure, causes);
            writePage(folder);
        } catch (IOException diskFull) {
            // The first failure is the one to report, and it is on its way to standard error.
        }
    }

    private void writePage(RunFolder folder) throws IOException {
        try {
            new Page(folder.layout()).writeFailure(Causes.describe(failure), causes);
        } catch (OutOfMemoryError stillFull) {
            // It takes megabytes, and the verdict's files say the same.
        }
    }

    /** For an earlier run's folder that the failed command never came to. One that is in use is left alone. */
    public void withdraw(Path runFolder) {
        if (RunFolder.exists(runFolder)) {
            leaveIn(runFolder);
        }
    }

    /** The same, in a folder that may be new. */
    public void leaveIn(Path runFolder) {
        try (RunFolder folder = RunFolder.claim(runFolder)) {
            withdraw(folder);
        } catch (IOException | Refusal notOurs) {
            // The first failure is the one to report.
        }
    }

    /** With the runs of its outputs. */
    void withdraw(RunFolder folder) throws IOException {
        folder.clearVerdict();
        write(folder);
        folder.outputs().forEach(this::withdraw);
    }
}
