package tidemark.side;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.history.Results;
import tidemark.history.Step;
import tidemark.history.StepRow;
import tidemark.io.CsvRewriter;
import tidemark.io.Disk;
import tidemark.job.Job;
import tidemark.job.Traits;
import tidemark.rows.Rows;
import tidemark.rows.Schema;

/** Takes a run of either engine through the released steps, and puts its results together. It reads each step's journal once. */
public final class Driver {
    private final Task task;
    private final Engine.Run run;
    private final List<StepRow> stepRows = new ArrayList<>();
    private final CsvRewriter rewriter = new CsvRewriter();

    /** Null until the first step, and for an output whose columns depend on its rows. */
    private @Nullable OutputTable table;

    private final Map<Journal.Figure, Long> totals = new HashMap<>();

    public Driver(Task task, Engine.Run run) {
        this.task = task;
        this.run = run;
    }

    public Engine.Run run() {
        return run;
    }

    /** For the results of a run that goes on. */
    public CsvRewriter rewriter() {
        return rewriter;
    }

    /** Waits for every released step. If they are the last, it stops the job. */
    public Results catchUp(boolean last, IntConsumer progress) throws Exception {
        Schema schema = run.schema();
        if (table == null && !OutputTable.needsRows(task, run)) {
            table = OutputTable.of(task, run, Stream.empty());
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
                if (table != null) {
                    table.add(step.number(), task.journal().emitted(step.number(), schema));
                }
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
                new FutureTask<>(() -> task.job().has(Traits.Flag.WRITES_PARQUET) ? run.committed() : null);
        Thread reader = new Thread(committed, "committed");
        reader.start();
        try {
            return results(committed, scratch, last && task.job().has(Traits.Flag.HAS_BATCH_QUERY));
        } finally {
            reader.join();
            Disk.delete(scratch);
        }
    }

    /** The batch query reads every step again, so it waits for the last. */
    private Results results(Future<@Nullable Rows> committed, Path scratch, boolean asBatchToo) throws Exception {
        Job job = task.job();
        Schema schema = run.schema();
        Map<Journal.Figure, Long> counts = new HashMap<>(totals);
        List<List<Change>> drained = new ArrayList<>();
        if (job.stepFormat().timed() && !stepRows.isEmpty()) {
            Journal drain = new Journal(scratch.resolve("drain").toUri());
            run.drain(drain, scratch.resolve("state"));
            for (int round : drain.steps()) {
                drained.add(drain.emitted(round, schema));
                drain.addCounts(round, counts);
            }
        }
        OutputTable withDrain = table != null ? table.copy() : fromAllRows(drained);
        drained.forEach(round -> withDrain.add(Change.DRAIN, round));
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

    private OutputTable fromAllRows(List<List<Change>> drained) throws IOException {
        List<List<Change>> steps = new ArrayList<>();
        for (int step = 0; step < stepRows.size(); step++) {
            steps.add(task.journal().emitted(step, run.schema()));
        }
        OutputTable all = OutputTable.of(
                task,
                run,
                Lists.join(steps, drained).stream().flatMap(List::stream).map(Change::row));
        for (int step = 0; step < steps.size(); step++) {
            all.add(step, steps.get(step));
        }
        return all;
    }
}
