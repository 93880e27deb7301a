package tidemark.course.logs.model;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import tidemark.history.Step;

/** The windows that a model holds, by their ends, since those that end together close together. */
final class OpenWindows {
    private final NavigableMap<Long, Map<WindowKey, Tally>> byEnd = new TreeMap<>();
    private int size;

    /** Opens the window in this step, unless it is open. */
    Tally tally(WindowKey window, Step step) {
        Map<WindowKey, Tally> peers = byEnd.computeIfAbsent(window.end(), first -> new HashMap<>(2));
        Tally tally = peers.get(window);
        if (tally == null) {
            tally = new Tally(window, step);
            peers.put(window, tally);
            size++;
        }
        return tally;
    }

    Tally remove(WindowKey window) {
        Map<WindowKey, Tally> peers = requireNonNull(byEnd.get(window.end()));
        if (peers.size() == 1) {
            byEnd.remove(window.end());
        }
        size--;
        return requireNonNull(peers.remove(window));
    }

    /** In the order in which they close. */
    Stream<Tally> endingBy(long time) {
        return byEnd.headMap(time, true).values().stream()
                .flatMap(peers -> peers.values().stream().sorted(Comparator.comparing(Tally::key)));
    }

    Optional<Long> firstEnd() {
        return byEnd.isEmpty() ? Optional.empty() : Optional.of(byEnd.firstKey());
    }

    int size() {
        return size;
    }
}
