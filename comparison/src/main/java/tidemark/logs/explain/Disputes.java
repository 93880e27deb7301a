package tidemark.logs.explain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tidemark.logs.model.Fate;

/** The lines that the two clocks treat differently, by endpoint. */
final class Disputes {
    private final Map<String, List<Arrival>> keptByOne = new HashMap<>();
    private final Map<String, List<Arrival>> splits = new HashMap<>();

    void see(Arrival arrival) {
        Fate event = arrival.onEventClock();
        String endpoint = arrival.line().request().endpoint();
        if (arrival.isDisputed()) {
            keptByOne.computeIfAbsent(endpoint, first -> new ArrayList<>()).add(arrival);
        } else if (event != null
                && (startsASecondSession(event, arrival.onBatchClock())
                        || startsASecondSession(arrival.onBatchClock(), event))) {
            splits.computeIfAbsent(endpoint, first -> new ArrayList<>()).add(arrival);
        }
    }

    /** Both keep the line, but one clock has already closed the session that it joins on the other. */
    static boolean startsASecondSession(Fate one, Fate other) {
        long time = one.line().time();
        return !one.counted().isEmpty()
                && one.counted().get(0).start() == time
                && other.counted().get(0).start() < time;
    }

    List<Arrival> keptByOne(String endpoint) {
        return keptByOne.getOrDefault(endpoint, List.of());
    }

    List<Arrival> splits(String endpoint) {
        return splits.getOrDefault(endpoint, List.of());
    }
}
