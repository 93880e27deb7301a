package tidemark.explain.time;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.ToLongBiFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.history.Results;
import tidemark.history.SideNotes;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.notation.Times;
import tidemark.recording.InputRecord;
import tidemark.records.RecordLine;

/**
 * The records' event times as each side reads them. A program tells nobody which field it takes. But its watermark plus its
 * delay is some record's time to the millisecond, and that shows the field.
 */
public final class EventTimes {
    private static final long QUARTER = Duration.ofMinutes(15).toMillis();
    private static final long WIDEST_ZONE = Duration.ofHours(14).toMillis();
    private static final long EARLIEST_LIKELY = Times.parseIso("2001-01-01T00:00:00Z");
    private static final long LATEST_LIKELY = Times.parseIso("2200-01-01T00:00:00Z");

    private final Job job;
    private final List<InputRecord> records;
    private final Map<Side, Results> results;
    private final Map<Long, Map<TimeField, Long>> candidates = new HashMap<>();
    private final Map<List<Object>, Optional<TimeField>> fields = new HashMap<>();

    public EventTimes(Job job, List<InputRecord> records, Map<Side, Results> results) {
        this.job = job;
        this.records = records;
        this.results = results;
    }

    Job job() {
        return job;
    }

    public List<InputRecord> records() {
        return records;
    }

    Results results(Side side) {
        return requireNonNull(results.get(side));
    }

    /** That which {@code job.yaml} names, or else that of a side, or else the first that looks like one. */
    public @Nullable Long of(InputRecord record) {
        long typed = job.stepFormat().time(record.line());
        if (typed != RecordLine.NO_TIME) {
            return typed;
        }
        return results.keySet().stream()
                .flatMap(side -> field(side, record.input(job)).stream())
                .flatMap(field -> Stream.ofNullable(read(field, record)))
                .findFirst()
                .orElseGet(() -> likely(job, record));
    }

    /** The same, with no side to ask. */
    public static @Nullable Long likely(Job job, InputRecord record) {
        long typed = job.stepFormat().time(record.line());
        return typed != RecordLine.NO_TIME
                ? Long.valueOf(typed)
                : TimeField.in(record, job).values().stream()
                        .filter(time -> time > EARLIEST_LIKELY && time < LATEST_LIKELY)
                        .findFirst()
                        .orElse(null);
    }

    public @Nullable Long on(Side side, InputRecord record) {
        TimeField field = field(side, record.input(job)).orElse(null);
        return field == null ? of(record) : read(field, record);
    }

    /** Empty if the side has no watermark on this input. */
    public Optional<Long> delay(Side side, String input) {
        return results(side).notes().watermarks().stream()
                .filter(each -> job.streams().size() == 1
                        || List.of(each.input().split(", ", -1)).contains(input))
                .map(SideNotes.Watermark::delayMillis)
                .findFirst();
    }

    /** Empty unless the side's watermarks show it. A query has the time that it is given. */
    Optional<TimeField> field(Side side, String input) {
        return job.source(side).parsesRecords()
                ? fields.computeIfAbsent(
                        List.of(side, input), first -> delay(side, input).flatMap(delay -> find(side, input, delay)))
                : Optional.empty();
    }

    private Optional<TimeField> find(Side side, String input, long delay) {
        Map<TimeField, NavigableSet<Long>> values = new LinkedHashMap<>();
        records.stream()
                .filter(record -> record.input(job).equals(input))
                .forEach(record -> candidates(record)
                        .forEach((field, time) -> values.computeIfAbsent(field, first -> new TreeSet<>())
                                .add(time)));
        List<Long> shown = shown(side, delay);
        // Flink SQL's own watermark is reported 1 ms later.
        ToLongBiFunction<TimeField, List<Long>> among = (field, all) -> all.stream()
                .map(time -> time - field.offset())
                .filter(time -> !requireNonNull(values.get(field.ahead(0)))
                        .subSet(time - 1, time + 1)
                        .isEmpty())
                .count();
        ToLongFunction<TimeField> hits = field -> among.applyAsLong(field, shown);
        List<Long> ofAll = results.keySet().stream()
                .flatMap(any -> delay(any, input).stream().flatMap(its -> shown(any, its).stream()))
                .toList();
        Stream<TimeField> shifted = values.entrySet().stream()
                .filter(each -> !shown.isEmpty())
                .map(each -> each.getKey()
                        .ahead(Math.round((double) (shown.get(shown.size() - 1)
                                                - each.getValue().last())
                                        / QUARTER)
                                * QUARTER))
                .filter(field -> Math.abs(field.offset()) <= WIDEST_ZONE
                        && job.streams().size() == 1
                        && hits.applyAsLong(field) == shown.size());
        return Stream.concat(values.keySet().stream(), shifted)
                .filter(field -> hits.applyAsLong(field) > 0)
                .min(Comparator.<TimeField>comparingLong(field -> -hits.applyAsLong(field))
                        // Of fields that fit equally, it is not taken to have another than the job or the other sides.
                        .thenComparing(field ->
                                !field.name().equalsIgnoreCase(job.input(input).time()))
                        .thenComparingLong(field -> -among.applyAsLong(field, ofAll)));
    }

    /** The event times that a side's watermarks come from. */
    private List<Long> shown(Side side, long delay) {
        return results(side).history().steps().stream()
                .flatMap(step -> Stream.ofNullable(step.watermark()))
                .filter(watermark -> watermark > Times.FIRST)
                .map(watermark -> watermark + delay)
                .distinct()
                .toList();
    }

    private @Nullable Long read(TimeField field, InputRecord record) {
        Long time = candidates(record).get(field.ahead(0));
        return time == null ? null : Long.valueOf(time + field.offset());
    }

    private Map<TimeField, Long> candidates(InputRecord record) {
        return candidates.computeIfAbsent(record.position(), first -> TimeField.in(record, job));
    }
}
