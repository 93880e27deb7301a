package tidemark.explain.functions;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import tidemark.collections.Lists;
import tidemark.explain.sql.Call;
import tidemark.explain.sql.SqlExpression;
import tidemark.job.Side;

/** A call on each of two sides: the same text, or else two that make the same column or filter from the same inputs. */
record CallPair(Map<Side, Call> calls) {
    /** No difference has been found in these by themselves, so they are not worth a trial. */
    private static final Pattern PLAIN = Pattern.compile("and|or|not|is|=|<>|!=|in|count|min|max|case");

    static List<CallPair> of(Side one, List<Call> ones, Side other, List<Call> others) {
        List<CallPair> pairs = new ArrayList<>();
        for (Call call : ones) {
            List<Call> alike =
                    others.stream().filter(its -> haveSameInputs(call, its)).toList();
            Comparator<Call> sameColumnFirst =
                    Comparator.comparing(its -> !Objects.equals(its.column(), call.column()));
            alike.stream()
                    .filter(its ->
                            its.expression().key().equals(call.expression().key()))
                    .min(sameColumnFirst)
                    .or(() -> alike.stream()
                            .filter(its -> isRoot(call) && isRoot(its) && Objects.equals(its.column(), call.column()))
                            .findFirst())
                    .ifPresent(its -> {
                        Map<Side, Call> calls = new LinkedHashMap<>();
                        calls.put(one, call);
                        calls.put(other, its);
                        pairs.add(new CallPair(calls));
                    });
        }
        return pairs;
    }

    private static boolean isRoot(Call call) {
        return call.expression().equals(call.root());
    }

    private static boolean haveSameInputs(Call one, Call other) {
        Function<Call, List<String>> inputs = call -> call.inputs().stream()
                .map(input -> SqlExpression.parse(input).key())
                .toList();
        return inputs.apply(one).equals(inputs.apply(other));
    }

    Call first() {
        return calls.values().iterator().next();
    }

    Call on(Side side) {
        return requireNonNull(calls.get(side));
    }

    boolean hasOneText() {
        return calls.values().stream()
                        .map(call -> call.expression().key())
                        .distinct()
                        .count()
                == 1;
    }

    boolean isPlain() {
        return hasOneText() && PLAIN.matcher(first().expression().name()).matches();
    }

    boolean holds(CallPair other) {
        return first().expression().holds(other.first().expression());
    }

    /** Pairs that have the same can be asked in one query. */
    List<Object> query() {
        return Lists.join(calls.values().stream().<Object>map(Call::select).toList(), List.of(first().isOfGroup()));
    }
}
