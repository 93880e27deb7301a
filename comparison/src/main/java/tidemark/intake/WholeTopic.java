package tidemark.intake;

import org.jspecify.annotations.Nullable;
import tidemark.kafka.Interleaving;
import tidemark.kafka.Message;
import tidemark.kafka.Topic;
import tidemark.kafka.TopicReader;

/** A topic's values outside a run: to infer columns from, or to sample. */
record WholeTopic(Topic topic) implements Raw {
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
