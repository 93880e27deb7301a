package tidemark.intake.kafka;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.records.RawRecord;

/**
 * A record of a topic.
 *
 * @param time Kafka's timestamp, which need not be the event time
 * @param value null for a tombstone
 */
@SuppressWarnings("ArrayRecordComponent") // None is ever compared.
public record Message(
        int partition,
        long offset,
        long time,
        byte @Nullable [] key,
        List<RawRecord.Header> headers,
        byte @Nullable [] value) {
    public boolean simulated() {
        return headers.stream().anyMatch(header -> header.key().equals(Topic.SIMULATED));
    }

    public RawRecord raw(RawRecord.Form form) {
        return new RawRecord(form, partition, offset, time, key, headers, value);
    }
}
