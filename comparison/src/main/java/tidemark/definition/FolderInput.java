package tidemark.definition;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.intake.Address;
import tidemark.intake.Batching;
import tidemark.intake.columns.Cells;
import tidemark.intake.columns.RecordFiles;
import tidemark.intake.files.Cursor;
import tidemark.intake.files.ReadAhead;
import tidemark.intake.formats.Entry;
import tidemark.intake.formats.Fields;
import tidemark.intake.formats.Format;
import tidemark.intake.formats.JsonFields;
import tidemark.intake.formats.Raw;
import tidemark.intake.formats.RawLines;
import tidemark.intake.formats.Timestamps;
import tidemark.intake.formats.Unparsed;
import tidemark.intake.formats.Unreadable;
import tidemark.job.StreamInput;
import tidemark.notation.Times;
import tidemark.records.RawRecord;
import tidemark.records.RecordLine;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.rows.Type;

/**
 * One input of a job folder, and how its files or its topic become typed records.
 *
 * @param stream null for a static table
 * @param inferred whether {@code job.yaml} leaves its columns to the files
 * @param keepsRaw whether its steps hold each record as it stands, beside its typed row
 */
public record FolderInput(
        String name,
        Address address,
        RecordFiles files,
        Schema schema,
        @Nullable StreamInput stream,
        boolean inferred,
        boolean keepsRaw,
        @Nullable Batching batching)
        implements Format {
    /** To type a record is most of the work, and the engines wait for it. */
    private static final long READ_AHEAD_FROM_BYTES = 4_000_000;

    @Override
    public Format.Opened open(Raw file) throws IOException {
        if (stream != null && !stream.isTyped()) {
            return new Unparsed(name, files.reading()).open(file);
        }
        Format.Opened typed = open(
                file, (line, row, time) -> new Entry.Accepted(line, RecordLine.of(name, time, row), time, List.of()));
        if (file.file()
                .filter(path -> path.toFile().length() > READ_AHEAD_FROM_BYTES)
                .isPresent()) {
            typed = new Format.Opened(typed.name(), new ReadAhead<>(typed.entries()));
        }
        return keepsRaw && file.file().isPresent() && !file.isParquet()
                ? RawLines.beside(typed, name, file.file().get(), files.reading())
                : typed;
    }

    FolderInput batched(Batching other) {
        return new FolderInput(name, address, files, schema, stream, inferred, keepsRaw, other);
    }

    /** The line of a step for a record by itself. It has a typed row if it is JSON that gives one. */
    public String line(RawRecord raw) {
        try {
            if (requireNonNull(stream).isTyped() && raw.form() == RawRecord.Form.JSON && raw.value() != null) {
                JsonFields fields = JsonFields.parse(new String(raw.value(), UTF_8));
                Row row = read(fields, files::field, new Cells(files.times(), true));
                return withRaw(RecordLine.of(name, time(row), row), raw);
            }
        } catch (Unreadable untyped) {
            // Then only a side that parses for itself gets it.
        }
        return withRaw(RecordLine.untyped(name), raw);
    }

    public String withRaw(String line, RawRecord raw) {
        return keepsRaw ? RecordLine.withRaw(line, raw) : line;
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
            boolean isEventTime = stream != null && column.name().equals(stream.time());
            values.add((isEventTime ? cells.ofEventTime() : cells)
                    .read(
                            column,
                            Cells.node(
                                    fields,
                                    fieldOf.apply(column.name()),
                                    column.type().kind() == Type.Kind.STRING)));
        }
        return new Row(values);
    }

    /** Where a stream names its time, each record must have one that a watermark can follow. */
    public long time(Row record) throws Unreadable {
        if (stream == null || stream.time() == null) {
            return RecordLine.NO_TIME;
        }
        Instant time = stream.timeOf(record);
        if (time == null) {
            throw new Unreadable(stream.time() + ": the record has no event time");
        }
        if (!Times.isEventTime(time)) {
            throw new Unreadable(stream.time() + ": " + time + " is outside the years 1970 to 9998");
        }
        return time.toEpochMilli();
    }
}
