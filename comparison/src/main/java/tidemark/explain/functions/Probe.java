package tidemark.explain.functions;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.explain.sql.Call;
import tidemark.explain.sql.Script;
import tidemark.explain.sql.Select;
import tidemark.explain.sql.SqlExpression;
import tidemark.explain.trial.Dispute;
import tidemark.history.Change;
import tidemark.history.History;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.job.OutputSettings;
import tidemark.job.Rules;
import tidemark.job.Side;
import tidemark.job.Source;
import tidemark.recording.InputRecord;
import tidemark.rows.Row;
import tidemark.rows.Type;
import tidemark.rows.Values;

/**
 * Asks each engine what some calls of one {@code SELECT} give, beside their inputs. It is the side's own script with other
 * columns, so the tables, types and records are the job's.
 */
final class Probe {
    /** With no window, Flink emits all of a group's values again at each record. */
    private static final int MOST_OF_GROWING_GROUPS = 2_000;

    /**
     * A call that gave other values for the same inputs.
     *
     * @param inputs by the names of their columns
     * @param context the values of the columns that the call's WHERE reads
     * @param row the whole of the first side's
     */
    record Example(
            Map<String, @Nullable Object> inputs,
            Map<String, @Nullable Object> context,
            Map<Side, String> values,
            Map<String, @Nullable Object> row,
            int step) {}

    private final List<CallPair> pairs;
    private final Map<Side, List<String>> columns = new HashMap<>();
    private final Map<Side, History> answers = new LinkedHashMap<>();

    /** Without the calls, it asks for their inputs alone. */
    Probe(List<CallPair> pairs, boolean withCalls) {
        this.pairs = pairs;
        pairs.get(0)
                .calls()
                .keySet()
                .forEach(side -> columns.put(
                        side,
                        pairs.stream()
                                .map(pair -> pair.on(side))
                                .flatMap(call -> Stream.of(
                                                call.inputs(),
                                                call.context(),
                                                withCalls ? List.of(call.guarded()) : List.of("1"))
                                        .flatMap(List::stream))
                                .distinct()
                                .toList()));
    }

    /** The job with each side's script turned into the question. */
    Job job(Job asked) {
        Job job = asked;
        boolean aggregates = false;
        for (Map.Entry<Side, Call> each : pairs.get(0).calls().entrySet()) {
            List<String> own = requireNonNull(columns.get(each.getKey()));
            String list = IntStream.range(0, own.size())
                    .mapToObj(at -> own.get(at) + " AS " + alias(at))
                    .collect(Collectors.joining(", "));
            Select select = each.getValue().select();
            Source question = job.source(each.getKey())
                    .withText(each.getValue().isOfGroup() ? select.forEachGroup(list) : select.forEachRecord(list));
            job = job.with(each.getKey(), question);
            aggregates |= Script.of(question, each.getKey().engine(), "").selects().stream()
                    .anyMatch(Select::aggregates);
        }
        Mode mode = aggregates && asked.mode() != Mode.APPEND ? Mode.COMPLETE : Mode.APPEND;
        return job.with(new OutputSettings(null, mode, List.of(), false, Rules.NONE, null));
    }

    private static String alias(int place) {
        return "probe_" + place;
    }

    /** Tells whether both sides answered. */
    boolean ask(Dispute dispute) throws IOException {
        Job question = job(dispute.job());
        List<InputRecord> records = dispute.records();
        int most = question.mode() == Mode.COMPLETE ? Math.min(MOST_OF_GROWING_GROUPS, records.size()) : records.size();
        dispute.trials()
                .run(question, dispute.sides(), records.subList(0, most), dispute.steps())
                .results()
                .forEach((side, results) -> answers.put(side, results.history()));
        return !answers.isEmpty();
    }

    /** The first inputs for which the pair's calls have no value in common. */
    Optional<Example> example(CallPair pair) {
        List<Side> sides = List.copyOf(answers.keySet());
        Side first = sides.get(0);
        Map<Row, List<Change>> ones = byInputs(first, pair);
        Map<Row, List<Change>> others = byInputs(sides.get(1), pair);
        int own = place(first, pair.on(first).guarded());
        int its = place(sides.get(1), pair.on(sides.get(1)).guarded());
        List<Example> examples = new ArrayList<>();
        ones.forEach((inputs, rows) -> {
            List<Change> alike = others.getOrDefault(inputs, List.of());
            List<@Nullable Object> values = alike.stream()
                    .<@Nullable Object>map(row -> row.row().get(its))
                    .distinct()
                    .toList();
            Optional<Change> odd = rows.stream()
                    .filter(row -> values.stream()
                            .noneMatch(value -> Values.areClose(value, row.row().get(own))))
                    .findFirst();
            if (!alike.isEmpty() && odd.isPresent()) {
                Map<String, @Nullable Object> named = new LinkedHashMap<>();
                pair.on(first).inputs().forEach(input -> named.put(input, inputs.get(named.size())));
                Map<String, @Nullable Object> context = new HashMap<>();
                pair.on(first)
                        .context()
                        .forEach(column -> context.put(column, odd.get().row().get(place(first, column))));
                examples.add(new Example(
                        named,
                        context,
                        Map.of(first, shown(odd.get().row().get(own)), sides.get(1), shown(values.get(0))),
                        answer(first).schema().named(odd.get().row()),
                        odd.get().step()));
            }
        });
        return examples.stream().min(Comparator.comparingInt(Example::step));
    }

    /** Text is in quotes, so that its spaces show and it is not taken for null. */
    static String shown(@Nullable Object value) {
        return value instanceof String text ? "'" + text + "'" : Values.text(value);
    }

    /** The final table's rows. A group's values are sorted and have no null, since the engines collect them differently. */
    private Map<Row, List<Change>> byInputs(Side side, CallPair pair) {
        List<String> inputs = pair.on(side).inputs();
        int[] places = inputs.stream().mapToInt(input -> place(side, input)).toArray();
        Set<Row> left = new TreeSet<>(answer(side).result().list());
        Map<Row, List<Change>> rows = new TreeMap<>();
        for (Change change : answer(side).changes()) {
            if (change.added() && left.remove(change.row())) {
                Row key = Row.of(places.length, at -> {
                    Object value = change.row().get(places[at]);
                    return !inputs.get(at).startsWith("array_agg(")
                            ? value
                            : value instanceof List<?> all
                                    ? all.stream()
                                            .filter(Objects::nonNull)
                                            .sorted(Values::compare)
                                            .toList()
                                    : List.of();
                });
                rows.computeIfAbsent(key, first -> new ArrayList<>()).add(change);
            }
        }
        return rows;
    }

    /** That which the first side gave an argument, if it was among the columns. */
    Optional<Type> type(SqlExpression argument) {
        Side first = answers.keySet().iterator().next();
        Stream<String> asCall = pairs.stream()
                .map(pair -> pair.on(first))
                .filter(call -> call.expression().key().equals(argument.key()))
                .map(Call::guarded);
        Function<String, Stream<Type>> of = column -> IntStream.of(place(first, column))
                .filter(place -> place >= 0)
                .mapToObj(place -> answer(first).schema().columns().get(place).type());
        return Stream.concat(
                        Stream.concat(asCall, Stream.of(argument.text())).flatMap(of),
                        of.apply("array_agg(" + argument.text() + ")").map(Type::element))
                .findFirst();
    }

    private int place(Side side, String column) {
        return answer(side)
                .schema()
                .names()
                .indexOf(alias(requireNonNull(columns.get(side)).indexOf(column)));
    }

    private History answer(Side side) {
        return requireNonNull(answers.get(side));
    }
}
