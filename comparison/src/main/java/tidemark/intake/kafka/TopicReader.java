package tidemark.intake.kafka;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A connection to a topic. It is in no consumer group, and sees committed records only. */
public final class TopicReader implements AutoCloseable {
    private static final Map<String, String> USUAL =
            Map.of("max.poll.records", "10000", "max.partition.fetch.bytes", "524288", "fetch.max.wait.ms", "20");
    private static final Map<String, String> FIXED = Map.of(
            "enable.auto.commit", "false",
            "allow.auto.create.topics", "false",
            "isolation.level", "read_committed",
            "auto.offset.reset", "none",
            "default.api.timeout.ms", Long.toString(Topic.PATIENCE.toMillis()));

    /**
     * What a topic holds now, as offsets for each partition.
     *
     * @param start the first of those that the user wants
     * @param end the one after its last committed record
     * @param behindTransaction how many offsets lie past the end, where a transaction that is still open hides them
     */
    public record Extent(
            String id,
            Map<Integer, Long> first,
            Map<Integer, Long> start,
            Map<Integer, Long> end,
            long behindTransaction) {}

    private final Topic topic;
    private final Consumer<byte[], byte[]> consumer;
    private final Admin admin;

    public TopicReader(Topic topic) {
        this.topic = topic;
        Map<String, Object> settings = topic.client(USUAL, FIXED);
        settings.keySet().removeIf(name -> name.startsWith("group."));
        consumer = topic.attempt(
                () -> new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer()));
        admin = topic.admin();
    }

    public Extent look() {
        return topic.attempt(() -> {
            TopicDescription description = topic.describe(admin);
            List<TopicPartition> all = description.partitions().stream()
                    .map(each -> new TopicPartition(topic.name(), each.partition()))
                    .toList();
            // First, so that a record which comes between the two looks is not taken for a hidden one.
            long written = written(all);
            Map<Integer, Long> end = numbered(consumer.endOffsets(all));
            Map<Integer, Long> first = numbered(consumer.beginningOffsets(all));
            Instant since = topic.access().since();
            return new Extent(
                    description.topicId().toString(),
                    first,
                    since == null ? first : at(since, all, end),
                    end,
                    Math.max(
                            0,
                            written
                                    - end.values().stream()
                                            .mapToLong(Long::longValue)
                                            .sum()));
        });
    }

    /** The sum of the partitions' ends, committed or not. */
    private long written(List<TopicPartition> partitions) throws InterruptedException, ExecutionException {
        return admin
                .listOffsets(partitions.stream().collect(Collectors.toMap(each -> each, each -> OffsetSpec.latest())))
                .all()
                .get()
                .values()
                .stream()
                .mapToLong(ListOffsetsResult.ListOffsetsResultInfo::offset)
                .sum();
    }

    private Map<Integer, Long> at(Instant time, List<TopicPartition> partitions, Map<Integer, Long> end) {
        Map<Integer, Long> offsets = new TreeMap<>(end);
        consumer.offsetsForTimes(
                        partitions.stream().collect(Collectors.toMap(each -> each, each -> time.toEpochMilli())))
                .forEach((partition, found) -> {
                    if (found != null) {
                        offsets.merge(partition.partition(), found.offset(), Math::min);
                    }
                });
        return offsets;
    }

    private static Map<Integer, Long> numbered(Map<TopicPartition, Long> offsets) {
        Map<Integer, Long> numbered = new TreeMap<>();
        offsets.forEach((partition, offset) -> numbered.put(partition.partition(), offset));
        return numbered;
    }

    /** It takes the place of any earlier one. */
    public Interleaving read(Map<Integer, Long> from, Map<Integer, Long> to) {
        return new Interleaving(topic, consumer, from, to);
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
        admin.close(Duration.ZERO);
    }
}
