package tidemark.explain.functions;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tidemark.explain.cause.Cause;
import tidemark.explain.cause.Sentence;
import tidemark.explain.sql.Call;
import tidemark.explain.sql.Script;
import tidemark.explain.sql.SqlExpression;
import tidemark.explain.trial.Dispute;
import tidemark.explain.trial.Trials;
import tidemark.history.Step;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.recording.InputRecord;
import tidemark.rows.Schema;
import tidemark.rows.Type;
import tidemark.sides.JobFailure;
import tidemark.verdict.Difference;

/**
 * The call on which a side's script died. It is shown by asking the calls one at a time, each after its arguments, on the
 * record that the side named. Those that the table knows to fail are asked first.
 *
 * @param records of a small run, or else the one that the side died on
 */
public record FatalCall(
        List<KnownDifference> table, Trials trials, List<Side> sides, JobFailure failure, List<InputRecord> records) {
    private static final int MOST_MENDS = 3;

    public Optional<Cause> find() throws IOException {
        Side dead = failure.side();
        Script script = script(dead);
        List<InputRecord> fatal = records.stream()
                .filter(record ->
                        failure.origin().equals(Optional.of(record.origin().toString())))
                .toList();
        Predicate<Call> isKnown = call ->
                table.stream().anyMatch(entry -> entry.hasShapeOf(call.expression()) && entry.failsOn(dead.engine()));
        List<Call> calls = script.all().stream()
                .sorted(Comparator.comparing(call -> !isKnown.test(call)))
                .toList();
        Call killer = null;
        for (Call call : calls) {
            boolean worthAsking = killer == null || killer.expression().holds(call.expression());
            if (worthAsking
                    && (killer == null || !isKnown.test(killer) || isKnown.test(call))
                    && kills(call, true, fatal)) {
                killer = call;
            }
        }
        return killer == null ? Optional.empty() : cause(killer, script, fatal);
    }

    /** The records all come in the first batch. */
    private boolean kills(Call call, boolean withCall, List<InputRecord> fatal) throws IOException {
        List<InputRecord> given = fatal.isEmpty() ? records : fatal;
        Step first = trials.recording().schedule().steps().stream()
                .filter(step -> !step.idle())
                .findFirst()
                .orElseThrow();
        List<InputRecord> atOnce = given.stream()
                .map(each -> new InputRecord(each.position(), each.origin(), first, each.line()))
                .toList();
        Job question = new Probe(List.of(new CallPair(Map.of(failure.side(), call))), withCall).job(job());
        JobFailure again = trials.run(question, List.of(failure.side()), atOnce, first.number() + 1)
                .failure();
        return again != null && again.wasRunning() && again.hasErrorOf(failure);
    }

    /** The mend may be that of an argument, which was already another on the two engines. */
    private Optional<Cause> cause(Call killer, Script script, List<InputRecord> fatal) throws IOException {
        Side dead = failure.side();
        List<Side> pair = Stream.concat(
                        Stream.of(dead),
                        sides.stream()
                                .filter(side -> side.engine() != dead.engine())
                                .limit(1))
                .toList();
        List<Mend> mends = new ArrayList<>(mends(killer.expression(), pair));
        mends.sort(Comparator.comparing(mend -> !mend.entry().failsOn(dead.engine())));
        mends.subList(Math.min(MOST_MENDS - 1, mends.size()), mends.size()).clear();
        killer.expression().arguments().forEach(argument -> mends.addAll(mends(argument, pair)));
        int steps = records.get(records.size() - 1).step().number() + 1;
        List<Sentence> details = List.of();
        List<Sentence> help = List.of(Sentence.of("help.guard"));
        for (Mend mend : mends.subList(0, Math.min(MOST_MENDS, mends.size()))) {
            Job mended = mend.applyTo(job());
            Trials.Trial trial = trials.run(mended, pair, records, steps);
            boolean agree = trial.ran()
                    && pair.size() > 1
                    && Dispute.of(trials, mended, records, steps, trial.results(), Difference.Subject.ROW)
                            .differences()
                            .isEmpty();
            if (agree || (trial.ran() && details.isEmpty())) {
                details = List.of(mend.why());
                help = mend.help(
                        job(), Sentence.of("help.tried", Sentence.of(agree ? "cause.thenAgree" : "cause.thenRuns")));
            }
            if (agree) {
                break;
            }
        }
        // With no mend to show it, the side may die of reading the record, whatever it selects.
        if (details.isEmpty() && (kills(killer, false, fatal) || trials.ranOut())) {
            return Optional.empty();
        }
        Object where = fatal.isEmpty()
                ? Sentence.of("cause.theseRecords")
                : fatal.get(0).origin();
        return Optional.of(new Cause(
                Cause.Kind.FUNCTION,
                killer.expression().name(),
                dead,
                killer.column(),
                fatal,
                Sentence.of(
                        "cause.fatal", FunctionCauses.text(killer), dead.title(), where, FunctionCauses.use(killer)),
                script.place(killer.expression()),
                details,
                help));
    }

    /** Those that change the side that died, and the other side too where it has the same call. */
    private List<Mend> mends(SqlExpression call, List<Side> pair) {
        Map<Side, SqlExpression> calls = new LinkedHashMap<>();
        pair.forEach(side -> script(side).all().stream()
                .map(Call::expression)
                .filter(its -> its.key().equals(call.key()))
                .findFirst()
                .ifPresent(its -> calls.put(side, its)));
        return calls.isEmpty()
                ? List.of()
                : Mend.of(table, List.copyOf(calls.keySet()), calls, this::type).stream()
                        .filter(mend -> mend.sides().contains(failure.side()))
                        .toList();
    }

    /** That of an input's column of this name. */
    private Optional<Type> type(SqlExpression argument) {
        return job().inputs().stream()
                .filter(any -> argument.kind() == SqlExpression.Kind.COLUMN)
                .flatMap(input -> input.schema().find(argument.name()).stream())
                .map(Schema.Column::type)
                .findFirst();
    }

    private Script script(Side side) {
        return Script.of(job(), side);
    }

    private Job job() {
        return trials.recording().job();
    }
}
