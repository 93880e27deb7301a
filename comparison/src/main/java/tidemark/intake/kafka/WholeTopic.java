package tidemark.intake.kafka;

import org.jspecify.annotations.Nullable;
import tidemark.intake.files.Cursor;
import tidemark.intake.files.Reading;
import tidemark.intake.files.TextFile;
import tidemark.intake.formats.Raw;

/** A topic's values outside a run: to infer columns from, or to sample. */
public record WholeTopic(Topic topic) implements Raw {
    @Override
    public Cursor<TextFile.Numbered> lines(Reading reading) {
        TopicReader reader = new TopicReader(topic);
        try {
            TopicReader.Extent extent = reader.look();
            Interleaving messages = reader.read(extent.start(), extent.end());
            return new Cursor<Message>() {
                @Override
                public @Nullable Message next() {
                    return messages.next();
                }

                @Override
                public void close() {
                    reader.close();
                }
            }.map(message -> TopicValues.line(message, reading));
        } catch (RuntimeException failure) {
            reader.close();
            throw failure;
        }
    }

    @Override
    public String place(long line) {
        return topic + ", at offset " + line;
    }

    @Override
    public String toString() {
        return topic.toString();
    }
}
