package tidemark.intake.kafka;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.intake.files.Cursor;
import tidemark.intake.files.Reading;
import tidemark.intake.files.TextFile;
import tidemark.intake.formats.Entry;
import tidemark.intake.formats.Format;
import tidemark.intake.formats.Raw;
import tidemark.intake.formats.Table;
import tidemark.intake.formats.Unreadable;
import tidemark.recording.OffsetRange;
import tidemark.recording.Origin;
import tidemark.records.RawRecord;

/** Reads a topic's values one at a time, each as a line of the format that its first ones show. */
public final class TopicValues implements Raw {
    /** Confluent's serialisers put a zero byte and a schema's id before each value. */
    private static final int FRAME = 5;

    private final Topic topic;
    private final List<Message> head;
    private final Format.Opened opened;
    private Reading reading = Reading.USUAL;
    private TextFile.@Nullable Numbered handed;
    private int partition;

    public TopicValues(Topic topic, List<Message> head, Format format) throws IOException {
        this.topic = topic;
        this.head = head;
        opened = format.open(this);
    }

    /** Null for a tombstone, or a blank value. JSON may span lines, and is put on one. */
    static TextFile.@Nullable Numbered line(Message message, Reading reading) {
        byte[] value = Objects.requireNonNullElse(message.value(), new byte[0]);
        int start = isFramedJson(value) ? FRAME : 0;
        String text = new String(value, start, value.length - start, reading.charset());
        int end = text.length();
        while (end > 0 && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
            end--;
        }
        text = text.substring(text.startsWith("\uFEFF") ? 1 : 0, end);
        if (Table.spansLines(text) && text.stripLeading().startsWith("{")) {
            text = text.replace('\r', ' ').replace('\n', ' ');
        }
        return text.isBlank() ? null : new TextFile.Numbered(message.offset(), text);
    }

    private static boolean isFramed(byte[] value) {
        return value.length > FRAME && value[0] == 0 && value[1] == 0;
    }

    private static boolean isFramedJson(byte[] value) {
        return isFramed(value) && value[FRAME] == '{' && value[value.length - 1] == '}';
    }

    public RawRecord.Form form(byte[] value) {
        return opened.form(value);
    }

    public String format() {
        return opened.name();
    }

    /** A value that is no record is rejected, where a file's blank line or header would be passed over. */
    public Entry read(Message message) throws IOException {
        byte[] value = requireNonNull(message.value());
        if (isFramed(value) && !isFramedJson(value)) {
            return new Entry.Rejected(
                    message.offset(),
                    "it is Avro or Protobuf in Confluent's framing, with the schema id "
                            + ByteBuffer.wrap(value).getInt(1)
                            + ", and no registry is asked. Export the records as JSON",
                    new String(value, reading.charset()));
        }
        Entry entry = readText(message);
        return isFramed(value) && entry instanceof Entry.Accepted good ? good.with("confluentFraming") : entry;
    }

    private Entry readText(Message message) throws IOException {
        TextFile.Numbered line = line(message, reading);
        if (line == null) {
            return new Entry.Rejected(message.offset(), "the value is empty", "");
        }
        if (line.text().length() > TextFile.LONGEST_LINE) {
            throw new Refusal(String.format(
                    Locale.ROOT,
                    "%s has a value longer than the limit of %,d characters.",
                    topic,
                    TextFile.LONGEST_LINE));
        }
        if (Table.spansLines(line.text())) {
            return new Entry.Rejected(
                    line.line(),
                    line.text().indexOf('\0') >= 0
                            ? Unreadable.NOT_TEXT
                            : "the value has several lines, and must be one record",
                    line.text());
        }
        partition = message.partition();
        handed = line;
        return Objects.requireNonNullElseGet(
                opened.entries().next(), () -> new Entry.Rejected(line.line(), "a header, and no record", line.text()));
    }

    /** Lets the format make the checks that wait for the end, such as for a field that no record had. */
    public void end() throws IOException {
        opened.entries().next();
    }

    @Override
    public Cursor<TextFile.Numbered> lines(Reading given) {
        reading = given;
        return new Cursor<>() {
            @Override
            public TextFile.@Nullable Numbered next() {
                TextFile.Numbered line = handed;
                handed = null;
                return line;
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public List<String> head(Reading given, int most) {
        return head.stream()
                .flatMap(message -> Stream.ofNullable(line(message, given)))
                .limit(most)
                .map(TextFile.Numbered::text)
                .toList();
    }

    @Override
    public String place(long offset) {
        return new Origin(OffsetRange.file(topic.name(), partition), offset).toString();
    }

    @Override
    public String toString() {
        return topic.toString();
    }
}
