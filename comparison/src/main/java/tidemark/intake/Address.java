package tidemark.intake;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import tidemark.intake.files.InputFiles;
import tidemark.intake.formats.Raw;
import tidemark.intake.kafka.Access;
import tidemark.intake.kafka.Topic;
import tidemark.intake.kafka.WholeTopic;
import tidemark.io.Disk;

/** Where an input is: in a file or a folder, or in a topic. Its text is what a user would type. */
public sealed interface Address {
    static Address parse(String text, Access kafka) {
        return Topic.isNamedBy(text) ? new OnKafka(Topic.parse(text, kafka)) : new OnDisk(Disk.path(text));
    }

    /** Empty for a topic. */
    Optional<Path> onDisk();

    /** With its path changed, if it has one. */
    default Address map(UnaryOperator<Path> change) {
        return onDisk().<Address>map(path -> new OnDisk(change.apply(path))).orElse(this);
    }

    default Address absolute() {
        return map(path -> path.toAbsolutePath().normalize());
    }

    /** All that it holds now, for a look outside a run. One that holds nothing is refused. */
    List<Raw> contents() throws IOException;

    record OnDisk(Path path) implements Address {
        @Override
        public Optional<Path> onDisk() {
            return Optional.of(path);
        }

        @Override
        public List<Raw> contents() throws IOException {
            return InputFiles.require(path).stream().map(Raw::of).toList();
        }

        @Override
        public String toString() {
            return path.toString();
        }
    }

    record OnKafka(Topic topic) implements Address {
        @Override
        public Optional<Path> onDisk() {
            return Optional.empty();
        }

        @Override
        public List<Raw> contents() {
            return List.of(new WholeTopic(topic));
        }

        @Override
        public String toString() {
            return topic.toString();
        }
    }
}
