package tidemark.explain.time;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tidemark.explain.cause.Cause;
import tidemark.explain.cause.Findings;
import tidemark.explain.cause.Sentence;
import tidemark.explain.trial.Dispute;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.notation.Times;
import tidemark.recording.InputRecord;
import tidemark.verdict.Difference;

/** Why two sides' watermarks part: their delays, their event times, the records that move them, or the partitions that they follow. */
public record WatermarkCauses(Job job, EventTimes times, SideWatermark one, SideWatermark other) {
    private static final String DECLARES =
            "(?i)withWatermark|\\bWATERMARK\\s+FOR\\b|forBoundedOutOfOrderness|forMonotonous|\\.watermark\\(";

    /** The sides report their delays themselves. */
    public List<Cause> delays() {
        List<Cause> causes = new ArrayList<>();
        for (String input : job.streams()) {
            Optional<Long> first = times.delay(one.side(), input);
            Optional<Long> second = times.delay(other.side(), input);
            if (first.isPresent() && second.isPresent() && !first.equals(second)) {
                causes.add(new Cause(
                        Cause.Kind.WATERMARK,
                        input,
                        other.side(),
                        null,
                        List.of(),
                        Sentence.of(
                                "cause.delay",
                                input,
                                Duration.ofMillis(first.get()),
                                one.side().title(),
                                Duration.ofMillis(second.get()),
                                other.side().title()),
                        place(other.side()),
                        List.of(),
                        List.of(Sentence.of("help.delay"))));
            }
        }
        return causes;
    }

    /** Each side's watermarks show from which field it has its time, and in which unit. */
    public Optional<Cause> eventTime() {
        for (InputRecord record : times.records()) {
            Long first = times.on(one.side(), record);
            Long second = times.on(other.side(), record);
            if (first != null && second != null && !first.equals(second)) {
                Side odd = second.equals(times.of(record)) ? one.side() : other.side();
                return Optional.of(new Cause(
                        Cause.Kind.WATERMARK,
                        record.input(job),
                        odd,
                        null,
                        List.of(record),
                        Sentence.of(
                                "cause.time", one.side().title(), other.side().title()),
                        place(odd),
                        List.of(reading(one.side(), record, first), reading(other.side(), record, second)),
                        List.of(Sentence.of("help.time"))));
            }
        }
        return Optional.empty();
    }

    private Sentence reading(Side side, InputRecord record, long time) {
        String input = record.input(job);
        Object field = times.field(side, input)
                .<Object>map(TimeField::sentence)
                .orElse(Objects.requireNonNullElse(job.input(input).time(), input));
        return Sentence.of("cause.time.reads", side.title(), field, record.origin(), Instant.ofEpochMilli(time));
    }

    /** Records that moved one side's watermark and never reached the other's. Gives what is left of the dispute. */
    public Dispute movers(Dispute dispute, Findings findings) throws IOException {
        if (!delays().isEmpty()
                || !one.exists()
                || !other.exists()
                || followsPartitions(one)
                || followsPartitions(other)) {
            return dispute;
        }
        for (SideWatermark ahead : List.of(one, other)) {
            SideWatermark behind = ahead.equals(one) ? other : one;
            List<InputRecord> movers = dispute.records().stream()
                    .filter(record -> {
                        Long time = times.on(ahead.side(), record);
                        long own = time == null ? Times.FIRST : time - ahead.delay(record.input(job));
                        int step = record.step().number();
                        return own > behind.reached(step) + 1 && own <= ahead.reached(step);
                    })
                    .toList();
            if (!movers.isEmpty()) {
                Optional<Dispute> after = dispute.without(Set.copyOf(movers))
                        .filter(left -> dispute.mendedIn(left).stream().anyMatch(isOfOthers(dispute, movers)));
                after.ifPresentOrElse(
                        left -> findings.causes().add(moved(ahead, behind, movers, dispute.outcome(left))),
                        () -> findings.ruleOut("ruledOut.movers", ahead.side().title()));
                return after.orElse(dispute);
            }
        }
        findings.ruleOut("ruledOut.watermarks");
        return dispute;
    }

    /** A record's own row goes with it, and shows nothing about the watermark. */
    private Predicate<Difference> isOfOthers(Dispute dispute, List<InputRecord> movers) {
        RowSpans spans = RowSpans.of(dispute.results().values());
        return row ->
                movers.stream().noneMatch(record -> spans.takesIn(row.key(), record.values(job), times.of(record)));
    }

    /** The record that took it furthest ahead comes first. */
    private Cause moved(SideWatermark ahead, SideWatermark behind, List<InputRecord> movers, Sentence outcome) {
        List<InputRecord> ranked = movers.stream()
                .sorted(Comparator.comparingLong(record ->
                        behind.reached(record.step().number()) - requireNonNull(times.on(ahead.side(), record))))
                .toList();
        InputRecord first = ranked.get(0);
        int step = first.step().number();
        return new Cause(
                Cause.Kind.WATERMARK,
                first.input(job),
                ahead.side(),
                null,
                ranked,
                Sentence.of(
                        "cause.moved",
                        ahead.name(first),
                        ahead.side().title(),
                        Instant.ofEpochMilli(ahead.reached(step)),
                        behind.side().title()),
                place(ahead.side()),
                List.of(
                        Sentence.of("cause.moved.why", behind.side().title(), behind.describe(behind.reached(step))),
                        Sentence.of("cause.without", new Sentence.Count(movers.size(), "record"), outcome)),
                List.of(Sentence.of("help.moved", behind.side().title())));
    }

    /** For a record that was dropped on one side: the partition that then held the other's watermark back. */
    public Optional<Cause> partitions(Cause late) {
        SideWatermark keeper = one.side().equals(late.side()) ? other : one;
        SideWatermark dropper = keeper.equals(one) ? other : one;
        InputRecord record = late.records().get(0);
        int before = record.step().number() - 1;
        if (!followsPartitions(keeper)
                || dropper.isNative()
                || before < 0
                || keeper.reported(before) >= dropper.met(record)) {
            return Optional.empty();
        }
        return keeper.own().stream()
                .filter(own -> !own.partition().isEmpty() && !own.idle().get(before))
                .min(Comparator.comparingLong(
                        own -> Objects.requireNonNullElse(own.watermarks().get(before), Times.FIRST)))
                .map(slowest -> new Cause(
                        Cause.Kind.WATERMARK,
                        slowest.partition(),
                        keeper.side(),
                        null,
                        List.of(record),
                        Sentence.of(
                                "cause.partitions",
                                dropper.side().title(),
                                keeper.side().title()),
                        null,
                        List.of(Sentence.of(
                                "cause.partitions.held",
                                record.origin(),
                                slowest.partition(),
                                keeper.describe(keeper.reported(before)))),
                        List.of(Sentence.of("help.partitions"))));
    }

    private static boolean followsPartitions(SideWatermark watermark) {
        return watermark.inputs().values().stream()
                .anyMatch(input -> input.standings().size() > 1);
    }

    private @Nullable String place(Side side) {
        return job.source(side).placeAfter(0, DECLARES).orElse(null);
    }
}
