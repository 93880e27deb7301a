package tidemark.course.logs.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tidemark.course.logs.model.WindowKey;
import tidemark.course.logs.model.WindowLifecycle;
import tidemark.course.logs.model.WindowRow;
import tidemark.verdict.Timing;

/** Whether a right job could have written some rows, whatever its batches and the order of its files. */
final class AnyOrder {
    /** The choices among more files than this are not tried, and the window passes if no count is too high. */
    private static final int MOST_FILES = 12;

    /** By the window's end, then by piece. */
    private final SortedMap<Long, Map<Integer, List<WindowRow>>> shares = new TreeMap<>();

    private final Map<WindowKey, WindowRow> whole;
    private final Set<WindowRow> written;
    private final boolean sessions;

    AnyOrder(Pieces pieces, Theory right, Set<WindowRow> written, boolean sessions) {
        this.written = written;
        this.sessions = sessions;
        Theory batched = new Theory(
                Grouping.even(Grouping.inOrder(pieces.count()), pieces.count(), false),
                right.delay(),
                Timing.BATCH,
                false,
                0);
        whole = pieces.counts(batched).stream()
                .filter(lifecycle -> sessions || lifecycle.closing() != null)
                .collect(Collectors.toMap(lifecycle -> lifecycle.row().key(), WindowLifecycle::row));
        for (int piece : Grouping.inOrder(pieces.count())) {
            for (WindowLifecycle lifecycle : pieces.counts(batched.with(Grouping.even(List.of(piece), 1, false)))) {
                if (whole.containsKey(lifecycle.row().key())) {
                    shares.computeIfAbsent(lifecycle.row().key().end(), first -> new HashMap<>())
                            .computeIfAbsent(piece, first -> new ArrayList<>())
                            .add(lifecycle.row());
                }
            }
        }
    }

    /** Whether lateness alone could explain the rows. Lines move a session's bounds, so there only the total tells. */
    boolean onlyLacksLines() {
        if (sessions) {
            return WindowRow.sum(List.copyOf(written), WindowRow::requests)
                    <= WindowRow.sum(List.copyOf(whole.values()), WindowRow::requests);
        }
        return written.stream().allMatch(row -> {
            WindowRow all = whole.get(row.key());
            return all != null
                    && row.errors() <= all.errors()
                    && row.requests() - row.errors() <= all.requests() - all.errors();
        });
    }

    /**
     * Between batches, a whole file is late for a window or none of it is, for all endpoints alike. And a file that was
     * in time for one window was in time for every later one.
     */
    boolean fitsWholeFiles() {
        Map<Long, List<WindowRow>> byEnd =
                written.stream().collect(Collectors.groupingBy(row -> row.key().end()));
        Set<Integer> inTime = new HashSet<>();
        return onlyLacksLines()
                && (sessions
                        || shares.entrySet().stream()
                                .allMatch(window -> fits(
                                        window.getValue(), byEnd.getOrDefault(window.getKey(), List.of()), inTime)));
    }

    private static boolean fits(Map<Integer, List<WindowRow>> shares, List<WindowRow> rows, Set<Integer> inTime) {
        List<Integer> free = shares.keySet().stream()
                .filter(piece -> !inTime.contains(piece))
                .toList();
        if (free.size() > MOST_FILES) {
            return true;
        }
        Map<WindowKey, List<Long>> wanted = sums(rows.stream());
        int[] choices = IntStream.range(0, 1 << free.size())
                .filter(choice -> wanted.equals(sums(shares.entrySet().stream()
                        .filter(share ->
                                !free.contains(share.getKey()) || (choice >> free.indexOf(share.getKey()) & 1) == 1)
                        .flatMap(share -> share.getValue().stream()))))
                .toArray();
        int always = IntStream.of(choices).reduce(-1, (one, other) -> one & other);
        IntStream.range(0, free.size()).filter(at -> (always >> at & 1) == 1).forEach(at -> inTime.add(free.get(at)));
        return choices.length > 0;
    }

    private static Map<WindowKey, List<Long>> sums(Stream<WindowRow> rows) {
        return rows.collect(Collectors.toMap(
                WindowRow::key,
                row -> List.of(row.requests(), row.errors()),
                (one, other) -> List.of(one.get(0) + other.get(0), one.get(1) + other.get(1))));
    }
}
