package tidemark.flink.steps;

import java.io.Serializable;
import java.util.Set;
import java.util.function.ToIntFunction;

/**
 * What a clock needs to know. It sees the records of all inputs, and passes on those of its own with their event time.
 *
 * @param inputsRead by the job. Every clock holds the same set, which is filled once the job is defined and before it is sent
 * @param closesWindows false if the watermark is only reported, so that nothing is late
 */
record Dial<T>(
        InputOf<T> input,
        StepClock.EventTime<T> time,
        int own,
        Set<Integer> inputsRead,
        boolean closesWindows,
        Progress progress)
        implements Serializable {
    interface InputOf<T> extends ToIntFunction<T>, Serializable {}
}
