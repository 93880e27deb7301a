package tidemark.explain;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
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
import tidemark.installation.Installation;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.recording.InputRecord;
import tidemark.recording.Recording;
import tidemark.runfolder.Layout;
import tidemark.sides.FailureText;
import tidemark.sides.JobFailure;
import tidemark.sides.Sides;
import tidemark.storedrun.Outcome;
import tidemark.verdict.Difference;

/** Tries each kind of cause in turn, on what the kinds before it have left unexplained. */
public record CauseFinder(Sides sides, Recording recording, Layout scratch) {
    private interface Search {
        void run(Findings findings) throws IOException;
    }

    /** For a run that agrees, it reads nothing and starts nothing. */
    public Findings of(Outcome outcome) throws IOException {
        Trials trials = new Trials(sides, recording, scratch);
        Disputes disputes = new Disputes(outcome, trials);
        return guarded(findings -> {
            for (List<Side> pair : outcome.job().clock() == Clock.TEXTBOOK ? List.<List<Side>>of() : disputes.pairs()) {
                findings.causes()
                        .addAll(watermarks(pair, new EventTimes(outcome.job(), List.of(), outcome.results()))
                                .delays());
                if (disputes.hasRows(pair)) {
                    Optional<Dispute> dispute = disputes.of(pair);
                    if (dispute.isPresent()) {
                        explain(dispute.get(), findings);
                    } else {
                        findings.ruleOut("ruledOut.tooLarge");
                    }
                }
            }
            if (trials.ranOut() && !findings.ruledOut().isEmpty()) {
                findings.ruleOut("ruledOut.time");
            }
        });
    }

    /** The run has its verdict already, and no trouble in a trial takes that away. */
    private Findings guarded(Search search) throws IOException {
        Findings findings = Findings.empty();
        try {
            search.run(findings);
        } catch (IOException | RuntimeException trouble) {
            sides.stop();
            findings.ruleOut("ruledOut.trouble", FailureText.withoutLog(trouble));
        }
        return new Findings(
                findings.causes(), findings.ruledOut().stream().distinct().toList());
    }

    private WatermarkCauses watermarks(List<Side> pair, EventTimes times) {
        return new WatermarkCauses(
                recording.job(),
                times,
                new SideWatermark(pair.get(0), times, recording.partitions()),
                new SideWatermark(pair.get(1), times, recording.partitions()));
    }

    /** What was ruled out is told only if differences are left. */
    private void explain(Dispute dispute, Findings all) throws IOException {
        EventTimes times = new EventTimes(dispute.job(), dispute.records(), dispute.results());
        WatermarkCauses parting = watermarks(dispute.sides(), times);
        Optional<Cause> eventTime = parting.eventTime();
        if (eventTime.isPresent()) {
            all.causes().add(eventTime.get());
            return;
        }

        Findings findings = Findings.empty();
        FunctionCauses functions =
                new FunctionCauses(KnownDifference.all(Installation.current()), dispute, times, findings);
        Dispute left = dispute.subject() == Difference.Subject.ROW ? functions.find() : dispute;
        for (Side side : dispute.sides()) {
            left = left.differences().isEmpty() ? left : new SinkCause(left, side).find(findings);
        }
        if (!left.differences().isEmpty()) {
            // A record that moved one watermark, and those that it made late, are two views of the same differences.
            Dispute withoutMovers = parting.movers(left, findings);
            Dispute withoutLate = new LateRecords(
                            left,
                            times,
                            Map.of(
                                    parting.one().side(),
                                    parting.one(),
                                    parting.other().side(),
                                    parting.other()))
                    .find(findings);
            findings.causes().stream()
                    .filter(cause -> cause.kind() == Cause.Kind.LATE)
                    .findFirst()
                    .flatMap(parting::partitions)
                    .ifPresent(findings.causes()::add);
            left = withoutMovers.size() < withoutLate.size() ? withoutMovers : withoutLate;
        }
        if (left.differences().isEmpty()) {
            // The sides agree with those calls as they are, so their values reach no row.
            findings.causes().removeAll(functions.unmended());
        } else if (!areLeftBy(functions.unmended(), left)) {
            all.ruledOut().addAll(findings.ruledOut());
        }
        all.causes().addAll(findings.causes());
    }

    private static boolean areLeftBy(List<Cause> calls, Dispute left) {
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
                : guarded(findings -> new FatalCall(
                                KnownDifference.all(Installation.current()),
                                new Trials(sides, recording, scratch),
                                ran,
                                failure,
                                records)
                        .find()
                        .ifPresent(findings.causes()::add));
    }
}
