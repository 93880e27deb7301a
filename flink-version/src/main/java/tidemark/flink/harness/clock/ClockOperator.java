package tidemark.flink.harness.clock;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarksWithIdleness;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;
import tidemark.history.NotTried;
import tidemark.history.SideNotes;
import tidemark.side.Deployment;
import tidemark.side.Journal;

/** What both clocks do: give each record the job's own timestamp, and count those that come behind the watermark. */
abstract class ClockOperator<I, T> extends SourceOperator<I, T> {
    final ClockSettings settings;
    final EventTime<T> eventTime;

    private transient @Nullable TimestampAssigner<T> assigner;
    private long earlier;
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
        assigner = eventTime.strategy().createTimestampAssigner(new NoMetrics());
    }

    @Override
    public void processElement(StreamRecord<I> input) throws Exception {
        earlier = input.getTimestamp();
        super.processElement(input);
    }

    @Override
    final void emit(T record, long timestamp) {
        long time = requireNonNull(assigner).extractTimestamp(record, settings.atSource() ? timestamp : earlier);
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
        WatermarkGenerator<T> generator = eventTime.strategy().createWatermarkGenerator(new NoMetrics());
        generator.onEvent(record, time, first);
        generator.onPeriodicEmit(first);
        if (generator instanceof WatermarksWithIdleness && !eventTime.ofClause()) {
            settings.notes().add(new NotTried(NotTried.Kind.SETTING, "withIdleness"));
        }
        if (first.time != Long.MIN_VALUE && leadsToOutput()) {
            long delay = time - eventTime.bound(first.time);
            // A generator that is written by hand seldom takes off the millisecond that Flink's own does.
            delay += !eventTime.ofClause() && Math.floorMod(delay, 1_000) == 999 ? 1 : 0;
            settings.notes().add(new SideNotes.Watermark(settings.input(), eventTime.name(), delay));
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

    /** Keeps what a generator emits.  */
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
