package tidemark.recording;

import java.util.List;
import java.util.Map;

/**
 * What a step took of a topic.
 *
 * @param topic as the run names it
 * @param id Kafka's own, which a topic that is made again does not keep
 * @param from for each partition, its first offset in the step
 * @param to and that of the next step
 * @param counts of the records with each remark, and of those that were not there to read
 */
public record Stretch(
        String topic, String id, Map<Integer, Long> from, Map<Integer, Long> to, Map<String, Long> counts) {
    /** A partition stands where a file would in a record's origin, under the name that Kafka gives it. */
    public static String file(String topic, int partition) {
        return topic + "-" + partition;
    }

    public List<String> files() {
        return to.keySet().stream().map(partition -> file(topic, partition)).toList();
    }
}
