package tidemark.flink.steps;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.function.ToLongFunction;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.side.Journal;
import tidemark.text.Refusal;

/** Gives a job's records their event time and watermark, as the run's {@code --clock} says. */
public final class StepClock {
    public interface EventTime<T> extends ToLongFunction<T>, Serializable {}

    private final Job job;
    private final Progress progress;
    private boolean used;

    public StepClock(Job job, Progress progress) {
        this.job = job;
        this.progress = progress;
    }

    public <T> DataStream<T> withWatermark(DataStream<T> records, EventTime<T> time, Duration delay) {
        used = true;
        // Records spread over several tasks would lose their order, and with it their place between two watermarks.
        records.getTransformation().getTransitivePredecessors().forEach(stage -> stage.setParallelism(1));
        if (job.clock() == Clock.TEXTBOOK) {
            return records.assignTimestampsAndWatermarks(WatermarkStrategy.<T>forBoundedOutOfOrderness(delay)
                    .withTimestampAssigner((record, none) -> time.applyAsLong(record)));
        }
        return records.transform("clock", records.getType(), new Mover<>(job, progress, time, delay.toMillis()))
                .forceNonParallel();
    }

    /** A stock watermark moves on a timer, so no two runs need be alike, and no step has a watermark to compare. */
    public void requireUsed() {
        if (job.input().timed() && job.clock() != Clock.TEXTBOOK && !used) {
            throw new Refusal("its job takes no watermark from clock().withWatermark(…), so the " + job.clock()
                    + " clock cannot move it. To see what a stock WatermarkStrategy does, add --clock textbook");
        }
    }

    private static final class Mover<T> extends AbstractStreamOperator<T> implements OneInputStreamOperator<T, T> {
        private final Clock clock;
        private final boolean closesWindows;
        private final Progress progress;
        private final EventTime<T> time;
        private final long delay;

        /** Not in the state: DataStream's operators forget their watermark on restore, so it must be sent again. */
        private long sent;

        private transient Hands hands = new Hands();
        private transient @Nullable ListState<Hands> state;

        Mover(Job job, Progress progress, EventTime<T> time, long delay) {
            clock = job.clock();
            closesWindows = job.mode() != Mode.COMPLETE;
            this.progress = progress;
            this.time = time;
            this.delay = delay;
        }

        @Override
        public void processElement(StreamRecord<T> envelope) {
            long eventTime = time.applyAsLong(envelope.getValue());
            send();
            output.collect(envelope.replace(envelope.getValue(), eventTime));
            hands.see(eventTime, delay, clock);
            send();
        }

        @Override
        public void prepareSnapshotPreBarrier(long checkpoint) throws Exception {
            hands.endStep(delay);
            send();
            progress.journal().note(progress.step(), Journal.Figure.WATERMARK, hands.watermark);
            requireNonNull(state).update(List.of(hands));
        }

        /** Flink closes a window when the watermark reaches its last millisecond, so each is emitted 1 ms short. */
        private void send() {
            if (closesWindows && hands.watermark > sent) {
                sent = hands.watermark;
                output.emitWatermark(new Watermark(sent - 1));
            }
        }

        @Override
        public void initializeState(StateInitializationContext context) throws Exception {
            state = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("hands", Hands.class));
            hands = new Hands();
            state.get().forEach(restored -> hands = restored);
        }
    }
}
