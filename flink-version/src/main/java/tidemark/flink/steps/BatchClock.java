package tidemark.flink.steps;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;
import tidemark.side.Journal;

/**
 * Spark's clock: it moves the watermark at the barrier that ends a step. Flink takes the least of its tasks' watermarks and
 * Spark the greatest time of all, so the tasks pool theirs in the job manager.
 */
final class BatchClock<T> extends AbstractStreamOperator<T> implements OneInputStreamOperator<T, T> {
    private final Dial<T> dial;
    private final long[] delays;
    private final ZoneId zone;

    /** Not in the state: DataStream's operators forget their watermark on restore, so it must be sent again. */
    private long sent;

    private transient Hands hands = new Hands();
    private transient @Nullable ListState<Hands> state;

    /** @param zone in which the watermark is read as a time with no zone, as SQL's {@code TIMESTAMP} is; UTC for none */
    BatchClock(Dial<T> dial, List<Duration> delays, ZoneId zone) {
        this.dial = dial;
        this.delays = delays.stream().mapToLong(Duration::toMillis).toArray();
        this.zone = zone;
    }

    @Override
    public void processElement(StreamRecord<T> envelope) {
        T record = envelope.getValue();
        int input = dial.input().applyAsInt(record);
        long time = dial.time().applyAsLong(record);
        hands.see(input, time, delays[input]);
        if (input == dial.own()) {
            send();
            output.collect(envelope.replace(record, time));
        }
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) throws Exception {
        Progress.Position position = dial.progress().atBarrier();
        if (position.endsStep()) {
            hands.endStep(
                    position.step(),
                    dial.inputsRead(),
                    (step, own) -> getRuntimeContext()
                            .getGlobalAggregateManager()
                            .updateGlobalAggregate("step " + step, own, new Greatest(own.length)));
            int part = dial.own()
                    + delays.length * getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
            dial.progress().journal().note(position.step(), Journal.Figure.WATERMARK, part, hands.watermark);
        }
        send();
        requireNonNull(state).update(List.of(hands));
    }

    /** Flink closes a window when the watermark reaches its last millisecond, so each is emitted 1 ms short. */
    private void send() {
        if (dial.closesWindows() && hands.watermark > sent) {
            sent = hands.watermark;
            long offset = zone.getRules().getOffset(Instant.ofEpochMilli(sent)).getTotalSeconds() * 1_000L;
            output.emitWatermark(new Watermark(sent + offset - 1));
        }
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        state = context.getOperatorStateStore().getUnionListState(new ListStateDescriptor<>("hands", Hands.class));
        hands = Hands.of(delays.length);
        state.get().forEach(hands::absorb);
    }

    private record Greatest(int inputs) implements AggregateFunction<long[], long[], long[]> {
        @Override
        public long[] createAccumulator() {
            return new long[inputs];
        }

        @Override
        public long[] add(long[] own, long[] soFar) {
            return merge(own, soFar);
        }

        @Override
        public long[] merge(long[] one, long[] other) {
            return Hands.greatest(one, other);
        }

        @Override
        public long[] getResult(long[] all) {
            return all;
        }
    }
}
