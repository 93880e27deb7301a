package tidemark.explain.functions;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tidemark.explain.cause.Cause;
import tidemark.explain.cause.Findings;
import tidemark.explain.cause.Sentence;
import tidemark.explain.sql.Call;
import tidemark.explain.sql.Script;
import tidemark.explain.sql.SqlExpression;
import tidemark.explain.time.EventTimes;
import tidemark.explain.trial.Dispute;
import tidemark.job.Side;
import tidemark.recording.InputRecord;

/**
 * Calls that give other values on the two sides. Only those that lead to a column that differs are asked. One is blamed if the
 * engines give it other values for the same inputs, and that reaches the row; or if its mend takes differences away.
 */
public final class FunctionCauses {
    private static final int MOST_MENDS = 2;
    private static final int MOST_NAMED = 3;

    private final List<KnownDifference> table;
    private final Dispute original;
    private final EventTimes times;
    private final Findings findings;
    private final Map<Side, Script> scripts = new LinkedHashMap<>();
    private final Map<Side, List<Call>> calls = new LinkedHashMap<>();
    private final List<Cause> unmended = new ArrayList<>();
    private Dispute left;

    public FunctionCauses(List<KnownDifference> table, Dispute dispute, EventTimes times, Findings findings) {
        this.table = table;
        this.times = times;
        this.findings = findings;
        original = dispute;
        left = dispute;
        Set<String> columns = new HashSet<>();
        dispute.differences()
                .forEach(each ->
                        columns.addAll(each.columns().isEmpty() ? each.key().keySet() : each.columns()));
        boolean rowsDiffer =
                dispute.differences().stream().anyMatch(each -> each.columns().isEmpty());
        for (Side side : dispute.sides()) {
            Script script = Script.of(dispute.job(), side);
            scripts.put(side, script);
            calls.put(
                    side,
                    script.behind(dispute.resultsOf(side).history().schema().names(), columns::contains, rowsDiffer));
        }
    }

    /** Gives what is left of the dispute, once the calls are mended. */
    public Dispute find() throws IOException {
        List<Side> sides = original.sides();
        List<String> programs = sides.stream()
                .filter(side -> !original.job().source(side).isSql())
                .map(Side::title)
                .toList();
        if (!programs.isEmpty()) {
            byMends();
            findings.ruleOut("ruledOut.functionsNotTried", programs);
            return left;
        }
        List<CallPair> pairs = CallPair.of(sides.get(0), calls(sides.get(0)), sides.get(1), calls(sides.get(1)));
        Map<CallPair, Probe> probes = new LinkedHashMap<>();
        boolean allAsked = true;
        for (List<CallPair> together : pairs.stream()
                .collect(Collectors.groupingBy(CallPair::query, LinkedHashMap::new, Collectors.toList()))
                .values()) {
            if (!together.stream().allMatch(CallPair::isPlain)) {
                Probe probe = new Probe(together, true);
                boolean asked = probe.ask(original);
                together.stream().filter(any -> asked).forEach(pair -> probes.put(pair, probe));
                allAsked &= asked;
            }
        }
        Map<CallPair, Probe.Example> differing = new LinkedHashMap<>();
        probes.forEach((pair, probe) -> probe.example(pair).ifPresent(example -> differing.put(pair, example)));
        Set<String> blamed = new HashSet<>();
        for (Map.Entry<CallPair, Probe.Example> each : differing.entrySet()) {
            CallPair pair = each.getKey();
            boolean innermost = differing.keySet().stream().noneMatch(pair::holds);
            boolean reachesRow =
                    probes.keySet().stream().filter(outer -> outer.holds(pair)).allMatch(differing::containsKey);
            if (innermost
                    && reachesRow
                    && !left.differences().isEmpty()
                    && blamed.add(pair.first().expression().key())) {
                blame(pair, each.getValue(), requireNonNull(probes.get(pair)));
            }
        }
        if (!allAsked) {
            byMends();
            findings.ruleOut("ruledOut.probeFailed");
        } else if (blamed.isEmpty()) {
            findings.ruleOut(
                    probes.isEmpty() ? "ruledOut.noFunction" : "ruledOut.functions",
                    probes.keySet().stream()
                            .filter(pair -> !pair.isPlain())
                            .map(pair -> pair.first().expression().name())
                            .distinct()
                            .toList());
        }
        return left;
    }

    /** The calls that were blamed on the engines' answers alone. Their differences are still there. */
    public List<Cause> unmended() {
        return unmended;
    }

