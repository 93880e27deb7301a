package tidemark.logs.explain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tidemark.logs.model.Fate;
import tidemark.logs.model.Line;

/** The lines that the two clocks treat differently, by endpoint. */
final class Disputes {
    private final Map<String, List<Arrival>> keptByOne = new HashMap<>();
    private final Map<String, List<Arrival>> splits = new HashMap<>();

    void see(Arrival arrival) {
        Fate event = arrival.onEventClock();
        String endpoint = arrival.line().request().endpoint();
        if (arrival.isDisputed()) {
            keptByOne.computeIfAbsent(endpoint, first -> new ArrayList<>()).add(arrival);
        } else if (event != null && startsASecondSession(arrival.line(), arrival.onBatchClock(), event)) {
            splits.computeIfAbsent(endpoint, first -> new ArrayList<>()).add(arrival);
        }
    }

    /** Both keep the line, but the event clock has already closed the session that it joins on the batch clock. */
    private static boolean startsASecondSession(Line line, Fate batch, Fate event) {
        return !event.counted().isEmpty()
                && event.counted().get(0).start() == line.time()
                && batch.counted().get(0).start() < line.time();
    }

    List<Arrival> keptByOne(String endpoint) {
        return keptByOne.getOrDefault(endpoint, List.of());
    }

    List<Arrival> splits(String endpoint) {
        return splits.getOrDefault(endpoint, List.of());
    }
}
