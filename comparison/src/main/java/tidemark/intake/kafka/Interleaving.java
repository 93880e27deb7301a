package tidemark.intake.kafka;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import tidemark.records.RawRecord;

/**
 * A topic's records between two offsets of each partition, as one stream: the earliest of the partitions' next records,
 * again and again. So the order does not depend on how they were fetched, and memory holds one fetch for each partition.
 */
public final class Interleaving {
    private static final Duration POLL = Duration.ofMillis(100);

    /** Within a millisecond, records that were dealt round the partitions come in the order in which they were dealt. */
    private static final Comparator<Message> ORDER = Comparator.comparingLong(Message::time)
            .thenComparingLong(Message::offset)
            .thenComparingInt(Message::partition);

    private static final class Lane {
        final TopicPartition partition;
        final long end;
        final Deque<Message> waiting = new ArrayDeque<>();
        long fetched;

        Lane(TopicPartition partition, long start, long end) {
            this.partition = partition;
            this.end = end;
            fetched = start;
        }
    }

    private final Topic topic;
    private final Consumer<byte[], byte[]> consumer;
    private final Queue<Lane> ready = new PriorityQueue<>(Comparator.comparing(lane -> lane.waiting.element(), ORDER));
    private final List<Lane> empty = new ArrayList<>();

    Interleaving(Topic topic, Consumer<byte[], byte[]> consumer, Map<Integer, Long> from, Map<Integer, Long> to) {
        this.topic = topic;
        this.consumer = consumer;
        from.forEach((partition, start) ->
                queue(new Lane(new TopicPartition(topic.name(), partition), start, to.getOrDefault(partition, start))));
        consumer.assign(empty.stream().map(lane -> lane.partition).toList());
        empty.forEach(lane -> consumer.seek(lane.partition, lane.fetched));
    }

    /** Null at the end. */
    public @Nullable Message next() {
        for (long heard = empty.isEmpty() ? 0 : System.nanoTime(); !empty.isEmpty(); ) {
            if (topic.attempt(this::fetch)) {
                heard = System.nanoTime();
            } else if (System.nanoTime() - heard > Topic.PATIENCE.toNanos()) {
                throw topic.silence();
            }
        }
        Lane lane = ready.poll();
        if (lane == null) {
            return null;
        }
        Message message = lane.waiting.remove();
        queue(lane);
        return message;
    }

    /** Tells whether any partition went forward, if only past a transaction's marker. */
    private boolean fetch() {
        List<Lane> asked = List.copyOf(empty);
        consumer.pause(consumer.assignment());
        consumer.resume(asked.stream().map(lane -> lane.partition).toList());
        ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
        boolean forward = false;
        empty.clear();
        for (Lane lane : asked) {
            for (ConsumerRecord<byte[], byte[]> record : records.records(lane.partition)) {
                if (record.offset() < lane.end) {
                    lane.waiting.add(new Message(
                            record.partition(),
                            record.offset(),
                            record.timestamp(),
                            record.key(),
                            Stream.of(record.headers().toArray())
                                    .map(header -> new RawRecord.Header(header.key(), header.value()))
                                    .toList(),
                            record.value()));
                }
            }
            long position = consumer.position(lane.partition);
            forward |= position > lane.fetched;
            lane.fetched = position;
            queue(lane);
        }
        return forward;
    }

    private void queue(Lane lane) {
        if (!lane.waiting.isEmpty()) {
            ready.add(lane);
        } else if (lane.fetched < lane.end) {
            empty.add(lane);
        }
    }
}
