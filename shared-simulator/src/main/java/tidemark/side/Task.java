package tidemark.side;

import java.nio.file.Path;
import java.util.UUID;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.layout.Layout;
import tidemark.layout.SideFolder;
import tidemark.layout.StepFolder;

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

    /** A new folder for something that no later run needs. Whoever asks for it deletes it. */
    public Path scratch() {
        return folder().work().resolve(".scratch-" + UUID.randomUUID());
    }

    /** A new instance of the side's code. */
    public <T> T code(Class<T> type) throws ReflectiveOperationException {
        return Class.forName(job.code(side), true, type.getClassLoader())
                .asSubclass(type)
                .getConstructor()
                .newInstance();
    }
}
