package tidemark.course.logs.check;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import tidemark.course.logs.model.WindowKey;
import tidemark.course.logs.model.WindowRow;

/**
 * The rows that a participant's job wrote.
 *
 * @param hasP95 whether the output has that column at all
 * @param interpolated the rows whose p95 has a fraction, which no latency has
 * @param wrongRates the rows whose error rate is not their errors over their requests
 * @param folders how many hold its files: Flink's sink makes one for each hour
 * @param unchecked the columns whose names mean nothing to the check
 * @param takenAs the columns that a file with no header was taken to have
 */
public record Submission(
        List<WindowRow> rows,
        boolean hasP95,
        List<WindowKey> interpolated,
        List<WindowKey> wrongRates,
        long folders,
        Set<String> unchecked,
        @Nullable List<String> takenAs) {
    static final long ZONE_STEP = Duration.ofMinutes(15).toMillis();
    private static final int ZONE_STEPS = 14 * 4;

    /**
     * How far the job's time zone moved its windows: a job that reads 08:00 as New York time stores 13:00 UTC. It is
     * the shift under which the rows look most like these.
     */
    long zoneShift(List<WindowRow> expected) {
        Map<WindowKey, Long> requests =
                expected.stream().collect(Collectors.toMap(WindowRow::key, WindowRow::requests));
        List<WindowRow> some = rows.subList(0, Math.min(rows.size(), 1_000));
        ToLongFunction<Long> likeness = shift -> {
            long points = 0;
            for (WindowRow row : some) {
                Long count = requests.get(shifted(row.key(), shift));
                points += count == null ? 0 : count == row.requests() ? 3 : 1;
            }
            return points;
        };
        return LongStream.rangeClosed(-ZONE_STEPS, ZONE_STEPS)
                .mapToObj(steps -> Map.entry(steps * ZONE_STEP, likeness.applyAsLong(steps * ZONE_STEP)))
                .max(Map.Entry.<Long, Long>comparingByValue().thenComparing(shift -> -Math.abs(shift.getKey())))
                .orElseThrow()
                .getKey();
    }

    /** The offsets from UTC, in milliseconds, that places on earth had when the rows begin. */
    Set<Long> zones() {
        Instant then =
                Instant.ofEpochMilli(rows.isEmpty() ? 0 : rows.get(0).key().start());
        return ZoneId.getAvailableZoneIds().stream()
                .map(zone -> 1000L * ZoneId.of(zone).getRules().getOffset(then).getTotalSeconds())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    Submission without(long shift) {
        return new Submission(
                rows.stream()
                        .map(row -> new WindowRow(shifted(row.key(), shift), row.requests(), row.errors(), row.p95()))
                        .toList(),
                hasP95,
                interpolated.stream().map(key -> shifted(key, shift)).toList(),
                wrongRates.stream().map(key -> shifted(key, shift)).toList(),
                folders,
                unchecked,
                takenAs);
    }

    private static WindowKey shifted(WindowKey key, long shift) {
        return new WindowKey(key.start() - shift, key.end() - shift, key.endpoint());
    }
}
