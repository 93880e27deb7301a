package tidemark.flink.clock;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;
import tidemark.flink.records.Event;
import tidemark.side.CrashPoint;

/** Counts each step's records, tags them with its number, and reports the steps that a checkpoint has made safe. */
class StepCounter<T extends Event<T>> extends AbstractStreamOperator<T> implements OneInputStreamOperator<T, T> {
    private final Progress progress;

    /** The finished steps, in order. */
    private final List<Progress.StepCount> steps = new ArrayList<>();

    private long read;
    private int reported = -1;
    private transient @Nullable ListState<Progress.StepCount> state;

    StepCounter(Progress progress) {
        this.progress = progress;
    }

    void onRecord(T record, StreamRecord<T> envelope) {
        output.collect(envelope.replace(record));
    }

    /** Returns the watermark to report for the step. */
    @Nullable
    Long onEndOfStep() {
        return null;
    }

    @Override
    public void processElement(StreamRecord<T> envelope) {
        T event = envelope.getValue();
        if (event.step() == Event.END_OF_STEP) {
            steps.add(new Progress.StepCount(read, onEndOfStep(), Progress.NO_CHECKPOINT_YET));
            read = 0;
            CrashPoint.pass();
        } else {
            read++;
            onRecord(event.inStep(steps.size()), envelope);
        }
    }

    /** The state is the finished steps, and then the step under way. */
    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        long checkpoint = context.getCheckpointId();
        steps.replaceAll(step -> step.inCheckpoint(Math.min(step.checkpoint(), checkpoint)));
        requireNonNull(state).update(steps);
        state.add(new Progress.StepCount(read, null, Progress.NO_CHECKPOINT_YET));
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        state = context.getOperatorStateStore()
                .getListState(new ListStateDescriptor<>("steps", Progress.StepCount.class));
        state.get().forEach(step -> steps.add(step.inCheckpoint(Progress.RESTORED)));
        if (!steps.isEmpty()) {
            read = steps.remove(steps.size() - 1).read();
        }
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) throws Exception {
        super.notifyCheckpointComplete(checkpoint);
        List<Progress.StepCount> safe =
                steps.stream().filter(step -> step.checkpoint() <= checkpoint).toList();
        if (safe.size() > reported) {
            progress.reportSteps(safe);
            reported = safe.size();
        }
    }
}
