package tidemark.recording;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Map;

/**
 * What a step took of a topic.
 *
 * @param topic as the run names it
 * @param id Kafka's own, which a topic that is made again does not keep
 * @param from for each partition, its first offset in the step
 * @param to and that of the next step
 * @param values how many were read, rejected or not
 * @param counts of the records with each remark, and of those that were not there to read
 */
public record OffsetRange(
        String topic,
        String id,
        Map<Integer, Long> from,
        Map<Integer, Long> to,
        long values,
        long rejected,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, Long> counts) {
    public OffsetRange {
        if (topic == null
                || id == null
                || from == null
                || to == null
                || !from.keySet().equals(to.keySet())) {
            throw new IllegalArgumentException(
                    "a step's topic needs its name and id, and 'from' and 'to' for each partition");
        }
    }

    /** A partition stands where a file would in a record's origin, under the name that Kafka gives it. */
    public static String file(String topic, int partition) {
        return topic + "-" + partition;
    }

    public List<String> files() {
        return to.keySet().stream().map(partition -> file(topic, partition)).toList();
    }

    /** Whether a run that has come so far has had all of another stretch. */
    public boolean covers(OffsetRange other) {
        return other.to.entrySet().stream().allMatch(end -> to.getOrDefault(end.getKey(), 0L) >= end.getValue());
    }
}
