package tidemark.flink.harness;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;
import tidemark.flink.harness.clock.Progress;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.io.Bytes;
import tidemark.job.Job;
import tidemark.rows.Row;
import tidemark.side.Journal;

/** Stands between a job and its sink. All that reaches it before a barrier belongs to the step of that barrier. */
final class Tap<T> extends AbstractStreamOperator<Row> implements OneInputStreamOperator<T, Row> {
    private final Progress progress;
    private final OutputRows rows;
    private final boolean replaces;

    /** Null if the key is known only once the rows are reshaped. Each distinct row is then kept. */
    private final int @Nullable [] key;

    private final boolean countsRetractions;
    private long retractions;

    /** Flink emits a total at each record. Only what stands at the end of the step is kept. */
    private final Map<Row, Change> lastOfKey = new LinkedHashMap<>();

    private final Map<Row, Integer> net = new HashMap<>();

    /** Between two turns of a step, what the step has given so far. */
    private transient @Nullable ListState<byte[]> unwritten;

    Tap(Output<T> output, Job job, Progress progress) {
        this.progress = progress;
        rows = new OutputRows(
                output.schema(), OutputTypes.isOneValue(output.stream().getType()), job.zone());
        replaces = output.emits().hasKey();
        key = job.rules().rename().isEmpty() && output.schema().names().containsAll(output.key())
                ? output.schema().places(output.key())
                : null;
        countsRetractions = !output.hasContract();
    }

    @Override
    public void processElement(StreamRecord<T> envelope) {
        Change change = rows.read(requireNonNull(envelope.getValue(), "the job emitted null"));
        keep(change);
        if (change.added()) {
            output.collect(new StreamRecord<>(change.row()));
        } else if (countsRetractions) {
            retractions++;
        }
    }

    private void keep(Change change) {
        if (replaces) {
            Row about = key == null ? change.row() : change.row().select(key);
            lastOfKey.remove(about);
            lastOfKey.put(about, change);
        } else {
            History.apply(change, net);
        }
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) throws Exception {
        Progress.Position position = progress.atBarrier();
        if (position.endsStep()) {
            write(position.step());
        }
        requireNonNull(unwritten).update(List.of(Bytes.of(kept().toArray(Change[]::new))));
    }

    /** Only the drain and a batch query come to an end. */
    @Override
    public void finish() throws IOException {
        write(Change.DRAIN);
    }

    private List<Change> kept() {
        List<Change> changes = new ArrayList<>(lastOfKey.values());
        net.forEach((row, count) ->
                changes.addAll(Collections.nCopies(Math.abs(count), new Change(Change.DRAIN, count > 0, row))));
        return changes;
    }

    private void write(int step) throws IOException {
        progress.journal()
                .write(
                        step,
                        task(),
                        rows.schema(),
                        kept().stream()
                                .map(each -> new Change(step, each.added(), each.row()))
                                .toList());
        if (retractions > 0) {
            progress.journal().note(step, Journal.Figure.RETRACTIONS, task(), retractions);
        }
        retractions = 0;
        lastOfKey.clear();
        net.clear();
    }

    /** A task starts its operators, and tells them of a checkpoint, from last to first. So the sink has committed. */
    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        unwritten = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("unwritten", byte[].class));
        for (byte[] changes : unwritten.get()) {
            List.of(Bytes.read(changes, Change[].class)).forEach(this::keep);
        }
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
