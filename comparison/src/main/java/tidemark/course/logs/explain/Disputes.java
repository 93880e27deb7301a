package tidemark.course.logs.explain;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import tidemark.course.logs.model.Fate;
import tidemark.course.logs.model.WindowKey;

/** The lines that the two clocks treat differently, by endpoint and time. */
final class Disputes {
    private final ByTime keptByOne = new ByTime();
    private final ByTime splits = new ByTime();

    private static final class ByTime {
        private final Map<String, NavigableMap<Long, List<Arrival>>> endpoints = new HashMap<>();

        void add(Arrival arrival) {
            endpoints
                    .computeIfAbsent(arrival.line().request().endpoint(), first -> new TreeMap<>())
                    .computeIfAbsent(arrival.line().time(), first -> new ArrayList<>(1))
                    .add(arrival);
        }

        List<Arrival> inside(WindowKey span) {
            return endpoints
                    .getOrDefault(span.endpoint(), Collections.emptyNavigableMap())
                    .subMap(span.start(), span.end())
                    .values()
                    .stream()
                    .flatMap(List::stream)
                    .sorted(Comparator.comparingLong(Arrival::position))
                    .toList();
        }
    }

    void see(Arrival arrival) {
        Fate event = arrival.onEventClock();

        if (arrival.isDisputed()) {
            keptByOne.add(arrival);
        } else if (event != null
                && (startsASecondSession(event, arrival.onBatchClock())
                        || startsASecondSession(arrival.onBatchClock(), event))) {
            splits.add(arrival);
        }
    }

    /** Both keep the line, but one clock has already closed the session that it joins on the other. */
    static boolean startsASecondSession(Fate one, Fate other) {
        long time = one.line().time();
        return !one.counted().isEmpty()
                && one.counted().get(0).start() == time
                && other.counted().get(0).start() < time;
    }

    /** Those dated within a span, in the order of arrival. */
    List<Arrival> keptByOne(WindowKey span) {
        return keptByOne.inside(span);
    }

    List<Arrival> splits(WindowKey span) {
        return splits.inside(span);
    }
}
