package tidemark.flink.harness.clock;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.jspecify.annotations.Nullable;
import tidemark.job.Idleness;
import tidemark.runfolder.Layout;
import tidemark.runfolder.Partitions;
import tidemark.side.Task;

/** Flink's own clock: after each record it emits what {@link Generators} make of the input's partitions. */
final class EventClock<I, T> extends ClockOperator<I, T> {
    private final URI runFolder;

    private final Idleness idleness;

    /** Not in the state: DataStream's operators forget their watermark on restore, so it must be sent again. */
    private long sent = Generators.NONE;

    private boolean sentIdle;
    private int partition;
    private transient Progress.@Nullable Position turn;
    private transient @Nullable Generators<T> generators;
    private transient @Nullable ListState<Generators.State> state;

    EventClock(Task task, ClockSettings settings, RecordReader<I, T> reader, EventTime<T> eventTime) {
        super(settings, reader, eventTime);
        runFolder = task.layout().root().toUri();
        idleness = settings.atSource() ? task.job().idleness(settings.input()) : Idleness.NEVER;
    }

    @Override
    public void processElement(StreamRecord<I> input) throws Exception {
        turn();
        partition = settings.atSource() ? (int) input.getTimestamp() : 0;
        super.processElement(input);
    }

    @Override
    long bound() {
        return eventTime.bound(generators().watermark());
    }

    @Override
    void see(T record, long time) {
        sendStatus(false);
        generators().see(requireNonNull(turn).step(), partition, record, time);
        output.collect(new StreamRecord<>(record, time));
        send();
    }

    /** Flink closes the windows that end 1 ms after its watermark, so that is the figure to hold against Spark's. */
    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) throws Exception {
        Progress.Position position = turn();
        if (position.endsStep()) {
            generators().endStep(position.step());
            send();
            report(position.step(), EventTime.instant(generators().watermark() + 1, eventTime.zone()));
        }
        requireNonNull(state).update(List.of(generators().state()));
        turn = null;
    }

    /** A turn may bring new partitions. */
    private Progress.Position turn() throws IOException {
        if (turn == null) {
            turn = settings.progress().atBarrier();
            if (settings.atSource()) {
                generators()
                        .cover(Partitions.read(new Layout(Path.of(runFolder)), turn.step() + 1)
                                .of(settings.input()));
            }
            send();
        }
        return turn;
    }

    private void send() {
        if (generators().watermark() > sent) {
            sendStatus(false);
            sent = generators().watermark();
            output.emitWatermark(new Watermark(sent));
        }
        sendStatus(generators().isIdle());
    }

    /** An input whose partitions are all idle does not hold back the others. */
    private void sendStatus(boolean idle) {
        if (idle != sentIdle) {
            sentIdle = idle;
            output.emitWatermarkStatus(idle ? WatermarkStatus.IDLE : WatermarkStatus.ACTIVE);
        }
    }

    private Generators<T> generators() {
        return requireNonNull(generators);
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        state = context.getOperatorStateStore()
                .getListState(new ListStateDescriptor<>("watermarks", Generators.State.class));
        Iterator<Generators.State> restored = state.get().iterator();
        generators = new Generators<>(
                eventTime.strategy(), idleness, restored.hasNext() ? restored.next() : new Generators.State());
    }
}
