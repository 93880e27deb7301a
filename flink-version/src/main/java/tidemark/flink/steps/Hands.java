package tidemark.flink.steps;

import tidemark.job.Clock;

/**
 * Where the two repeatable clocks stand. Let W(n) be the greatest event time before step n, minus the delay.
 *
 * <pre>
 * batch clock   after the records of step n, the watermark becomes W(n)
 * event clock   after each record, it becomes the greatest event time so far, minus the delay
 * </pre>
 *
 * <p>So on the batch clock, step n refuses what W(n−1) has closed and then closes windows on W(n), as Spark does.
 * Public fields make it a POJO, which Flink stores without Kryo.
 */
public final class Hands {
    public long greatest;
    public long greatestBeforeStep;
    public long watermark;

    void see(long time, long delay, Clock clock) {
        greatest = Math.max(greatest, time);
        if (clock == Clock.NATIVE) {
            watermark = Math.max(watermark, greatest - delay);
        }
    }

    void endStep(long delay) {
        watermark = Math.max(watermark, greatestBeforeStep - delay);
        greatestBeforeStep = greatest;
    }
}
