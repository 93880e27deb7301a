package tidemark.explain.time;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.explain.cause.Sentence;
import tidemark.history.StepRow;
import tidemark.job.Idleness;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.notation.Times;
import tidemark.recording.InputRecord;
import tidemark.recording.PartitionWatermarks;
import tidemark.runfolder.Partitions;
import tidemark.verdict.Timing;

/**
 * One side's watermark through a run. At the ends of the steps it is what the side reported. Between them, on Flink's own
 * clock, it follows from the records.
 */
public final class SideWatermark {
    /** The watermark that an input, or one of its partitions, would have by itself at the end of each step. */
    public record Own(
            String input, String partition, long delay, List<@Nullable Long> watermarks, List<Boolean> idle) {}

    private final Side side;
    private final EventTimes times;
    private final Job job;
    private final List<StepRow> steps;
    private final Map<String, PartitionWatermarks<InputRecord>> inputs = new LinkedHashMap<>();
    private final Map<Long, Long> metByRecord = new HashMap<>();
    private final NavigableMap<Long, InputRecord> movers = new TreeMap<>();
    private final Map<List<String>, Own> own = new LinkedHashMap<>();

    public SideWatermark(Side side, EventTimes times, Partitions partitions) {
        this.side = side;
        this.times = times;
        job = times.job();
        steps = times.results(side).history().steps();
        job.streams().stream()
                .filter(input -> times.delay(side, input).isPresent())
                .forEach(input -> inputs.put(
                        input,
                        isNative()
                                ? new PartitionWatermarks<>(partitions.of(input), job.idleness(input))
                                : new PartitionWatermarks<>(List.of(), Idleness.NEVER)));
        Map<Integer, List<InputRecord>> byStep = times.records().stream()
                .collect(Collectors.groupingBy(record -> record.step().number()));
        for (int step = 0; step < steps.size() && !inputs.isEmpty(); step++) {
            // Within a step, Flink takes the inputs in turn.
            byStep.getOrDefault(step, List.of()).stream()
                    .sorted(Comparator.comparingInt(record -> job.streams().indexOf(record.input(job))))
                    .forEachOrdered(this::see);
            endStep(step);
        }
    }

    private void see(InputRecord record) {
        int step = record.step().number();
        if (isNative()) {
            long least = inputs.entrySet().stream()
                    .mapToLong(input ->
                            Math.max(Times.FIRST, input.getValue().followed().time()) - delay(input.getKey()))
                    .min()
                    .orElseThrow();
            metByRecord.put(record.position(), Math.max(reported(step - 1), Math.min(least, reported(step))));
        }
        Long time = times.on(side, record);
        PartitionWatermarks<InputRecord> input = inputs.get(record.input(job));
        if (time != null && input != null) {
            input.see(step, isNative() ? record.origin().partition() : "", time, record);
            movers.putIfAbsent(time - delay(record.input(job)), record);
        }
    }

    private void endStep(int step) {
        inputs.forEach((input, partitions) -> {
            partitions.endStep(step);
            for (PartitionWatermarks.Standing<InputRecord> standing : partitions.standings()) {
                Own each = own.computeIfAbsent(
                        List.of(input, standing.partition()),
                        first -> new Own(
                                input,
                                standing.partition(),
                                delay(input),
                                new ArrayList<>(Collections.nCopies(step, null)),
                                new ArrayList<>(Collections.nCopies(step, false))));
                each.watermarks().add(standing.latest() == null ? null : standing.time() - each.delay());
                each.idle().add(standing.idle());
            }
        });
    }

    public Side side() {
        return side;
    }

    public boolean exists() {
        return !times.results(side).notes().watermarks().isEmpty();
    }

    boolean isNative() {
        return Timing.of(side, job.clock()) == Timing.EVENT;
    }

    long delay(String input) {
        return times.delay(side, input).orElse(0L);
    }

    /** Before the first step, and with no watermark, it is the first of all times. */
    public long reported(int step) {
        return step < 0
                ? Times.FIRST
                : Objects.requireNonNullElse(
                        steps.get(Math.min(step, steps.size() - 1)).watermark(), Times.FIRST);
    }

    /** Where the records up to the end of a step have put it. The batch clock shows that one step later. */
    long reached(int step) {
        return reported(isNative() ? step : step + 1);
    }

    /** That against which the record was tested. */
    public long met(InputRecord record) {
        return metByRecord.getOrDefault(
                record.position(), reported(record.step().number() - 1));
    }

    /** A join and a deduplication also drop a record that lies on the watermark. */
    public boolean isBehind(InputRecord record) {
        Long time = times.on(side, record);
        return time != null && met(record) > Times.FIRST && time <= met(record);
    }

    /** The first record whose time gives this watermark. Flink SQL's own is reported 1 ms later. */
    public Optional<InputRecord> mover(long watermark) {
        return Optional.ofNullable(movers.floorEntry(watermark))
                .filter(found -> found.getKey() >= watermark - 1)
                .map(Map.Entry::getValue);
    }

    /** Each input that it has a watermark on, as the last step left it. */
    Map<String, PartitionWatermarks<InputRecord>> inputs() {
        return inputs;
    }

    public List<Own> own() {
        return List.copyOf(own.values());
    }

    /** A record with its time, as {@code orders.jsonl:3 (08:01:20)}. */
    public Sentence name(InputRecord record) {
        Long time = times.on(side, record);
        return time == null
                ? Sentence.of("cause.plain", record.origin())
                : Sentence.of("cause.dated", record.origin(), Instant.ofEpochMilli(time));
    }

    /** A watermark, with the record that set it if that is known. */
    public Sentence describe(long watermark) {
        Instant time = Instant.ofEpochMilli(watermark);
        return watermark == Times.FIRST
                ? Sentence.of("cause.unmoved")
                : mover(watermark)
                        .map(record -> Sentence.of("cause.setBy", time, name(record)))
                        .orElse(Sentence.of("cause.plain", time));
    }
}
