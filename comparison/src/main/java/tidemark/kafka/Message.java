package tidemark.kafka;

import org.jspecify.annotations.Nullable;

/**
 * A record of a topic.
 *
 * @param time Kafka's timestamp, which need not be the event time
 * @param value null for a tombstone
 */
@SuppressWarnings("ArrayRecordComponent") // None is ever compared.
public record Message(int partition, long offset, long time, byte @Nullable [] value, boolean simulated) {}
