package tidemark.flink.harness.sql;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.flink.harness.clock.RecordReader;
import tidemark.history.NotTried;
import tidemark.job.StepFormat;
import tidemark.records.RawRecord;
import tidemark.records.RecordLine;
import tidemark.side.Notes;
import tidemark.side.Task;

/** Reads a declared table's records with its own format. Where that is not for the form that they have, it takes their typed rows. */
final class TableReader implements RecordReader<String, RowData> {
    private final String table;
    private final String format;
    private final boolean isChangeLog;
    private final boolean upserts;
    private final boolean readsTimestamp;
    private final RowData.FieldGetter[] fields;
    private final TableFormat.Decoder ofTopic;
    private final TableFormat.Decoder ofFile;

    /** Null if the input has no typed rows. The format then gets every record, whatever its form. */
    private final @Nullable RecordReader<String, RowData> typed;

    private final Notes notes;
    private final StepFormat steps;

    /** What is supplied once a file's line has come, or a row of CSV. Each is noted once. */
    private final List<NotTried> forLines = new ArrayList<>();

    private final List<NotTried> forCsv = new ArrayList<>();
    private final List<NotTried> forTyped = new ArrayList<>();

    TableReader(
            DeclaredTable table,
            RowType produced,
            List<String> metadata,
            Function<Boolean, TableFormat.Decoder> decoders,
            @Nullable RecordReader<String, RowData> typed,
            Task task) {
        this.table = table.name();
        this.typed = typed;
        notes = task.notes();
        steps = task.job().stepFormat();
        format = table.format();
        isChangeLog = DeclaredTable.isChangeLog(format);
        upserts = table.connector().equals("upsert-kafka");
        readsTimestamp = metadata.contains("timestamp");
        ofTopic = decoders.apply(true);
        ofFile = decoders.apply(false);
        fields = IntStream.range(0, produced.getFieldCount())
                .mapToObj(at -> RowData.createFieldGetter(produced.getTypeAt(at).copy(true), ofTopic.places()[at]))
                .toArray(RowData.FieldGetter[]::new);
        Stream.concat(
                        metadata.stream(),
                        Stream.of("key").filter(key -> table.options().containsKey("key.format")))
                .filter(key -> !key.startsWith("value.") && !key.equals("topic"))
                .forEach(key -> forLines.add(new NotTried(NotTried.Kind.METADATA, table.name(), key)));
        if (table.connector().equals("filesystem")) {
            forCsv.add(new NotTried(NotTried.Kind.HEADER, table.name()));
        }
        forTyped.add(new NotTried(NotTried.Kind.PARSING, table.name(), format));
    }

    @Override
    public void open(DeserializationSchema.InitializationContext context) throws Exception {
        ofTopic.reader().open(context);
        ofFile.reader().open(context);
    }

    @Override
    public void read(String line, ObjLongConsumer<RowData> rows) throws Exception {
        RawRecord raw = typed != null && steps.bare() == null && !reads(RecordLine.form(line)) ? null : steps.raw(line);
        if (raw == null || raw.form() == RawRecord.Form.TYPED) {
            readTyped(line, rows);
            return;
        }
        if (!raw.isFromTopic()) {
            if (readsTimestamp && steps.time(line) == RecordLine.NO_TIME) {
                throw new Refusal(
                        "the table " + table + " reads Kafka's timestamp, and a file's line has none. Name the"
                                + " column that stands for it with 'time' in job.yaml");
            }
            note(forLines);
        }
        if (raw.form() == RawRecord.Form.CSV) {
            note(forCsv);
        }
        (raw.isFromTopic() ? ofTopic : ofFile)
                .reader()
                .read(raw, steps.time(line), (row, timestamp) -> rows.accept(project(row), timestamp));
    }

    private boolean reads(RawRecord.@Nullable Form form) {
        return form == null || format.equals("raw") || format.endsWith("json") == (form == RawRecord.Form.JSON);
    }

    private void readTyped(String line, ObjLongConsumer<RowData> rows) throws Exception {
        if (isChangeLog) {
            throw new Refusal("the table " + table + " reads a change log in " + format
                    + ", and gets a typed row, which holds no change. Give it the log's own JSON records");
        }
        note(forTyped);
        requireNonNull(typed).read(line, (row, timestamp) -> {
            row.setRowKind(kind(row));
            rows.accept(row, timestamp);
        });
    }

    private RowData project(RowData row) {
        GenericRowData projected = new GenericRowData(kind(row), fields.length);
        for (int at = 0; at < fields.length; at++) {
            projected.setField(at, fields[at].getFieldOrNull(row));
        }
        return projected;
    }

    private RowKind kind(RowData row) {
        return upserts && row.getRowKind() == RowKind.INSERT ? RowKind.UPDATE_AFTER : row.getRowKind();
    }

    private void note(List<NotTried> supplied) {
        supplied.forEach(notes::add);
        supplied.clear();
    }
}
