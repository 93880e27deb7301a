package tidemark.flink.logs;

import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.functions.AggregateFunction;
import org.jspecify.annotations.Nullable;

/**
 * The value of rank ⌈0.95 n⌉, from a count of each value. The accumulator is opaque to the planner, which would
 * otherwise convert it to and from a row for each record.
 */
@FunctionHint(accumulator = @DataTypeHint(value = "RAW", bridgedTo = Percentile95.Counts.class))
public final class Percentile95 extends AggregateFunction<Integer, Percentile95.Counts> {
    public static final class Counts {
        final TreeMap<Integer, long[]> byValue = new TreeMap<>();
        long total;

        void add(Integer value, long count) {
            byValue.computeIfAbsent(value, unseen -> new long[1])[0] += count;
            total += count;
        }
    }

    @Override
    public Counts createAccumulator() {
        return new Counts();
    }

    public void accumulate(Counts counts, @Nullable Integer value) {
        if (value != null) {
            counts.add(value, 1);
        }
    }

    /** Called when sessions meet, and when a sliding window is put together from its slides. */
    public void merge(Counts counts, Iterable<Counts> others) {
        for (Counts other : others) {
            other.byValue.forEach((value, count) -> counts.add(value, count[0]));
        }
    }

    @Override
    public @Nullable Integer getValue(Counts counts) {
        long rank = (95 * counts.total + 99) / 100;
        long below = counts.total;
        for (Map.Entry<Integer, long[]> value : counts.byValue.descendingMap().entrySet()) {
            below -= value.getValue()[0];
            if (below < rank) {
                return value.getKey();
            }
        }
        return null;
    }
}
