package tidemark.folder.intake;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tidemark.folder.FolderJob;
import tidemark.folder.RecordLine;
import tidemark.history.Row;
import tidemark.history.Rows;
import tidemark.history.Schema;
import tidemark.history.Type;
import tidemark.intake.Address;
import tidemark.intake.Batching;
import tidemark.intake.Cursor;
import tidemark.intake.Entry;
import tidemark.intake.Fields;
import tidemark.intake.Format;
import tidemark.intake.Raw;
import tidemark.intake.Timestamps;
import tidemark.intake.Unreadable;
import tidemark.text.Refusal;
import tidemark.text.Times;

/**
 * One input of a job folder, and how its files or its topic become typed records.
 *
 * @param stream null for a static table
 * @param inferred whether {@code job.yaml} leaves its columns to the files
 */
public record FolderInput(
        String name,
        Address address,
        RecordFiles files,
        Schema schema,
        FolderJob.@Nullable Timed stream,
        boolean inferred,
        @Nullable Batching batching) {

    public Format format() {
        return file -> open(
                file,
                (line, row, time) ->
                        new Entry.Accepted(line, RecordLine.write(requireNonNull(stream), row), time, List.of()));
    }

    /** In a static table every row matters, so one that cannot be read is refused. */
    public Rows table() throws IOException {
        List<Row> rows = new ArrayList<>();
        for (Raw file : address.contents()) {
            try (Cursor<Entry> entries = open(file, (line, row, time) -> {
                        rows.add(row);
                        return new Entry.Accepted(line, "", time, List.of());
                    })
                    .entries()) {
                for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
                    if (entry instanceof Entry.Rejected bad) {
                        throw new Refusal(file + ":" + bad.line() + ": " + bad.reason()
                                + ". Every row of a static table must be readable.");
                    }
                }
            }
        }
        return new Rows(schema, rows);
    }

    private interface Taker {
        Entry.Accepted take(long line, Row row, long time);
    }

    private Format.Opened open(Raw file, Taker taker) throws IOException {
        Timestamps.Parser times = files.times();
        List<String> names = schema.columns().stream().map(Schema.Column::name).toList();
        return files.open(file, names, stream == null ? null : stream.time(), item -> {
            Row row = read(item.fields(), files::field, new Cells(times, item.pointIsDecimal()));
            return taker.take(item.line(), row, time(row));
        });
    }

    public Row read(Fields fields, UnaryOperator<String> fieldOf, Cells cells) throws Unreadable {
        List<@Nullable Object> values = new ArrayList<>();
        for (Schema.Column column : schema.columns()) {
            values.add(cells.read(
                    column,
                    Cells.node(
                            fields, fieldOf.apply(column.name()), column.type().kind() == Type.Kind.STRING)));
        }
        return new Row(values);
    }

    /** A stream's record must have a time that a watermark can follow. */
    public long time(Row record) throws Unreadable {
        if (stream == null) {
            return 0;
        }
        if (!(record.get(schema.columns().indexOf(new Schema.Column(stream.time(), Type.TIMESTAMP)))
                instanceof Instant time)) {
            throw new Unreadable(stream.time() + ": the record has no event time");
        }
        if (time.toEpochMilli() < Times.FIRST || time.toEpochMilli() > Times.LAST) {
            throw new Unreadable(stream.time() + ": " + time + " is outside the years 1970 to 9998");
        }
        return time.toEpochMilli();
    }
}
