package tidemark.explain.functions;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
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
        Map<String, @Nullable Object> known = new LinkedHashMap<>(example.context());
        known.putAll(example.inputs());
        known.forEach((input, value) -> SqlExpression.parse(input).columns().forEach(column -> {
            if (input.startsWith("array_agg(")) {
                collected.put(column.name(), new ArrayList<>((List<?>) requireNonNull(value)));
            } else {
                plain.put(column.name(), value);
            }
        }));
        return call.isOfGroup() ? ofGroup(example, collected) : ofRow(example, plain);
    }

    /** One with those values, of the last step that had any by the row's. Where a value is of no record, it must be the only one. */
    private List<InputRecord> ofRow(Probe.Example example, Map<String, @Nullable Object> values) {
        Set<String> unseen = new HashSet<>(values.keySet());
        NavigableMap<Integer, List<InputRecord>> matches = new TreeMap<>();
        for (InputRecord record : dispute.records()) {
            Map<String, @Nullable Object> own = record.values(dispute.job());
            unseen.removeIf(own::containsKey);
            if (record.step().number() <= example.step()
                    && (values.isEmpty() || values.keySet().stream().anyMatch(own::containsKey))
                    && RowSpans.sharesValues(own, values)) {
                matches.computeIfAbsent(record.step().number(), first -> new ArrayList<>())
                        .add(record);
            }
        }
        List<InputRecord> last =
                matches.isEmpty() ? List.of() : matches.lastEntry().getValue();
        return last.size() == 1 || unseen.isEmpty() ? last.stream().limit(1).toList() : List.of();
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
