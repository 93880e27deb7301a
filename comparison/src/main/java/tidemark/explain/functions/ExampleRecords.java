package tidemark.explain.functions;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tidemark.explain.sql.Call;
import tidemark.explain.sql.SqlExpression;
import tidemark.explain.time.EventTimes;
import tidemark.explain.time.RowSpans;
import tidemark.explain.trial.Dispute;
import tidemark.recording.InputRecord;
import tidemark.rows.Values;

/** Finds the records on which a call gave other values. It names none unless it finds them all. */
record ExampleRecords(Dispute dispute, EventTimes times) {
    List<InputRecord> of(Call call, Probe.Example example) {
        Map<String, @Nullable Object> plain = new LinkedHashMap<>();
        Map<String, List<Object>> collected = new LinkedHashMap<>();
        example.inputs()
                .forEach((input, value) -> SqlExpression.parse(input).columns().forEach(column -> {
                    if (input.startsWith("array_agg(")) {
                        collected.put(column.name(), new ArrayList<>((List<?>) requireNonNull(value)));
                    } else {
                        plain.put(column.name(), value);
                    }
                }));
        return call.isOfGroup() ? ofGroup(example, collected) : ofRow(example, plain);
    }

    /** The last with those values that had come by the row's step. */
    private List<InputRecord> ofRow(Probe.Example example, Map<String, @Nullable Object> values) {
        return dispute.records().stream()
                .filter(record -> record.step().number() <= example.step())
                .filter(record -> {
                    Map<String, @Nullable Object> own = record.values(dispute.job());
                    return (values.isEmpty() || values.keySet().stream().anyMatch(own::containsKey))
                            && RowSpans.sharesValues(own, values);
                })
                .max(Comparator.comparingInt(record -> record.step().number()))
                .stream()
                .toList();
    }

    /** Those with the group's key and in its window, which between them have its values. */
    private List<InputRecord> ofGroup(Probe.Example example, Map<String, List<Object>> collected) {
        Map<String, @Nullable Object> key = new HashMap<>(example.row());
        List<String> grouped = dispute.job().key();
        key.keySet().removeIf(name -> collected.containsKey(name) || (!grouped.isEmpty() && !grouped.contains(name)));
        Optional<RowSpans.Bounds> window =
                RowSpans.of(dispute.results().values()).of(example.row());
        List<InputRecord> found = new ArrayList<>();
        for (InputRecord record : dispute.records()) {
            Map<String, @Nullable Object> own = record.values(dispute.job());
            Long time = window.isPresent() ? times.of(record) : null;
            if (RowSpans.sharesValues(own, key)
                    && (time == null || window.orElseThrow().holds(time))
                    && take(own, collected)) {
                found.add(record);
            }
        }
        return collected.values().stream().allMatch(List::isEmpty) ? found : List.of();
    }

    private static boolean take(Map<String, @Nullable Object> record, Map<String, List<Object>> left) {
        Map<String, Object> taken = new HashMap<>();
        left.forEach((name, values) -> values.stream()
                .filter(value -> Values.compare(value, record.get(name)) == 0)
                .findFirst()
                .ifPresent(value -> taken.put(name, value)));
        if (left.isEmpty()
                || !left.keySet().stream()
                        .allMatch(name ->
                                taken.containsKey(name) || (record.containsKey(name) && record.get(name) == null))) {
            return false;
        }
        taken.forEach((name, value) -> requireNonNull(left.get(name)).remove(value));
        return true;
    }
}
