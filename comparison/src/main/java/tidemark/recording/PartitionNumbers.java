package tidemark.recording;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tidemark.errors.Refusal;
import tidemark.runfolder.Partitions;

/** The partitions of a recording that is being made. Each keeps the number that it was given when it first appeared. */
final class PartitionNumbers {
    /** After each record, Flink looks at every partition's watermark. */
    private static final int MOST_PARTITIONS = 10_000;

    private final Map<String, List<Partitions.Partition>> byStream = new LinkedHashMap<>();
    private final Map<String, Map<String, Integer>> numbers = new HashMap<>();

    PartitionNumbers(Partitions earlier) {
        earlier.byStream().forEach((stream, own) -> own.forEach(each -> number(stream, each.name(), each.firstStep())));
    }

    /** @param step from which it counts, if it is new */
    int number(String stream, String name, int step) {
        Map<String, Integer> known = numbers.computeIfAbsent(stream, first -> new HashMap<>());
        Integer number = known.get(name);
        if (number != null) {
            return number;
        }
        if (known.size() == MOST_PARTITIONS) {
            throw new Refusal(String.format(
                    Locale.ROOT,
                    "%s has more than the limit of %,d partitions. Split it by a column with fewer values.",
                    stream,
                    MOST_PARTITIONS));
        }
        byStream.computeIfAbsent(stream, first -> new ArrayList<>()).add(new Partitions.Partition(name, step));
        known.put(name, known.size());
        return known.size() - 1;
    }

    Partitions partitions() {
        Map<String, List<Partitions.Partition>> copy = new LinkedHashMap<>(byStream);
        copy.replaceAll((stream, own) -> List.copyOf(own));
        return new Partitions(copy);
    }
}
