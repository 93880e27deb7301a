package tidemark.verdict;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.rows.Values;

/** Compares several parties' tables key by key. Any two must hold the same rows, on all the columns that both have. */
final class Diff {
    private record Pair(Party one, Party other, List<String> columns) {}

    private final Difference.Subject subject;
    private final Map<Party, Rows> tables;
    private final List<String> key;

    private final Matching matching;
    private final Set<String> loose;
    private final Map<Pair, Long> closeCells = new HashMap<>();
    private final Map<String, Map<Pair, Long>> excusedCells = new HashMap<>();

    Diff(Difference.Subject subject, Matching matching, Map<Party, Rows> tables) {
        this.matching = matching;
        loose = matching.loose();
        this.subject = subject;
        this.tables = tables;
        key = matching.key().stream()
                .filter(name -> tables.values().stream()
                        .allMatch(table -> table.schema().names().contains(name)))
                .toList();
    }

    /** Once it has looked for differences: the most cells that were equal only as doubles, between any two. */
    long closeCells() {
        return closeCells.values().stream().max(Long::compare).orElse(0L);
    }

    /** The same for the cells of one column that were equal only by its rule. */
    long excusedCells(String column) {
        return excusedCells.getOrDefault(column, Map.of()).values().stream()
                .max(Long::compare)
                .orElse(0L);
    }

    List<Difference> differences(@Nullable String list) {
        List<Party> parties = List.copyOf(tables.keySet());
        List<Pair> pairs = new ArrayList<>();
        for (Party one : parties) {
            for (Party other : parties.subList(parties.indexOf(one) + 1, parties.size())) {
                List<String> columns = new ArrayList<>(schema(one).names());
                columns.retainAll(schema(other).names());
                // Rows are sorted to be paired, and a last digit must not decide their order.
                columns.sort(Comparator.<String, Boolean>comparing(loose::contains)
                        .thenComparing(name -> !matching.keepsOrder(name)));
                pairs.add(new Pair(one, other, columns));
            }
        }
        pairs.removeIf(pair -> same(
                pair, pair.columns(), party -> requireNonNull(tables.get(party)).list()));
        Map<Row, Map<Party, List<Row>>> byKey = new TreeMap<>();
        for (Party party : pairs.isEmpty() ? List.<Party>of() : parties) {
            int[] places = schema(party).places(key);
            for (Row row : requireNonNull(tables.get(party)).list()) {
                byKey.computeIfAbsent(row.select(places), first -> new HashMap<>())
                        .computeIfAbsent(party, first -> new ArrayList<>())
                        .add(row);
            }
        }
        List<Difference> differences = new ArrayList<>();
        byKey.forEach((values, found) -> {
            Function<Party, List<Row>> rows = party -> found.getOrDefault(party, List.of());
            List<Pair> apart = pairs.stream()
                    .filter(pair -> !same(pair, pair.columns(), rows))
                    .toList();
            boolean ambiguous = !matching.identifies()
                    && subject != Difference.Subject.STEP
                    && (key.isEmpty() || found.values().stream().anyMatch(own -> own.size() > 1));
            List<Difference> whole = ambiguous && !apart.isEmpty() ? wholeRows(list, rows, apart) : List.of();
            if (!apart.isEmpty()) {
                differences.addAll(whole.isEmpty() ? List.of(difference(list, key, values, rows, apart)) : whole);
            }
        });
        return differences;
    }

    /** Where no key tells which rows are about the same thing, each row that the parties do not have equally often is a difference. */
    private List<Difference> wholeRows(@Nullable String list, Function<Party, List<Row>> rows, List<Pair> pairs) {
        List<String> columns = schema(pairs.get(0).one()).names().stream()
                .filter(name -> !matching.rules().ignore().contains(name)
                        && tables.keySet().stream()
                                .allMatch(party -> schema(party).find(name).isPresent()))
                .toList();
        List<String> exactFirst =
                columns.stream().sorted(Comparator.comparing(loose::contains)).toList();
        NavigableMap<Row, Map<Party, List<Row>>> alike = new TreeMap<>();
        for (Party party : tables.keySet()) {
            int[] places = schema(party).places(exactFirst);
            for (Row row : rows.apply(party)) {
                Row own = row.select(places);
                Row first = Stream.concat(
                                Stream.ofNullable(alike.floorKey(own)), Stream.ofNullable(alike.higherKey(own)))
                        .filter(near -> areEqual(near, own, exactFirst, 0))
                        .findFirst()
                        .orElse(own);
                alike.computeIfAbsent(first, unseen -> new HashMap<>())
                        .computeIfAbsent(party, unseen -> new ArrayList<>())
                        .add(row);
            }
        }
        List<Difference> differences = new ArrayList<>();
        alike.forEach((values, found) -> {
            Function<Party, List<Row>> own = party -> found.getOrDefault(party, List.of());
            List<Pair> apart = pairs.stream()
                    .filter(pair -> !same(pair, pair.columns(), own))
                    .toList();
            if (!apart.isEmpty()) {
                differences.add(difference(
                        list,
                        columns,
                        values.select(
                                columns.stream().mapToInt(exactFirst::indexOf).toArray()),
                        own,
                        apart));
            }
        });
        return differences;
    }

