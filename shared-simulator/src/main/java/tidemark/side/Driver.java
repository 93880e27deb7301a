package tidemark.side;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import tidemark.files.Disk;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.history.Ledger;
import tidemark.history.Results;
import tidemark.history.Schema;
import tidemark.history.Step;
import tidemark.history.StepRow;
import tidemark.job.Job;

/** Takes a run of either engine through the released steps, and puts its results together. */
public record Driver(Task task, Engine.Run run) {
    /** Waits for every released step. If they are the last, it stops the job. */
    public Results catchUp(boolean last, IntConsumer progress) throws Exception {
        List<Step> steps = task.steps().released();
        for (int reported = -1; reported < steps.size(); ) {
            int done = run.stepsDone();
            if (done > reported) {
                progress.accept(done);
                reported = done;
            }
        }
        if (last) {
            run.close();
        }
        Path scratch = task.scratch();
        try {
            return results(steps, scratch);
        } finally {
            Disk.delete(scratch);
        }
    }

    private Results results(List<Step> steps, Path scratch) throws Exception {
        Job job = task.job();
        Schema schema = run.schema();
        Ledger ledger = new Ledger(schema, job.key(), run.emits());
        List<StepRow> stepRows = new ArrayList<>();
        for (Step step : steps) {
            stepRows.add(task.journal().row(step));
            ledger.add(step.number(), task.journal().emitted(step.number(), schema));
        }
        if (job.input().timed() && !steps.isEmpty()) {
            Journal drain = new Journal(scratch.resolve("drain").toUri());
            run.drain(drain, scratch.resolve("state"));
            ledger.add(Change.DRAIN, drain.emitted(Change.DRAIN, schema));
        }
        Journal query = new Journal(scratch.resolve("query").toUri());
        if (job.hasBatchQuery() && !steps.isEmpty()) {
            run.batchQuery(query);
        }
        return new Results(
                ledger.history(stepRows),
                job.writesParquet() ? run.committed() : null,
                job.hasBatchQuery()
                        ? new History(schema, List.of(), query.emitted(Change.DRAIN, schema)).result()
                        : null);
    }
}
