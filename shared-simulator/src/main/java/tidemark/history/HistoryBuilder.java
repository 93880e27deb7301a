package tidemark.history;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tidemark.errors.Refusal;
import tidemark.rows.Row;
import tidemark.rows.Schema;

/** Turns what a job emits at each step into the net changes of a history. */
public final class HistoryBuilder {
    /** The comparison holds every side's history in memory, at some 300 bytes a row. */
    public static final int MOST_ROWS = 5_000_000;

    /** What an emitted row says about those before it. */
    public enum Emits {
        /** Nothing: a row that goes is retracted. */
        CHANGES,
        /** A step's rows replace the earlier ones with the same key. A retracted one only deletes those. */
        UPSERTS,
        /** A step's rows replace all earlier ones. */
        TABLES,
        /** As upserts, but in order, so that one of a step's rows may replace another. */
        LATEST;

        public boolean hasKey() {
            return this == UPSERTS || this == LATEST;
        }
    }

    private final Schema schema;
    private final Emits emits;
    private final List<String> keyNames;
    private final int[] key;
    private final Map<Row, List<Row>> standing = new TreeMap<>();
    private final List<Change> changes = new ArrayList<>();

    public HistoryBuilder(Schema schema, List<String> key, Emits emits) {
        this.schema = schema;
        this.emits = emits;
        keyNames = key;
        this.key = schema.places(key);
    }

    /** Refuses a history that has grown to so many rows, if they are too many. */
    public static void requireRoom(long rows) {
        if (rows > MOST_ROWS) {
            throw new Refusal(String.format(
                    Locale.ROOT,
                    "The job gives more than the limit of %,d rows. Give it less input, or fewer windows for each record.",
                    MOST_ROWS));
        }
    }

    /** One that can go on apart from this one. */
    public HistoryBuilder copy() {
        HistoryBuilder copy = new HistoryBuilder(schema, keyNames, emits);
        copy.standing.putAll(standing);
        copy.changes.addAll(changes);
        return copy;
    }

    public void add(int step, List<Change> all) {
        Collection<Change> emitted = emits == Emits.LATEST
                ? all.stream()
                        .collect(Collectors.toMap(
                                change -> change.row().select(key),
                                change -> change,
                                (earlier, later) -> later,
                                TreeMap::new))
                        .values()
                : all;
        Map<Row, Integer> net = new TreeMap<>();
        emitted.stream()
                .filter(change -> change.added() || emits == Emits.CHANGES)
                .forEach(change -> History.apply(change, net));
        if (emits != Emits.CHANGES) {
            Map<Row, List<Row>> latest = emitted.stream()
                    .collect(Collectors.groupingBy(
                            change -> change.row().select(key),
                            TreeMap::new,
                            Collectors.filtering(Change::added, Collectors.mapping(Change::row, Collectors.toList()))));
            if (emits == Emits.UPSERTS && latest.values().stream().anyMatch(rows -> rows.size() > 1)) {
                throw new Refusal("it emits several rows with the same key " + keyNames + " in step " + step
                        + ", so one would replace another. The key must name every column that it groups by");
            }
            for (Row replaced : List.copyOf((emits == Emits.TABLES ? standing : latest).keySet())) {
                standing.getOrDefault(replaced, List.of())
                        .forEach(row -> History.apply(new Change(step, false, row), net));
                standing.remove(replaced);
            }
            standing.putAll(latest);
        }
        for (boolean added : List.of(false, true)) {
            net.forEach((row, count) -> changes.addAll(
                    Collections.nCopies(Math.max(0, added ? count : -count), new Change(step, added, row))));
        }
        requireRoom(changes.size());
    }

    public History history(List<StepRow> steps) {
        return new History(schema, steps, List.copyOf(changes));
    }
}
