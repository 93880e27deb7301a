package tidemark.explain.time;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.explain.cause.Cause;
import tidemark.explain.cause.Sentence;
import tidemark.history.Change;
import tidemark.job.Idleness;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.notation.Times;
import tidemark.recording.InputRecord;
import tidemark.rows.Rows;
import tidemark.storedrun.Outcome;
import tidemark.verdict.Timing;

/** What holds a side's watermark back, where its rows come only in the drain. The histories tell, so it takes no trial. */
public record HeldBack(Outcome outcome, EventTimes times) {
    private static final String DRAIN_ONLY = "cause.drain";

    /** Whether a cause says only that a side has written nothing so far. */
    public static boolean isDrainOnly(Cause cause) {
        return cause.fact().key().equals(DRAIN_ONLY);
    }

    /** Sides for which the same is true share a cause. */
    public List<Cause> causes() {
        Map<Cause, List<Side>> sides = new LinkedHashMap<>();
        for (Side side : outcome.sides()) {
            List<Change> changes = outcome.history(side).changes();
            boolean wroteNothing = !changes.isEmpty() && changes.get(0).step() == Change.DRAIN;
            boolean mayWait = Timing.of(side, outcome.job().clock()) == Timing.EVENT
                    && !outcome.recording().partitions().split().isEmpty()
                    && !changes.isEmpty()
                    && changes.get(changes.size() - 1).step() == Change.DRAIN;
            if (wroteNothing || mayWait) {
                SideWatermark watermark =
                        new SideWatermark(side, times, outcome.recording().partitions());
                partition(watermark, wroteNothing)
                        .or(() -> wroteNothing ? Optional.of(drainOnly(watermark)) : Optional.empty())
                        .ifPresent(cause -> sides.computeIfAbsent(cause, first -> new ArrayList<>())
                                .add(side));
            }
        }
        return sides.entrySet().stream()
                .map(each -> on(each.getKey(), each.getValue()))
                .toList();
    }

    private static Cause on(Cause cause, List<Side> sides) {
        Sentence fact = new Sentence(
                cause.fact().key(),
                Lists.join(
                        cause.fact().values(),
                        List.of(sides.stream().map(Side::title).toList())));
        return new Cause(
                cause.kind(),
                cause.name(),
                sides.size() == 1 ? sides.get(0) : null,
                null,
                cause.records(),
                fact,
                cause.place(),
                cause.details(),
                cause.help());
    }

    /** With no model, that a row waits for a partition shows only by its being in Flink's drain and not in Spark's. */
    private Optional<Cause> partition(SideWatermark watermark, boolean wroteNothing) {
        boolean behindSpark = outcome.verdict().lags().stream()
                .anyMatch(lag -> lag.later().engine() == Side.Engine.FLINK
                        && lag.sooner().engine() == Side.Engine.SPARK
                        && !lag.stillOpen().isEmpty());
        Job job = outcome.job();
        return watermark.inputs().entrySet().stream()
                .filter(input -> behindSpark
                        || wroteNothing
                        || input.getValue().followed().latest() == null)
                .flatMap(input -> SlowPartition.of(
                        input.getValue(),
                        job.streams().size() > 1 ? input.getKey() : "",
                        wroteNothing,
                        Instant::ofEpochMilli)
                        .map(fact -> new Cause(
                                Cause.Kind.WATERMARK,
                                input.getValue().followed().partition(),
                                null,
                                null,
                                Stream.ofNullable(input.getValue().followed().latest())
                                        .toList(),
                                fact,
                                null,
                                List.of(),
                                job.idleness(input.getKey()).equals(Idleness.NEVER)
                                        ? List.of(Sentence.of("partition.remedy"))
                                        : List.of()))
                        .stream())
                .findFirst();
    }

    private Cause drainOnly(SideWatermark watermark) {
        Job job = outcome.job();
        List<String> silent = job.streams().stream()
                .filter(input -> times.records().stream()
                        .noneMatch(record -> record.input(job).equals(input)))
                .toList();
        if (!silent.isEmpty()) {
            return drainOnly(
                    silent.get(0), List.of(), List.of(Sentence.of("cause.drain.silent", silent)), "help.drain.input");
        }
        if (!watermark.exists()) {
            return drainOnly(null, List.of(), List.of(Sentence.of("cause.drain.none")), "help.drain.none");
        }
        long last = watermark.reported(Integer.MAX_VALUE);
        long rounded = watermark
                .mover(last)
                .map(record -> requireNonNull(times.on(watermark.side(), record)) - watermark.delay(record.input(job)))
                .orElse(last);
        Optional<InputRecord> mover = watermark.mover(last);
        List<Sentence> details =
                new ArrayList<>(List.of(Sentence.of("cause.drain.stands", watermark.describe(rounded))));
        RowSpans spans = RowSpans.of(outcome.results().values());
        Rows drained = outcome.history(watermark.side()).drained();
        new Rows(drained.schema(), drained.list().stream().limit(1_000).toList())
                .named().stream()
                        .flatMap(row -> spans.of(row).stream())
                        .filter(RowSpans.Bounds::hasEnd)
                        .map(RowSpans.Bounds::end)
                        .min(Long::compare)
                        .filter(end -> end > last)
                        .ifPresent(end -> details.add(Sentence.of("cause.drain.needs", Instant.ofEpochMilli(end))));
        String help = "help.drain.longer";
        Optional<InputRecord> latest = watermark.inputs().entrySet().stream()
                .filter(input -> input.getValue().fastest().time() > rounded + watermark.delay(input.getKey()))
                .flatMap(input -> Stream.ofNullable(input.getValue().fastest().latest()))
                .findFirst();
        if (latest.isPresent()
                && mover.isPresent()
                && !latest.get().input(job).equals(mover.get().input(job))) {
            details.add(Sentence.of(
                    "cause.drain.slowInput",
                    mover.get().input(job),
                    latest.get().input(job),
                    watermark.name(latest.get())));
            help = "help.drain.input";
        } else if (latest.isPresent() && job.streams().size() == 1) {
            details.add(Sentence.of("cause.drain.filtered", watermark.name(latest.get())));
            help = "help.drain.filtered";
        } else if (last > Times.FIRST && last < Duration.ofDays(365).toMillis()) {
            help = "help.drain.unit";
        }
        return drainOnly(
                mover.map(record -> record.input(job)).orElse(null),
                mover.stream().toList(),
                details,
                help);
    }

    private static Cause drainOnly(
            @Nullable String input, List<InputRecord> records, List<Sentence> details, String help) {
        return new Cause(
                Cause.Kind.WATERMARK,
                input,
                null,
                null,
                records,
                Sentence.of(DRAIN_ONLY),
                records.isEmpty() ? null : records.get(0).origin().toString(),
                details,
                List.of(Sentence.of(help)));
    }
}
