package tidemark.side;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import tidemark.errors.Refusal;
import tidemark.io.Disk;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.job.Source;
import tidemark.notation.Names;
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

    /** Among the side's own outputs, the one that is compared. */
    public <T> T output(List<T> own) {
        if (job.pairing().isEmpty() && own.size() > 1) {
            throw new Refusal("it has " + own.size()
                    + " outputs, and this job compares one. For several, copy it with tidemark new");
        }
        return own.get(
                job.pairing().map(pairing -> pairing.places().get(side.name())).orElse(0));
    }

    public Source source() {
        return job.source(side);
    }

    public Compiled compiled() throws IOException {
        return Compiled.of(source());
    }

    /** The name of the harness's class that runs such a source. */
    String runnerName() {
        return "tidemark." + Names.of(side.engine())
                + (source().isProgram()
                        ? ".harness.program.ProgramSide"
                        : source().isJava() ? ".harness.query.JavaSide" : ".harness.query.SqlSide");
    }

    /** A new instance of that class. */
    public <T> T runner(Class<T> type) throws ReflectiveOperationException {
        return Class.forName(runnerName(), true, type.getClassLoader())
                .asSubclass(type)
                .getConstructor()
                .newInstance();
    }
}
