package tidemark.side;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import tidemark.files.CsvRewriter;
import tidemark.files.Disk;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.history.Ledger;
import tidemark.history.Results;
import tidemark.history.Rows;
import tidemark.history.Schema;
import tidemark.history.Step;
import tidemark.history.StepRow;
import tidemark.job.Job;

/** Takes a run of either engine through the released steps, and puts its results together. It reads each step's journal once. */
public final class Driver {
    private final Task task;
    private final Engine.Run run;
    private final List<StepRow> stepRows = new ArrayList<>();
    private final CsvRewriter rewriter = new CsvRewriter();
    private @Nullable Ledger ledger;
    private final Map<Journal.Figure, Long> totals = new HashMap<>();

    public Driver(Task task, Engine.Run run) {
        this.task = task;
        this.run = run;
    }

    Engine.Run run() {
        return run;
    }

    /** For the results of a run that goes on. */
    CsvRewriter rewriter() {
        return rewriter;
    }

    /** Waits for every released step. If they are the last, it stops the job. */
    public Results catchUp(boolean last, IntConsumer progress) throws Exception {
        Schema schema = run.schema();
        if (ledger == null) {
            ledger = new Ledger(schema, run.key(), run.emits());
        }
        List<Step> steps = task.steps().released();
        for (int reported = -1; reported < steps.size(); ) {
            int done = run.stepsDone();
            if (done > reported) {
                progress.accept(done);
                reported = done;
            }
            while (stepRows.size() < Math.min(done, steps.size())) {
                Step step = steps.get(stepRows.size());
                ledger.add(step.number(), task.journal().emitted(step.number(), schema));
                stepRows.add(task.journal().row(step));
                task.journal().addCounts(step.number(), totals);
            }
        }
        if (last) {
            run.close();
        }
        Path scratch = task.scratch();
        // Reading the sink back and the drain each leave a processor idle.
        FutureTask<@Nullable Rows> committed =
                new FutureTask<>(() -> task.job().writesParquet() ? run.committed() : null);
        Thread reader = new Thread(committed, "committed");
        reader.start();
        try {
            return results(ledger.copy(), committed, scratch, last && task.job().hasBatchQuery());
        } finally {
            reader.join();
            Disk.delete(scratch);
        }
    }

    /** The batch query reads every step again, so it waits for the last. */
    private Results results(Ledger withDrain, Future<@Nullable Rows> committed, Path scratch, boolean asBatchToo)
            throws Exception {
        Job job = task.job();
        Schema schema = run.schema();
        Map<Journal.Figure, Long> counts = new HashMap<>(totals);
        if (job.input().timed() && !stepRows.isEmpty()) {
            Journal drain = new Journal(scratch.resolve("drain").toUri());
            run.drain(drain, scratch.resolve("state"));
            for (int round : drain.steps()) {
                withDrain.add(Change.DRAIN, drain.emitted(round, schema));
                drain.addCounts(round, counts);
            }
        }
        Journal query = new Journal(scratch.resolve("query").toUri());
        if (asBatchToo && !stepRows.isEmpty()) {
            run.batchQuery(query);
        }
        return new Results(
                withDrain.history(List.copyOf(stepRows)),
                committed.get(),
                asBatchToo ? new History(schema, List.of(), query.emitted(Change.DRAIN, schema)).result() : null,
                task.notes().read(counts));
    }
}
