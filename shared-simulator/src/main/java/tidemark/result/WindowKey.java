package tidemark.result;

import java.util.Comparator;
import java.util.List;
import tidemark.format.Csv;
import tidemark.format.Times;

/** One endpoint's window, from its start up to but not including its end. */
public record WindowKey(long start, long end, String endpoint) implements Comparable<WindowKey> {
    public static final List<String> COLUMNS = List.of("window_start", "window_end", "endpoint");

    private static final Comparator<WindowKey> ORDER = Comparator.comparingLong(WindowKey::start)
            .thenComparingLong(WindowKey::end)
            .thenComparing(WindowKey::endpoint, CodePoints::compare);

    public static WindowKey parse(List<String> cells) {
        return new WindowKey(Times.parseIso(cells.get(0)), Times.parseIso(cells.get(1)), Csv.unguard(cells.get(2)));
    }

    public List<String> cells() {
        return List.of(Times.iso(start), Times.iso(end), Csv.guard(endpoint));
    }

    @Override
    public int compareTo(WindowKey other) {
        return ORDER.compare(this, other);
    }
}
