package tidemark.intake.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import tidemark.errors.Causes;
import tidemark.errors.Refusal;

/** {@code kafka://HOST:PORT/TOPIC}. */
public record Topic(String brokers, String name, Access access) {
    /** The longest that a broker may take to answer. */
    static final Duration PATIENCE = Duration.ofSeconds(10);

    /** The header of a record that the simulator made up. */
    static final String SIMULATED = "tidemark-simulator";

    private static final String BROKER = "(?:[\\w.-]+|\\[[\\p{XDigit}:.]+]):\\d{1,5}";
    private static final Pattern FORM =
            Pattern.compile("(?i)kafka://(" + BROKER + "(?:," + BROKER + ")*)/([\\w.-]{1,249})/?");

    public static boolean isNamedBy(String text) {
        return text.matches("(?is)kafka[\\w+.-]*:/.*");
    }

    /** The text is not repeated in a refusal, as it may hold a password. */
    public static Topic parse(String text, Access access) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new Refusal(
                    "A topic is written kafka://HOST:PORT/TOPIC, such as kafka://localhost:9092/logs. A login or any other setting goes in the file of --kafka-config.");
        }
        return new Topic(parts.group(1), parts.group(2), access);
    }

    /** The user's properties, between those that they may change and those that they may not. */
    Map<String, Object> client(Map<String, String> usual, Map<String, String> fixed) {
        Map<String, Object> all = new HashMap<>(Map.of("client.id", "tidemark", "enable.metrics.push", "false"));
        all.putAll(usual);
        all.putAll(access.properties());
        all.putAll(fixed);
        all.put("bootstrap.servers", brokers);
        return all;
    }

    Admin admin() {
        String patience = Long.toString(PATIENCE.toMillis());
        return attempt(() -> Admin.create(
                client(Map.of(), Map.of("default.api.timeout.ms", patience, "request.timeout.ms", patience))));
    }

    TopicDescription describe(Admin admin) throws ExecutionException, InterruptedException {
        return requireNonNull(
                admin.describeTopics(List.of(name)).allTopicNames().get().get(name));
    }

    /** Calls a client. Its own exception goes no further, not even as a cause, since it may quote a secret. */
    @SuppressWarnings("UnusedException")
    <T> T attempt(Callable<T> call) {
        try {
            return call.call();
        } catch (Refusal refusal) {
            throw refusal;
        } catch (Exception failure) {
            throw refusal(failure);
        }
    }

    Refusal refusal(Exception failure) {
        Predicate<Class<?>> is = kind -> Causes.chain(failure).anyMatch(kind::isInstance);
        if (is.test(UnknownTopicOrPartitionException.class)) {
            return new Outage("The broker at " + brokers + " has no topic " + name + ".");
        }
        if (is.test(TimeoutException.class)) {
            return silence();
        }
        if (is.test(OffsetOutOfRangeException.class)) {
            return new Outage("Records of " + this + " were removed while it was being read.");
        }
        String said = "Cannot use " + this + ": "
                + access.withoutSecrets(Causes.describe(failure))
                        .replaceFirst(
                                "Could not find a 'KafkaClient' entry.*",
                                "the login is missing. Give it as sasl.jaas.config.");
        return is.test(RetriableException.class) ? new Outage(said) : new Refusal(said);
    }

    Outage silence() {
        return new Outage("No answer from Kafka at " + brokers + " in " + PATIENCE.toSeconds()
                + " s. Is it running, and can the address that it advertises be reached? "
                + (access.properties().isEmpty()
                        ? "For TLS or a login, give --kafka-config."
                        : "Check security.protocol and sasl.mechanism too."));
    }

    @Override
    public String toString() {
        return "kafka://" + brokers + "/" + name;
    }
}
