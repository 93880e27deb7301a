package tidemark.flink.harness.clock;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkOutputMultiplexer;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import tidemark.job.Idleness;
import tidemark.runfolder.Partitions;

/**
 * One of Flink's own generators for each partition, combined by the multiplexer that Flink's sources use. Only their timers
 * are taken out: a generator is asked after each of its records, and a partition goes idle at the end of a step.
 */
public final class Generators<T> implements WatermarkOutput {
    /** Spark's watermark starts at 1970, and so nothing is said of an earlier time. */
    static final long NONE = -1;

    /** What a checkpoint keeps of a partition. Public fields make it a POJO. */
    public static final class Mark {
        public long watermark = Long.MIN_VALUE;

        /** The last in which it had a record, or else the one before its first. */
        public int lastStep;
    }

    /** And of all. */
    public static final class State {
        public long watermark = NONE;
        public int lastEnded = -1;
        public Mark[] marks = {};
    }

    private final WatermarkStrategy<T> strategy;
    private final Idleness idleness;
    private final WatermarkOutputMultiplexer combiner = new WatermarkOutputMultiplexer(this);
    private final List<Partition> partitions = new ArrayList<>();
    private final State state;
    private boolean idle;

    Generators(WatermarkStrategy<T> strategy, Idleness idleness, State state) {
        this.strategy = strategy;
        this.idleness = idleness;
        this.state = state;
        Stream.of(state.marks).forEach(mark -> partitions.add(new Partition(mark)));
        if (partitions.isEmpty()) {
            add(0);
        }
        endStep(state.lastEnded);
    }

    /** Takes on those that it does not have yet. */
    void cover(List<Partitions.Partition> all) {
        all.stream().skip(partitions.size()).forEachOrdered(each -> add(each.firstStep()));
    }

    private void add(int firstStep) {
        Mark mark = new Mark();
        mark.lastStep = firstStep - 1;
        partitions.add(new Partition(mark));
    }

    void see(int step, int number, T record, long time) {
        Partition partition = partitions.get(number);
        partition.mark.lastStep = step;
        partition.output.markActive();
        partition.generator.onEvent(record, time, partition);
        partition.generator.onPeriodicEmit(partition);
        combine();
    }

    void endStep(int step) {
        state.lastEnded = step;
        partitions.stream()
                .filter(each -> idleness.isReached(step - each.mark.lastStep))
                .forEach(each -> each.output.markIdle());
        combine();
    }

    private void combine() {
        idle = false;
        combiner.onPeriodicEmit();
    }

    long watermark() {
        return state.watermark;
    }

    /** Whether every partition is. */
    boolean isIdle() {
        return idle;
    }

    State state() {
        state.marks = partitions.stream().map(each -> each.mark).toArray(Mark[]::new);
        return state;
    }

    @Override
    public void emitWatermark(Watermark combined) {
        state.watermark = Math.max(state.watermark, combined.getTimestamp());
    }

    @Override
    public void markIdle() {
        idle = true;
    }

    @Override
    public void markActive() {
        idle = false;
    }

    private final class Partition extends ClockOperator.LastWatermark {
        private final WatermarkGenerator<T> generator = strategy.createWatermarkGenerator(new NoMetrics());
        private final Mark mark;
        private final WatermarkOutput output;

        Partition(Mark mark) {
            this.mark = mark;
            String id = Integer.toString(partitions.size());
            output = MultiplexedOutput.of(combiner, id);
            output.emitWatermark(new Watermark(mark.watermark));
        }

        @Override
        public void emitWatermark(Watermark own) {
            mark.watermark = Math.max(mark.watermark, own.getTimestamp());
            output.emitWatermark(own);
        }
    }
}
