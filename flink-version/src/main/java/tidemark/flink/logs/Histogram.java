package tidemark.flink.logs;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** How often each latency was seen, in rising order. It is exact, and grows with distinct values, not with records. */
public final class Histogram {
    public int[] values = new int[8];
    public long[] counts = new long[8];
    public int distinct;
    public long total;

    void add(int value, long count) {
        int at = Arrays.binarySearch(values, 0, distinct, value);
        if (at < 0) {
            at = -at - 1;
            insert(at, value);
        }
        counts[at] += count;
        total += count;
    }

    void addAll(Histogram other) {
        for (int at = 0; at < other.distinct; at++) {
            add(other.values[at], other.counts[at]);
        }
    }

    /** The value of rank ⌈0.95 n⌉, which has ⌊0.05 n⌋ values above it. */
    @Nullable
    Integer p95() {
        long above = total / 20;
        for (int at = distinct - 1; at >= 0; at--) {
            above -= counts[at];
            if (above < 0) {
                return values[at];
            }
        }
        return null;
    }

    private void insert(int at, int value) {
        if (distinct == values.length) {
            values = Arrays.copyOf(values, 2 * distinct);
            counts = Arrays.copyOf(counts, 2 * distinct);
        }
        System.arraycopy(values, at, values, at + 1, distinct - at);
        System.arraycopy(counts, at, counts, at + 1, distinct - at);
        values[at] = value;
        counts[at] = 0;
        distinct++;
    }
}
