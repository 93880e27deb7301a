package tidemark.intake.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.io.Disk;

/** Deals lines round a topic's partitions. Each is written once, even if the broker restarts meanwhile. */
public final class TopicWriter implements AutoCloseable {
    private final Topic topic;
    private final int partitions;
    private final List<Header> headers;
    private final Producer<byte[], byte[]> producer;
    private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
    private long sent;

    /**
     * Creates the topic if it is missing.
     *
     * @param wanted its number of partitions; null for those that it has, or else one
     * @param simulated whether the lines are made up
     */
    public TopicWriter(Topic topic, @Nullable Integer wanted, boolean simulated) {
        this.topic = topic;
        partitions = topic.attempt(() -> prepare(topic, Objects.requireNonNullElse(wanted, 1)));
        if (wanted != null && wanted != partitions) {
            throw new Refusal(topic + " is there already, with --partitions " + partitions
                    + ". Leave the option out, or name another topic.");
        }
        headers = simulated ? List.of(new RecordHeader(Topic.SIMULATED, new byte[0])) : List.of();
        Map<String, Object> settings =
                topic.client(Map.of("batch.size", "131072"), Map.of("enable.idempotence", "true", "acks", "all"));
        settings.remove("transactional.id");
        producer = topic.attempt(
                () -> new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer()));
    }

    private static int prepare(Topic topic, int partitions) throws ExecutionException, InterruptedException {
        Admin admin = topic.admin();
        try {
            return topic.describe(admin).partitions().size();
        } catch (ExecutionException failure) {
            if (!(failure.getCause() instanceof UnknownTopicOrPartitionException)) {
                throw failure;
            }
            admin.createTopics(List.of(new NewTopic(topic.name(), Optional.of(partitions), Optional.empty())))
                    .all()
                    .get();
            return partitions;
        } finally {
            admin.close(Duration.ZERO);
        }
    }

    /** Returns once the broker has them all. */
    public void write(Disk.Content lines) throws IOException {
        try (Writer text = new Lines()) {
            lines.writeTo(text);
        }
        producer.flush();
        requireNoFailure();
    }

    public long sent() {
        return sent;
    }

    private void send(String line) {
        requireNoFailure();
        ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(
                topic.name(), (int) (sent++ % partitions), (byte[]) null, line.getBytes(UTF_8), headers);
        Future<?> unused =
                topic.attempt(() -> producer.send(record, (written, cause) -> failure.compareAndSet(null, cause)));
    }

    private void requireNoFailure() {
        Exception cause = failure.get();
        if (cause != null) {
            throw topic.refusal(cause);
        }
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }

    private final class Lines extends Writer {
        private final StringBuilder line = new StringBuilder();

        @Override
        public void write(char[] text, int start, int length) {
            for (int at = start; at < start + length; at++) {
                if (text[at] == '\n') {
                    send(line.toString());
                    line.setLength(0);
                } else {
                    line.append(text[at]);
                }
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
