package tidemark.verdict;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tidemark.history.History;
import tidemark.job.Side;
import tidemark.rows.Rows;
import tidemark.rows.Values;

/**
 * A list that a user says each side must have. It is the complete list, in any order, and a row is checked on the
 * columns that it names.
 *
 * @param view a side's own list
 * @param key the columns that tell which rows are about the same thing
 */
public record ExpectedRows(
        String name, Function<History, Rows> view, List<String> key, List<Map<String, @Nullable Object>> rows)
        implements Expected {

    /** A difference for each expected row that a side lacks, and for each row of its own that answers none. */
    @Override
    public List<Difference> against(Side side, History history, Matching matching) {
        List<Map<String, @Nullable Object>> actual = view.apply(history).named();
        // A double stands for any that it is close to.
        for (String column : matching.loose()) {
            actual.forEach(row -> rows.stream()
                    .map(wanted -> wanted.get(column))
                    .filter(wanted -> wanted != null && matching.accepts(column, wanted, row.get(column)))
                    .findFirst()
                    .ifPresent(wanted -> row.put(column, wanted)));
        }
        Map<Integer, Integer> expectedOfActual = new HashMap<>();
        List<Map<String, @Nullable Object>> missing = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) {
            if (!pair(row, actual, expectedOfActual, new HashSet<>())) {
                missing.add(rows.get(row));
            }
        }
        List<Map<String, @Nullable Object>> spare = IntStream.range(0, actual.size())
                .filter(row -> !expectedOfActual.containsKey(row))
                .mapToObj(actual::get)
                .collect(Collectors.toCollection(ArrayList::new));
        List<Difference> differences = new ArrayList<>();
        for (Map<String, @Nullable Object> wanted : missing) {
            Optional<Map<String, @Nullable Object>> nearest = spare.stream()
                    .filter(row -> satisfies(row, part(wanted, true)))
                    .findFirst();
            nearest.ifPresent(spare::remove);
            nearest.ifPresent(row -> row.keySet().retainAll(wanted.keySet()));
            differences.add(difference(side, wanted, nearest.stream().toList(), List.of(wanted)));
        }
        spare.forEach(row -> differences.add(difference(side, row, List.of(row), List.of())));
        return differences;
    }

    /** A row that names few columns may fit several, so an earlier one gives way when it has another. */
    private boolean pair(
            int row,
            List<Map<String, @Nullable Object>> actual,
            Map<Integer, Integer> expectedOfActual,
            Set<Integer> tried) {
        for (int candidate = 0; candidate < actual.size(); candidate++) {
            if (satisfies(actual.get(candidate), rows.get(row)) && tried.add(candidate)) {
                Integer holder = expectedOfActual.get(candidate);
                if (holder == null || pair(holder, actual, expectedOfActual, tried)) {
                    expectedOfActual.put(candidate, row);
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean satisfies(Map<String, @Nullable Object> row, Map<String, @Nullable Object> wanted) {
        return wanted.entrySet().stream()
                .allMatch(cell -> Values.compare(cell.getValue(), row.get(cell.getKey())) == 0);
    }

    private Difference difference(
            Side side,
            Map<String, @Nullable Object> about,
            List<Map<String, @Nullable Object>> found,
            List<Map<String, @Nullable Object>> wanted) {
        Map<Party, List<Map<String, @Nullable Object>>> parties = new LinkedHashMap<>();
        parties.put(
                new Party.OfSide(side),
                found.stream().map(row -> part(row, false)).toList());
        parties.put(
                Party.Witness.EXPECTED,
                wanted.stream().map(row -> part(row, false)).toList());
        return new Difference(
                Difference.Subject.EXPECTED,
                name,
                part(about, true),
                List.of(),
                parties,
                Set.of(Set.copyOf(parties.keySet())));
    }

    private Map<String, @Nullable Object> part(Map<String, @Nullable Object> row, boolean ofKey) {
        Map<String, @Nullable Object> part = new LinkedHashMap<>(row);
        part.keySet().removeIf(column -> key.contains(column) != ofKey);
        return part;
    }
}
