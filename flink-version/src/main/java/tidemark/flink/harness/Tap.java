package tidemark.flink.harness;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;
import tidemark.flink.steps.Progress;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.history.Ledger;
import tidemark.history.Row;
import tidemark.history.Schema;

/** Stands between a job and its sink. All that reaches it before a barrier belongs to the step that the barrier ends. */
final class Tap<T> extends AbstractStreamOperator<Row> implements OneInputStreamOperator<T, Row> {
    private final Progress progress;
    private final Schema schema;
    private final Output.Reader<T> reader;
    private final int @Nullable [] upsertKey;

    /** Flink emits a total at each record. Only what stands at the end of the step is kept. */
    private final Map<Row, Row> lastOfKey = new HashMap<>();

    private final Map<Row, Integer> net = new HashMap<>();

    Tap(Output<T> output, List<String> key, Progress progress) {
        this.progress = progress;
        schema = output.schema();
        reader = output.reader();
        upsertKey = output.emits() == Ledger.Emits.UPSERTS ? schema.places(key) : null;
    }

    @Override
    public void processElement(StreamRecord<T> envelope) throws ReflectiveOperationException {
        Change change = reader.read(envelope.getValue());
        if (upsertKey == null) {
            History.apply(change, net);
        } else {
            lastOfKey.put(change.row().select(upsertKey), change.row());
        }
        if (change.added()) {
            output.collect(new StreamRecord<>(change.row()));
        }
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) throws IOException {
        write(progress.step());
    }

    /** Only the drain and a batch query come to an end. */
    @Override
    public void finish() throws IOException {
        write(Change.DRAIN);
    }

    private void write(int step) throws IOException {
        List<Change> changes = new ArrayList<>();
        lastOfKey.values().forEach(row -> changes.add(new Change(step, true, row)));
        net.forEach(
                (row, count) -> changes.addAll(Collections.nCopies(Math.abs(count), new Change(step, count > 0, row))));
        progress.journal().write(step, task(), schema, changes);
        lastOfKey.clear();
        net.clear();
    }

    /** A task starts its operators, and tells them of a checkpoint, from last to first. So the sink has committed. */
    @Override
    public void initializeState(StateInitializationContext context) throws IOException {
        progress.reportCommit(task(), context.getRestoredCheckpointId().orElse(0));
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) throws Exception {
        super.notifyCheckpointComplete(checkpoint);
        progress.reportCommit(task(), checkpoint);
    }

    private int task() {
        return getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
    }
}