    private void blame(CallPair pair, Probe.Example example, Probe probe) throws IOException {
        Side one = original.sides().get(0);
        Side other = original.sides().get(1);
        Map<Side, SqlExpression> own = new LinkedHashMap<>();
        pair.calls().forEach((side, call) -> own.put(side, call.expression()));
        List<Mend> mends = pair.hasOneText() && one.engine() != other.engine()
                ? Mend.of(table, original.sides(), own, probe::type)
                : List.of();
        Dispute before = left;
        Optional<Mend> mend = tryOut(mends);

        List<InputRecord> records = new ExampleRecords(original, times).of(pair.first(), example);
        String inputs = example.inputs().entrySet().stream()
                .filter(input -> !input.getKey().equals("count(*)"))
                .map(input -> input.getKey().replaceFirst("^array_agg\\((.*)\\)$", "$1") + " = "
                        + Probe.shown(input.getValue()))
                .collect(Collectors.joining(", "));
        List<Sentence> details = new ArrayList<>();
        List<Object> origins = new ArrayList<>(
                records.stream().limit(MOST_NAMED).map(InputRecord::origin).toList());
        if (records.size() > MOST_NAMED) {
            origins.add(Sentence.of("cause.others", records.size() - MOST_NAMED));
        }
        if (!inputs.isEmpty()) {
            details.add(
                    records.isEmpty()
                            ? Sentence.of("cause.function.for", inputs)
                            : Sentence.of("cause.function.on", inputs, origins));
        }
        mend.map(Mend::why).ifPresent(details::add);
        List<Sentence> help = mend.map(
                        found -> found.help(original.job(), Sentence.of("help.tried", before.outcome(left))))
                .or(() -> mends.stream()
                        .findFirst()
                        .map(first -> first.help(original.job(), Sentence.of("help.untried"))))
                .orElse(List.of(Sentence.of(pair.hasOneText() ? "help.noMend" : "help.otherText")));
        Side side =
                mend.map(found -> found.sides().get(found.sides().size() - 1)).orElse(other);
        Call call = pair.on(side);
        Cause cause = new Cause(
                Cause.Kind.FUNCTION,
                call.expression().name(),
                side,
                call.column(),
                records,
                Sentence.of(
                        pair.hasOneText() ? "cause.function" : "cause.function.two",
                        text(pair.on(one)),
                        value(example, one),
                        one.title(),
                        text(pair.on(other)),
                        value(example, other),
                        other.title(),
                        use(call)),
                script(side).place(call.expression()),
                details,
                help);
        findings.causes().add(cause);
        if (mend.isEmpty()) {
            unmended.add(cause);
        }
    }

    /** Where the engines cannot be asked, a known mend on one side can still show the cause. */
    private void byMends() throws IOException {
        Set<String> tried = findings.causes().stream()
                .flatMap(cause -> Stream.ofNullable(cause.name()))
                .collect(Collectors.toCollection(HashSet::new));
        for (Side side : original.sides()) {
            for (Call call : calls(side)) {
                Dispute before = left;
                if (!left.differences().isEmpty()
                        && side.engine() != original.other(side).engine()
                        && !tried.contains(call.expression().name())
                        && tried.add(side + call.expression().key())) {
                    List<Mend> mends =
                            Mend.of(table, original.sides(), Map.of(side, call.expression()), any -> Optional.empty());
                    tryOut(mends)
                            .ifPresent(mend -> findings.causes()
                                    .add(new Cause(
                                            Cause.Kind.FUNCTION,
                                            call.expression().name(),
                                            side,
                                            call.column(),
                                            List.of(),
                                            Sentence.of(
                                                    "cause.function.mended",
                                                    text(call),
                                                    side.title(),
                                                    original.other(side).title(),
                                                    use(call)),
                                            script(side).place(call.expression()),
                                            List.of(mend.why()),
                                            mend.help(
                                                    original.job(), Sentence.of("help.tried", before.outcome(left))))));
                }
            }
        }
    }

    /** Keeps the mend that leaves the fewest differences, if any takes some away. */
    private Optional<Mend> tryOut(List<Mend> mends) throws IOException {
        Dispute before = left;
        Mend best = null;
        for (Mend mend : mends.subList(0, Math.min(MOST_MENDS, mends.size()))) {
            Dispute after = left.differences().isEmpty()
                    ? left
                    : before.with(mend.applyTo(before.job()), mend.sides()).orElse(left);
            if (after.size() < left.size()) {
                left = after;
                best = mend;
            }
        }
        return Optional.ofNullable(best);
    }

    static Sentence use(Call call) {
        return call.column() == null ? Sentence.of("cause.inCondition") : Sentence.of("cause.inColumn", call.column());
    }

    static String text(Call call) {
        return call.expression().text().replaceAll("\\s*\\R\\s*", " ");
    }

    private static String value(Probe.Example example, Side side) {
        return requireNonNull(example.values().get(side));
    }

    private List<Call> calls(Side side) {
        return requireNonNull(calls.get(side));
    }

    private Script script(Side side) {
        return requireNonNull(scripts.get(side));
    }
}
