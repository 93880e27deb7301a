package tidemark.flink.steps;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.eventtime.TimestampAssignerSupplier;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.util.clock.RelativeClock;
import org.apache.flink.util.clock.SystemClock;
import org.jspecify.annotations.Nullable;
import tidemark.history.SideNotes;
import tidemark.side.Deployment;
import tidemark.side.Journal;

/** What both clocks do: give each record the job's own timestamp, and count those that come behind the watermark. */
abstract class ClockOperator<I, T> extends SourceOperator<I, T>
        implements TimestampAssignerSupplier.Context, WatermarkGeneratorSupplier.Context {
    final ClockSettings settings;
    final EventTime<T> eventTime;

    private transient @Nullable TimestampAssigner<T> assigner;
    private boolean delayIsNoted;
    private long behind;

    ClockOperator(ClockSettings settings, RecordReader<I, T> reader, EventTime<T> eventTime) {
        super(reader);
        this.settings = settings;
        this.eventTime = eventTime;
    }

    /** The first time that is not behind the watermark now. */
    abstract long bound();

    /** Shows a record to the job's generator, and passes it on. */
    abstract void see(T record, long time);

    @Override
    public void open() throws Exception {
        super.open();
        assigner = eventTime.strategy().createTimestampAssigner(this);
    }

    @Override
    final void emit(T record, long timestamp) {
        long time = requireNonNull(assigner).extractTimestamp(record, timestamp);
        if (time != TimestampAssigner.NO_TIMESTAMP) {
            if (!delayIsNoted) {
                noteDelay(record, time);
            }
            behind += time < bound() ? 1 : 0;
        }
        see(record, time);
    }

    /** However the job has written it, a new generator tells its delay when it is shown one record. */
    private void noteDelay(T record, long time) {
        delayIsNoted = true;
        LastWatermark first = new LastWatermark();
        WatermarkGenerator<T> generator = eventTime.strategy().createWatermarkGenerator(this);
        generator.onEvent(record, time, first);
        generator.onPeriodicEmit(first);
        if (first.time != Long.MIN_VALUE && leadsToOutput()) {
            settings.notes()
                    .add(new SideNotes.Watermark(
                            settings.input(), eventTime.name(), time - eventTime.bound(first.time)));
        }
    }

    /** With several inputs, a step's count is that of all its turns. */
    void report(int step, long watermark) throws IOException {
        if (leadsToOutput()) {
            int part = settings.number() * Deployment.MOST_PARALLELISM
                    + getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
            settings.progress().journal().note(step, Journal.Figure.WATERMARK, part, watermark);
            settings.progress().journal().note(step, Journal.Figure.BEHIND_WATERMARK, part, behind);
        }
        behind = 0;
    }

    private boolean leadsToOutput() {
        return settings.zones().containsKey(settings.number());
    }

    @Override
    public RelativeClock getInputActivityClock() {
        return SystemClock.getInstance();
    }

    /** Keeps what a generator emits. Its own idle timeout goes by the wall clock, so it is not heard on that. */
    static class LastWatermark implements WatermarkOutput {
        long time = Long.MIN_VALUE;

        @Override
        public void emitWatermark(Watermark watermark) {
            time = Math.max(time, watermark.getTimestamp());
        }

        @Override
        public void markIdle() {}

        @Override
        public void markActive() {}
    }
}
