package tidemark.explain;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tidemark.explain.cause.Cause;
import tidemark.explain.cause.Findings;
import tidemark.explain.functions.FatalCall;
import tidemark.explain.functions.FunctionCauses;
import tidemark.explain.functions.KnownDifference;
import tidemark.explain.time.EventTimes;
import tidemark.explain.time.LateRecords;
import tidemark.explain.time.SideWatermark;
import tidemark.explain.time.WatermarkCauses;
import tidemark.explain.trial.Dispute;
import tidemark.explain.trial.Trials;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.recording.InputRecord;
import tidemark.recording.Recording;
import tidemark.runfolder.Layout;
import tidemark.sides.Installation;
import tidemark.sides.JobFailure;
import tidemark.sides.Sides;
import tidemark.storedrun.Outcome;
import tidemark.verdict.Difference;

/** Tries each kind of cause in turn, on what the kinds before it have left unexplained. */
public record CauseFinder(Sides sides, Recording recording, Layout scratch) {
    /** For a run that agrees, it reads nothing and starts nothing. */
    public Findings of(Outcome outcome) throws IOException {
        Trials trials = new Trials(sides, recording, scratch);
        Disputes disputes = new Disputes(outcome, trials);
        Findings findings = Findings.empty();
        for (List<Side> pair : outcome.job().clock() == Clock.TEXTBOOK ? List.<List<Side>>of() : disputes.pairs()) {
            Findings own = Findings.empty();
            Optional<Dispute> dispute = disputes.of(pair);
            if (dispute.isEmpty()) {
                findings.ruleOut("ruledOut.tooLarge");
            } else if (!explain(dispute.get(), own)) {
                findings.ruledOut().addAll(own.ruledOut());
            }
            findings.causes().addAll(own.causes());
        }
        if (trials.ranOut() && !findings.ruledOut().isEmpty()) {
            findings.ruleOut("ruledOut.time");
        }
        return new Findings(
                findings.causes(), findings.ruledOut().stream().distinct().toList());
    }

    /** Tells whether the causes account for all the differences. */
    private boolean explain(Dispute dispute, Findings findings) throws IOException {
        EventTimes times = new EventTimes(dispute.job(), dispute.records(), dispute.results());
        Map<Side, SideWatermark> watermarks = new LinkedHashMap<>();
        dispute.sides().forEach(side -> watermarks.put(side, new SideWatermark(side, times, recording.partitions())));
        List<SideWatermark> both = List.copyOf(watermarks.values());
        WatermarkCauses parting = new WatermarkCauses(dispute.job(), times, both.get(0), both.get(1));
        findings.causes().addAll(parting.delays());
        Optional<Cause> eventTime = parting.eventTime();
        eventTime.ifPresent(findings.causes()::add);
        if (dispute.differences().isEmpty() || eventTime.isPresent()) {
            return true;
        }

        Dispute left = dispute.subject() == Difference.Subject.ROW
                ? new FunctionCauses(KnownDifference.all(Installation.current()), dispute, times, findings).find()
                : dispute;
        if (areOfBlamedColumns(left, findings)) {
            return true;
        }
        for (Side side : dispute.sides()) {
            left = left.differences().isEmpty() ? left : new SinkCause(left, side).find(findings);
        }
        if (left.differences().isEmpty()) {
            return true;
        }
        // A record that moved one watermark, and those that it made late, are two views of the same differences.
        Dispute withoutMovers = parting.movers(left, findings);
        Dispute withoutLate = new LateRecords(left, times, watermarks).find(findings);
        findings.causes().stream()
                .filter(cause -> cause.kind() == Cause.Kind.LATE)
                .findFirst()
                .flatMap(parting::partitions)
                .ifPresent(findings.causes()::add);
        return withoutMovers.differences().isEmpty()
                || withoutLate.differences().isEmpty();
    }

    /** A call with no mend leaves its differences. If they are whole rows, nothing else can be told apart from them. */
    private static boolean areOfBlamedColumns(Dispute left, Findings findings) {
        List<Cause> calls = findings.causes().stream()
                .filter(cause -> cause.kind() == Cause.Kind.FUNCTION
                        && cause.help().stream().noneMatch(line -> line.key().equals("help.tried")))
                .toList();
        Set<String> columns = calls.stream()
                .flatMap(cause -> Stream.ofNullable(cause.column()))
                .collect(Collectors.toSet());
        return calls.stream().anyMatch(cause -> cause.column() == null)
                || left.differences().stream()
                        .allMatch(each -> each.columns().isEmpty()
                                ? !Collections.disjoint(columns, each.key().keySet())
                                : columns.containsAll(each.columns()));
    }

    /** Whether the call on which a side died can be looked for. */
    public static boolean mayExplain(JobFailure failure, Job job) {
        return failure.wasRunning() && job.source(failure.side()).isSql();
    }

    public Findings of(JobFailure failure, List<Side> ran) throws IOException {
        boolean few = recording.schedule().records() <= Disputes.MOST_RECORDS;
        List<InputRecord> records = new ArrayList<>();
        recording.forEach(
                few || failure.origin().isPresent()
                        ? recording.schedule().entries().size()
                        : 0,
                record -> {
                    if (few
                            || failure.origin()
                                    .equals(Optional.of(record.origin().toString()))) {
                        records.add(record);
                    }
                });
        return records.isEmpty()
                ? Findings.NONE
                : new Findings(
                        new FatalCall(
                                        KnownDifference.all(Installation.current()),
                                        new Trials(sides, recording, scratch),
                                        ran,
                                        failure,
                                        records)
                                .find().stream().toList(),
                        List.of());
    }
}
