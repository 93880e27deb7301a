package tidemark.cli.options;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Properties;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tidemark.errors.Refusal;
import tidemark.intake.files.InputFiles;
import tidemark.intake.files.Reading;
import tidemark.intake.files.TextFile;
import tidemark.intake.formats.Timestamps;
import tidemark.intake.formats.Unreadable;
import tidemark.intake.kafka.Access;
import tidemark.notation.Durations;

/** How a broker is reached. */
public class KafkaOptions {
    @Option(
            names = "--kafka-config",
            paramLabel = "FILE",
            description = "The Kafka client's properties, such as those for TLS and a login.")
    @Nullable
    Path config;

    public Access access() throws IOException {
        Properties properties = new Properties();
        if (config != null) {
            try (Reader text = TextFile.reader(
                    InputFiles.isPipe(config) ? config : InputFiles.requireFile(config, "Kafka client's properties"),
                    Reading.USUAL)) {
                properties.load(text);
            } catch (IllegalArgumentException malformed) {
                throw new Refusal(
                        config + " is not a properties file. In one, a backslash is written twice.", malformed);
            }
        }
        return new Access(
                properties.stringPropertyNames().stream()
                        .collect(Collectors.toMap(name -> name, properties::getProperty)),
                since());
    }

    @Nullable
    Instant since() {
        return null;
    }

    /** And from where its topics are read. */
    public static final class ForReading extends KafkaOptions {
        @Option(
                names = "--since",
                paramLabel = "TIME",
                description =
                        "Read a topic from this Kafka timestamp on: 2024-01-15T08:00 in UTC, or 2h for so long ago.")
        @Nullable
        String since;

        @Override
        @Nullable
        Instant since() {
            try {
                return since == null
                        ? null
                        : since.matches("(\\d+[a-z]+)+")
                                ? Instant.now().minus(Durations.parse(since))
                                : Instant.ofEpochMilli(Timestamps.parse(
                                        since.matches("\\d{4}-\\d\\d-\\d\\d") ? since + "T00:00" : since));
            } catch (Unreadable malformed) {
                throw new Refusal(
                        "--since takes a time like 2024-01-15T08:00, or a duration like 2h, not '" + since + "'.",
                        malformed);
            }
        }
    }
}
