package tidemark.records;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record as it stood in the user's file or topic.
 *
 * @param timestamp Kafka's; null for a line of a file, whose partition and offset are then its place in the run
 * @param value null for a tombstone
 */
@SuppressWarnings("ArrayRecordComponent") // None is ever compared.
public record RawRecord(
        Form form,
        int partition,
        long offset,
        @Nullable Long timestamp,
        byte @Nullable [] key,
        List<Header> headers,
        byte @Nullable [] value) {
    /** What the input's records look like. A program that reads another form gets typed rows. */
    public enum Form {
        JSON,
        CSV,
        TEXT,
        /** The record is gone, or never was. This is the JSON of its typed row. */
        TYPED
    }

    @SuppressWarnings("ArrayRecordComponent")
    public record Header(String key, byte @Nullable [] value) {}

    public static RawRecord ofLine(Form form, byte[] line) {
        return new RawRecord(form, 0, 0, null, null, List.of(), line);
    }

    public boolean isFromTopic() {
        return timestamp != null;
    }
}