    private Difference difference(
            @Nullable String list, List<String> key, Row values, Function<Party, List<Row>> rows, List<Pair> apart) {
        Map<String, @Nullable Object> named = new LinkedHashMap<>();
        key.forEach(name -> named.put(name, values.get(named.size())));
        Map<Party, List<Map<String, @Nullable Object>>> cells = new LinkedHashMap<>();
        tables.keySet().forEach(party -> cells.put(party, new Rows(schema(party), rows.apply(party)).named()));
        cells.values().forEach(each -> each.forEach(row -> key.forEach(row::remove)));
        List<String> columns = apart.stream()
                .filter(pair -> rows.apply(pair.one()).size()
                        == rows.apply(pair.other()).size())
                .flatMap(pair -> pair.columns().stream().filter(column -> !same(pair, List.of(column), rows)))
                .distinct()
                .toList();
        Set<Set<Party>> parties =
                apart.stream().map(pair -> Set.of(pair.one(), pair.other())).collect(Collectors.toSet());
        return new Difference(subject, list, named, columns, cells, parties);
    }

    private boolean same(Pair pair, List<String> columns, Function<Party, List<Row>> rows) {
        List<Row> ones = rows.apply(pair.one());
        List<Row> others = rows.apply(pair.other());
        int[] inOne = schema(pair.one()).places(columns);
        int[] inOther = schema(pair.other()).places(columns);
        if (ones.size() != others.size()) {
            return false;
        }
        if (Arrays.equals(inOne, inOther) && ones.equals(others)) {
            return true;
        }
        Row[] first = sorted(ones, inOne);
        Row[] second = sorted(others, inOther);
        int exact = (int) columns.stream().filter(name -> !loose.contains(name)).count();
        int ordered = exact < columns.size() && matching.keepsOrder(columns.get(exact)) ? exact + 1 : exact;
        for (int at = 0; at < first.length; at++) {
            // Among rows that are nearly equal, a later one may be the match.
            int match = at;
            while (match < second.length
                    && areEqual(first[at], second[match], columns.subList(0, ordered), exact)
                    && !areEqual(first[at], second[match], columns, exact)) {
                match++;
            }
            if (match == second.length || !areEqual(first[at], second[match], columns, exact)) {
                return false;
            }
            Collections.rotate(Arrays.asList(second).subList(at, match + 1), 1);
        }
        for (int column = exact; column < columns.size() && columns.equals(pair.columns()); column++) {
            for (int at = 0; at < first.length; at++) {
                count(pair, columns.get(column), first[at].get(column), second[at].get(column));
            }
        }
        return true;
    }

    private void count(Pair pair, String column, @Nullable Object one, @Nullable Object other) {
        if (Values.compare(one, other) != 0) {
            (Values.areClose(one, other) ? closeCells : excusedCells.computeIfAbsent(column, first -> new HashMap<>()))
                    .merge(pair, 1L, Long::sum);
        }
    }

    /** On their first columns, of which so many are exact and the rest loose. */
    private boolean areEqual(Row one, Row other, List<String> columns, int exact) {
        for (int at = 0; at < columns.size(); at++) {
            if (at < exact
                    ? Values.compare(one.get(at), other.get(at)) != 0
                    : !matching.accepts(columns.get(at), one.get(at), other.get(at))) {
                return false;
            }
        }
        return true;
    }

    private static Row[] sorted(List<Row> rows, int[] places) {
        return rows.stream().map(row -> row.select(places)).sorted().toArray(Row[]::new);
    }

    private Schema schema(Party party) {
        return requireNonNull(tables.get(party)).schema();
    }
}
