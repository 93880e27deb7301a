package tidemark.protocol;

import java.util.List;
import java.util.TimeZone;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Causes;
import tidemark.errors.Refusal;
import tidemark.history.Description;
import tidemark.history.Results;
import tidemark.io.CsvFile;
import tidemark.io.Disk;
import tidemark.io.Json;
import tidemark.side.CheckpointIdentity;
import tidemark.side.CrashPoint;
import tidemark.side.Driver;
import tidemark.side.Engine;
import tidemark.side.Task;
import tidemark.usercode.Mistake;
import tidemark.usercode.RecordFailure;

/** Carries out one side's orders. */
final class SideWorker {
    private final Engine engine;
    private final BiConsumer<Reply.Kind, String> replies;
    private volatile @Nullable Driver driver;

    SideWorker(Engine engine, BiConsumer<Reply.Kind, String> replies) {
        this.engine = engine;
        this.replies = replies;
    }

    /** A job that fails is stopped, and the engine serves the next order. */
    void attempt(Order order) {
        try {
            reply(Reply.Kind.DONE, Json.MAPPER.writeValueAsString(obey(order)));
        } catch (Exception | LinkageError | AssertionError | StackOverflowError failure) {
            SideServer.log(failure);
            stopJob();
            String cause = order.verb() == Order.Verb.CHECK
                    ? Causes.describe(failure)
                    : Mistake.describe(order.task().source(), order.side().engine(), failure);
            reply(
                    Reply.Kind.FAILED,
                    RecordFailure.in(failure)
                            .map(record -> cause.replaceFirst("\\.?$", ". ") + record)
                            .orElse(cause));
        }
    }

    private Answer obey(Order order) throws Exception {
        Task task = order.task();
        Thread.currentThread().setContextClassLoader(task.compiled().loader());
        // Where a program asks Java for its zone, it gets the job's and not the machine's.
        TimeZone.setDefault(TimeZone.getTimeZone(task.job().zone()));
        CheckpointIdentity identity = CheckpointIdentity.of(task, engine);
        int firstStep = 0;
        CheckpointIdentity.Mismatch mismatch = null;
        Description description = null;
        switch (order.verb()) {
            case AWAIT_KILL -> CrashPoint.arm(() -> reply(Reply.Kind.KILL_ME, ""));
            case DESCRIBE -> description = describe(task);
            case CHECK -> mismatch = check(task, identity);
            case ADVANCE, FINISH -> firstStep = advance(task, identity, order.verb() == Order.Verb.FINISH);
        }
        return new Answer(identity.version(), identity.code(), firstStep, mismatch, description);
    }

    /** A survey tells of the sources that a program asked for before it lacked one. */
    private Description describe(Task task) throws Exception {
        List<Description.Output> outputs = List.of();
        try {
            outputs = engine.describe(task);
        } catch (Exception failure) {
            if (!task.job().surroundings().survey() || task.notes().sources().isEmpty()) {
                throw failure;
            }
        }
        return new Description(task.notes().sources(), outputs);
    }

    private CheckpointIdentity.@Nullable Mismatch check(Task task, CheckpointIdentity identity) {
        try {
            CheckpointIdentity.Mismatch mismatch = identity.against(task.folder());
            if (mismatch == null) {
                engine.checkCheckpoint(task);
            }
            return mismatch;
        } catch (Exception damaged) {
            throw new Refusal(
                    "it cannot resume, as its checkpoint is damaged (" + Causes.describe(damaged)
                            + "). To start afresh, run without --resume",
                    damaged);
        }
    }

    private int advance(Task task, CheckpointIdentity identity, boolean last) throws Exception {
        Driver current = driver;
        if (current == null) {
            Json.write(task.folder().identity(), identity);
            if (!task.job().resumes(task.side())) {
                Disk.delete(task.folder().checkpoint());
            }
            current = new Driver(task, engine.start(task, file -> reply(Reply.Kind.REPAIRED, file)));
            driver = current;
        }
        Results results = current.catchUp(last, done -> reply(Reply.Kind.PROGRESS, done));
        task.folder().write(results, last ? CsvFile::write : current.rewriter());
        if (last) {
            driver = null;
            Json.write(task.folder().identity(), identity.sealed(task.folder()));
        }
        return current.run().firstStep();
    }

    void stopJob() {
        Driver current = driver;
        driver = null;
        if (current != null) {
            current.run().close();
        }
    }

    private void reply(Reply.Kind kind, Object text) {
        replies.accept(kind, text.toString());
    }
}
