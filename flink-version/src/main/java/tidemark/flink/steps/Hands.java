package tidemark.flink.steps;

import java.io.IOException;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Where the batch clock stands, in one task. Let W(n) be an input's greatest event time before step n, minus its delay; with
 * several inputs, the least of theirs. After the records of step n, the watermark becomes W(n).
 *
 * <p>So step n refuses what W(n−1) has closed and then closes windows on W(n), as Spark does. Public fields make it a POJO,
 * which Flink stores without Kryo.
 */
public final class Hands {
    /** For each input, the greatest event time that this task knows of, minus its delay. */
    public long[] reached = {};

    /** The same when the step began. */
    public long[] before = {};

    public long watermark;

    /** Where the tasks that share a step put together what they have seen. */
    interface Pool {
        /** Adds a task's figures for a step, and gives the greatest of all that were added for it. */
        long[] greatest(int step, long[] own) throws IOException;
    }

    static Hands of(int inputs) {
        Hands hands = new Hands();
        hands.reached = new long[inputs];
        hands.before = new long[inputs];
        return hands;
    }

    void see(int input, long time, long delay) {
        reached[input] = Math.max(reached[input], time - delay);
    }

    /** Every task passed the last barrier before this step began, so all get the same. An input that is not read holds nothing back. */
    void endStep(int step, Set<Integer> inputsRead, Pool pool) throws IOException {
        long[] ofAllTasks = pool.greatest(step - 1, before);
        watermark =
                inputsRead.stream().mapToLong(input -> ofAllTasks[input]).min().orElse(0);
        before = pool.greatest(step, reached.clone());
    }

    /** After a restore, each task takes on what all had seen. */
    void absorb(Hands other) {
        reached = greatest(reached, other.reached);
        before = greatest(before, other.before);
        watermark = Math.max(watermark, other.watermark);
    }

    static long[] greatest(long[] one, long[] other) {
        return IntStream.range(0, one.length)
                .mapToLong(input -> Math.max(one[input], other[input]))
                .toArray();
    }
}
