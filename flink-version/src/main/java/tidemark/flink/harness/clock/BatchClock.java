package tidemark.flink.harness.clock;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/**
 * Spark's clock: it moves the watermark at the barrier that ends a step. Flink takes the least of its tasks' watermarks and
 * Spark the greatest time of all, so the tasks pool theirs in the job manager.
 */
final class BatchClock<I, T> extends ClockOperator<I, T> {
    /** Not in the state: DataStream's operators forget their watermark on restore, so it must be sent again. */
    private long sent;

    private transient WatermarkState now = new WatermarkState();
    private transient LastWatermark generated = new LastWatermark();
    private transient @Nullable WatermarkGenerator<T> generator;
    private transient @Nullable ListState<WatermarkState> state;

    BatchClock(ClockSettings settings, RecordReader<I, T> reader, EventTime<T> eventTime) {
        super(settings, reader, eventTime);
    }

    @Override
    long bound() {
        return now.watermark;
    }

    @Override
    void see(T record, long time) {
        send();
        requireNonNull(generator).onEvent(record, time, generated);
        output.collect(new StreamRecord<>(record, time));
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) throws Exception {
        Progress.Position position = settings.progress().atBarrier();
        WatermarkState.Pool pool = (step, own) -> getRuntimeContext()
                .getGlobalAggregateManager()
                .updateGlobalAggregate("step " + step, new HashMap<>(own), new Greatest());
        requireNonNull(generator).onPeriodicEmit(generated);
        now.reached = Math.max(now.reached, eventTime.bound(generated.time));
        if (position.endsStep() && !settings.zones().isEmpty()) {
            report(position.step(), now.endStep(position.step(), settings.number(), settings.zones(), eventTime, pool));
        } else {
            now.share(position.step(), settings.number(), pool);
        }
        send();
        requireNonNull(state).update(List.of(now));
    }

    /** Flink closes a window when the watermark reaches its last millisecond, so each is emitted 1 ms short. */
    private void send() {
        if (now.watermark > sent) {
            sent = now.watermark;
            output.emitWatermark(new Watermark(sent - 1));
        }
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        state = context.getOperatorStateStore()
                .getUnionListState(new ListStateDescriptor<>("watermark", WatermarkState.class));
        now = new WatermarkState();
        state.get().forEach(now::absorb);
        generated = new LastWatermark();
        generator = eventTime.strategy().createWatermarkGenerator(new NoMetrics());
    }

    private record Greatest() implements AggregateFunction<Map<Integer, Long>, Map<Integer, Long>, Map<Integer, Long>> {
        @Override
        public Map<Integer, Long> createAccumulator() {
            return new HashMap<>();
        }

        @Override
        public Map<Integer, Long> add(Map<Integer, Long> own, Map<Integer, Long> soFar) {
            return merge(own, soFar);
        }

        @Override
        public Map<Integer, Long> merge(Map<Integer, Long> one, Map<Integer, Long> other) {
            Map<Integer, Long> all = new HashMap<>(other);
            one.forEach((clock, time) -> all.merge(clock, time, Math::max));
            return all;
        }

        @Override
        public Map<Integer, Long> getResult(Map<Integer, Long> all) {
            return all;
        }
    }
}
