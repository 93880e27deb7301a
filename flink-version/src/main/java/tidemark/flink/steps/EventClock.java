package tidemark.flink.steps;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.jspecify.annotations.Nullable;
import tidemark.job.Idleness;
import tidemark.layout.Layout;
import tidemark.layout.Partitions;
import tidemark.side.Journal;
import tidemark.side.Task;

/** Flink's own clock: after each record it emits what {@link Generators} make of the input's partitions. */
final class EventClock<I, T> extends AbstractStreamOperator<T> implements OneInputStreamOperator<I, T> {
    private final Dial<I> dial;
    private final MapFunction<I, T> parser;
    private final WatermarkStrategy<T> strategy;
    private final URI runFolder;
    private final String stream;
    private final Idleness idleness;

    /** Not in the state: DataStream's operators forget their watermark on restore, so it must be sent again. */
    private long sent = Generators.NONE;

    private boolean sentIdle;
    private transient Progress.@Nullable Position turn;
    private transient @Nullable Generators<T> generators;
    private transient @Nullable ListState<Generators.State> state;

    EventClock(Task task, Dial<I> dial, MapFunction<I, T> parser, WatermarkStrategy<T> strategy) {
        this.dial = dial;
        this.parser = parser;
        this.strategy = strategy;
        runFolder = task.layout().root().toUri();
        stream = task.job().streams().get(dial.own());
        idleness = task.job().idleness(stream);
    }

    @Override
    public void processElement(StreamRecord<I> envelope) throws Exception {
        if (dial.input().applyAsInt(envelope.getValue()) != dial.own()) {
            return;
        }
        int step = turn().step();
        long time = dial.time().applyAsLong(envelope.getValue());
        T record = parser.map(envelope.getValue());
        sendStatus(false);
        generators().see(step, (int) envelope.getTimestamp(), record, time);
        output.collect(envelope.replace(record, time));
        send();
    }

    /** Flink closes the windows that end 1 ms after its watermark, so that is the figure to hold against Spark's. */
    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) throws Exception {
        Progress.Position position = turn();
        if (position.endsStep()) {
            generators().endStep(position.step());
            send();
            if (dial.inputsRead().contains(dial.own())) {
                dial.progress()
                        .journal()
                        .note(
                                position.step(),
                                Journal.Figure.WATERMARK,
                                dial.own(),
                                generators().watermark() + 1);
            }
        }
        requireNonNull(state).update(List.of(generators().state()));
        turn = null;
    }

    /** A turn may bring new partitions. */
    private Progress.Position turn() throws IOException {
        if (turn == null) {
            turn = dial.progress().atBarrier();
            generators()
                    .cover(Partitions.read(new Layout(Path.of(runFolder)), turn.step() + 1)
                            .of(stream));
            send();
        }
        return turn;
    }

    private void send() {
        if (dial.closesWindows() && generators().watermark() > sent) {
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
        generators =
                new Generators<>(strategy, idleness, restored.hasNext() ? restored.next() : new Generators.State());
    }
}
