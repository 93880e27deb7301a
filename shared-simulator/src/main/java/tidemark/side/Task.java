package tidemark.side;

import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;
import tidemark.io.Disk;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.runfolder.Layout;
import tidemark.runfolder.SideFolder;
import tidemark.runfolder.StepFolder;
import tidemark.usercode.Compiled;

/** One job for one side, in one run folder. */
public record Task(Side side, Job job, Layout layout) {
    public StepFolder steps() {
        return layout.steps(job);
    }

    public SideFolder folder() {
        return layout.of(side);
    }

    public Journal journal() {
        return new Journal(folder().work().resolve("journal").toUri());
    }

    public Notes notes() {
        return new Notes(folder().work().resolve("notes").toUri());
    }

    /** A new folder for something that no later run needs. Whoever asks for it deletes it. */
    public Path scratch() throws IOException {
        clearScratch();
        return scratches().resolve(UUID.randomUUID().toString());
    }

    /** A side that is stopped or killed leaves its own. */
    public void clearScratch() throws IOException {
        Disk.delete(scratches());
    }

    private Path scratches() {
        return folder().work().resolve(".scratch");
    }

    /** Among the side's own outputs, the place of the one that is compared. */
    public int output() {
        return job.pairing().map(pairing -> pairing.places().get(side.name())).orElse(0);
    }

    public Compiled compiled() throws IOException {
        return Compiled.of(job.source(side));
    }

    /** A new instance of the side's code. */
    public <T> T code(Class<T> type) throws ReflectiveOperationException {
        return Class.forName(job.code(side), true, type.getClassLoader())
                .asSubclass(type)
                .getConstructor()
                .newInstance();
    }
}
