package tidemark.flink.clock;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;
import tidemark.flink.records.LogEvent;
import tidemark.job.Clock;
import tidemark.job.Mode;
import tidemark.job.Settings;
import tidemark.job.Window;

/**
 * The two repeatable clocks. Let W(n) be the greatest event time before step n, minus the delay.
 *
 * <pre>
 * batch clock   after the records of step n, the watermark becomes W(n)
 * event clock   after each record, it becomes the greatest event time so far, minus the delay
 * </pre>
 *
 * <p>So on the batch clock, step n refuses what W(n−1) has closed and then closes windows on W(n), as Spark does.
 * Flink closes a window when the watermark reaches its last millisecond, so each is emitted 1 ms short.
 */
final class WatermarkClock extends StepCounter<LogEvent> {
    private final boolean movesAtEachRecord;
    private final boolean closesWindows;
    private final long delay;
    private final @Nullable Long sessionGap;

    private long greatest;
    private long greatestBeforeStep;
    private long watermark;

    /** Not in the state: Flink's operators forget their watermark on restore, so it must be sent again. */
    private long sent;

    private transient @Nullable ListState<ClockState> state;

    public record ClockState(long greatest, long greatestBeforeStep, long watermark) {}

    WatermarkClock(Progress progress, Settings settings) {
        super(progress);
        movesAtEachRecord = settings.clock() == Clock.NATIVE;
        closesWindows = settings.mode() != Mode.COMPLETE;
        delay = settings.watermarkDelay().toMillis();
        sessionGap = settings.window() instanceof Window.Session session
                ? session.gap().toMillis()
                : null;
    }

    @Override
    void onRecord(LogEvent request, StreamRecord<LogEvent> envelope) {
        send();
        greatest = Math.max(greatest, request.time());
        if (movesAtEachRecord || !isLateBeforeMerging(request)) {
            output.collect(envelope.replace(request, request.time()));
        }
        if (movesAtEachRecord) {
            moveBehind(greatest);
        }
    }

    @Override
    Long onEndOfStep() {
        moveBehind(greatestBeforeStep);
        greatestBeforeStep = greatest;
        return watermark;
    }

    /** Spark tests a record's own session for lateness. Flink would first merge it into an open one, and keep it. */
    private boolean isLateBeforeMerging(LogEvent request) {
        return sessionGap != null && request.time() + sessionGap <= watermark;
    }

    private void moveBehind(long time) {
        watermark = Math.max(watermark, time - delay);
        send();
    }

    private void send() {
        if (closesWindows && watermark > sent) {
            output.emitWatermark(new Watermark(watermark - 1));
            sent = watermark;
        }
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        requireNonNull(state).update(List.of(new ClockState(greatest, greatestBeforeStep, watermark)));
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        state = context.getOperatorStateStore().getListState(new ListStateDescriptor<>("times", ClockState.class));
        for (ClockState times : state.get()) {
            greatest = times.greatest();
            greatestBeforeStep = times.greatestBeforeStep();
            watermark = times.watermark();
        }
    }
}
