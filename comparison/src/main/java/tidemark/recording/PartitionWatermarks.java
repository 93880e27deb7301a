package tidemark.recording;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.job.Idleness;
import tidemark.runfolder.Partitions;

/**
 * How far each partition of a stream has come, and which of them Flink's watermark follows: the slowest that is not idle or,
 * when all are, the fastest. A partition with no record is the slowest of all.
 *
 * @param <T> what is kept of a partition's latest record
 */
public final class PartitionWatermarks<T> {
    /** A partition's time is that of its latest record or, with none, the least of all times. */
    public record Standing<T>(
            String partition, long time, @Nullable T latest, int lastStep, boolean idle) {}

    private final Deque<Partitions.Partition> toCome;
    private final Idleness idleness;
    private final List<Standing<T>> standings = new ArrayList<>();
    private final Map<String, Integer> places = new HashMap<>();

    public PartitionWatermarks(List<Partitions.Partition> partitions, Idleness idleness) {
        toCome = new ArrayDeque<>(partitions);
        this.idleness = idleness;
        add(toCome.isEmpty() ? "" : toCome.remove().name(), 0);
    }

    /** Tells whether the watermark may have moved. */
    public boolean see(int step, String partition, long time, T record) {
        admit(step);
        int place = places.getOrDefault(partition, 0);
        Standing<T> before = standings.get(place);
        boolean later = time > before.time;
        if (later || before.lastStep < step) {
            standings.set(
                    place,
                    new Standing<>(
                            before.partition,
                            Math.max(time, before.time),
                            later ? record : before.latest,
                            step,
                            false));
        }
        return later || before.idle;
    }

    public void endStep(int step) {
        admit(step);
        standings.replaceAll(each -> new Standing<>(
                each.partition, each.time, each.latest, each.lastStep, idleness.isReached(step - each.lastStep)));
    }

    public Standing<T> followed() {
        Standing<T> slowest = null;
        for (Standing<T> each : standings) {
            slowest = !each.idle && (slowest == null || each.time < slowest.time) ? each : slowest;
        }
        return slowest != null ? slowest : fastest();
    }

    public Standing<T> fastest() {
        return Collections.max(standings, Comparator.comparingLong(Standing::time));
    }

    public Standing<T> of(String partition) {
        return standings.get(places.getOrDefault(partition, 0));
    }

    public List<Standing<T>> standings() {
        return Collections.unmodifiableList(standings);
    }

    private void admit(int step) {
        while (!toCome.isEmpty() && toCome.element().firstStep() <= step) {
            add(toCome.element().name(), toCome.remove().firstStep());
        }
    }

    private void add(String name, int firstStep) {
        places.put(name, standings.size());
        standings.add(new Standing<>(name, Long.MIN_VALUE, null, firstStep - 1, false));
    }
}
