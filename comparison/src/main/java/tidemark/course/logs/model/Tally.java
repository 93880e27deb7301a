package tidemark.course.logs.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.history.Step;

/** The lines of one window so far. It keeps every latency and sorts them, which no side does. */
final class Tally {
    private final WindowKey key;
    private Step opened;
    private int changed;
    private List<WindowLifecycle.Stage> earlier = List.of();
    private long requests;
    private long errors;
    private int[] latencies = new int[0];
    private int measured;
    private @Nullable WindowRow row;

    Tally(WindowKey key, Step opened) {
        this.key = key;
        this.opened = opened;
        changed = opened.number();
    }

    WindowKey key() {
        return key;
    }

    /** Call it before a step changes the window. */
    void enter(Step step) {
        if (step.number() > changed) {
            earlier = earlier.isEmpty() ? new ArrayList<>(2) : earlier;
            earlier.add(new WindowLifecycle.Stage(key, requests, errors, changed, step.number()));
            changed = step.number();
        }
    }

    void add(long moreRequests, long moreErrors, @Nullable Integer latency) {
        requests += moreRequests;
        errors += moreErrors;
        if (latency != null) {
            reserve(1);
            latencies[measured++] = latency;
        }
        row = null;
    }

    /** Takes over a session that merges into this one. The larger list of latencies is kept, not copied. */
    void absorb(Tally other) {
        if (earlier.isEmpty()) {
            earlier = other.earlier;
        } else {
            earlier.addAll(other.earlier);
        }
        requests += other.requests;
        errors += other.errors;
        opened = other.opened.number() < opened.number() ? other.opened : opened;
        int[] fewer = other.latencies;
        int count = other.measured;
        if (count > measured) {
            fewer = latencies;
            count = measured;
            latencies = other.latencies;
            measured = other.measured;
        }
        reserve(count);
        System.arraycopy(fewer, 0, latencies, measured, count);
        measured += count;
    }

    WindowRow row() {
        if (row == null) {
            Arrays.sort(latencies, 0, measured);
            int rank = (int) ((95L * measured + 99) / 100);
            row = new WindowRow(key, requests, errors, measured == 0 ? null : latencies[rank - 1]);
        }
        return row;
    }

    WindowLifecycle lifecycle(WindowLifecycle.@Nullable Closing closing) {
        return new WindowLifecycle(row(), opened, changed, earlier, closing);
    }

    private void reserve(int more) {
        if (measured + more > latencies.length) {
            latencies = Arrays.copyOf(latencies, 2 * (measured + more));
        }
    }
}
