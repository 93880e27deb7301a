package tidemark.intake.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import tidemark.Cli;
import tidemark.Fixtures;
import tidemark.io.Disk;

/** The broker of {@code scripts/cluster}, on a free port of loopback, for all the tests of a class. */
final class Broker implements BeforeAllCallback, AfterAllCallback {
    /** Retention must leave the records. */
    private final Instant start = Instant.now().minus(Duration.ofHours(1)).truncatedTo(ChronoUnit.SECONDS);

    private Path folder;
    private String port;
    private Admin admin;

    @Override
    public void beforeAll(ExtensionContext context) throws Exception {
        folder = Files.createTempDirectory("tidemark broker");
        port = Fixtures.freePort();
        script("start");
        admin = Admin.create(client());
    }

    @Override
    public void afterAll(ExtensionContext context) throws Exception {
        admin.close(Duration.ZERO);
        script("stop");
        assertThat(ProcessHandle.allProcesses()
                        .filter(process ->
                                process.info().commandLine().orElse("").contains(folder.toString())))
                .isEmpty();
        Disk.delete(folder);
    }

    void script(String command) throws Exception {
        ProcessBuilder script = Cli.process(Fixtures.HOME.resolve("scripts/cluster"), command, "kafka");
        script.environment().putAll(Map.of("TIDEMARK_CLUSTER_DIR", folder.toString(), "TIDEMARK_KAFKA_PORT", port));
        Cli.finish(script).expect(0);
    }

    String address() {
        return "127.0.0.1:" + port;
    }

    String url(String topic) {
        return "kafka://" + address() + "/" + topic;
    }

    Admin admin() {
        return admin;
    }

    /** Returns its URL. */
    String create(String topic, int partitions) throws Exception {
        admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1)))
                .all()
                .get();
        return url(topic);
    }

    Producer<String, String> producer(Map<String, Object> settings) {
        Map<String, Object> all = new HashMap<>(client());
        all.putAll(settings);
        return new KafkaProducer<>(all, new StringSerializer(), new StringSerializer());
    }

    ProducerRecord<String, String> record(String topic, int partition, int second, String value) {
        return new ProducerRecord<>(topic, partition, at(second).toEpochMilli(), "key", value);
    }

    Instant at(int second) {
        return start.plusSeconds(second);
    }

    void send(List<ProducerRecord<String, String>> records) throws Exception {
        try (Producer<String, String> producer = producer(Map.of("linger.ms", 0))) {
            for (ProducerRecord<String, String> record : records) {
                producer.send(record).get();
            }
        }
    }

    private Map<String, Object> client() {
        return Map.of("bootstrap.servers", address());
    }
}
