package tidemark.flink.harness.sql;

import java.util.Map;
import java.util.regex.Pattern;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.source.abilities.SupportsWatermarkPushDown;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.flink.harness.clock.RecordReader;
import tidemark.history.NotTried;
import tidemark.job.Clock;
import tidemark.job.StreamInput;
import tidemark.side.Notes;

/** A stream as a script's table: read by its own format where that can be, and with its own watermark or none. */
sealed class StreamSource extends InputSource {
    /** Options by which a connector would read other records, or go by the wall clock. */
    private static final Pattern NOT_APPLIED =
            Pattern.compile("scan\\.startup\\.mode=(?!earliest-offset|group-offsets).*"
                    + "|scan\\.bounded\\.mode=(?!unbounded).*|scan\\.watermark\\.(idle-timeout|alignment\\.group)=.*"
                    + "|source\\.path\\.regex-pattern=.*|properties\\.isolation\\.level=read_uncommitted");

    private final StreamInput stream;
    private final @Nullable TableFormat format;

    @Nullable
    WatermarkClause clause;

    /**
     * Flink's file connector leaves the watermark to a later operator, which computes the event time only once. But only the
     * source sees a record's partition, and a typed row needs the clause to tell its unit.
     */
    static StreamSource of(Feeds feeds, StreamInput stream, DeclaredTable table) {
        boolean later = table.connector().equals("filesystem")
                && !stream.isTyped()
                && feeds.task().job().clock() != Clock.NATIVE;
        return later ? new StreamSource(feeds, stream, table) : new WithWatermark(feeds, stream, table);
    }

    private StreamSource(Feeds feeds, StreamInput stream, DeclaredTable table) {
        super(feeds, stream.name(), table);
        this.stream = stream;
        format = TableFormat.of(table);
        String log = table.connector().matches(".*-cdc|upsert-.*") ? table.connector() : table.format();
        if (table.connector().matches(".*-cdc|upsert-(?!kafka).*")
                || (format == null && (DeclaredTable.isChangeLog(log) || log.startsWith("upsert-")))) {
            throw mistake(
                    "the table " + table.name() + " gets its change log from " + log
                            + (table.format().isEmpty() || log.equals(table.format()) ? "" : " in " + table.format())
                            + ", which cannot run here, and its changes would be taken for new rows. Declare it with"
                            + " 'connector' = 'kafka' and 'format' = 'debezium-json', or upsert-kafka and json, and give it such records");
        }
    }

    @Override
    DataStream<RowData> rows(ScanContext context) {
        Notes notes = feeds.task().notes();
        if (!getChangelogMode().containsOnly(RowKind.INSERT)) {
            feeds.clock().noteChangeLog();
        }
        table.options().forEach((name, value) -> {
            if (NOT_APPLIED.matcher(name + "=" + value).matches()) {
                notes.add(new NotTried(NotTried.Kind.SETTING, name));
            }
        });
        return feeds.clock()
                .source(
                        feeds.lines(),
                        input,
                        reader(context, notes),
                        InternalTypeInfo.of(produced),
                        clause == null
                                ? null
                                : clause.eventTime(feeds.task().job().zone()));
    }

    private RecordReader<String, RowData> reader(ScanContext context, Notes notes) {
        if (format == null) {
            noteTypedRows();
            return typed();
        }
        if (!table.isKafka() && !table.connector().equals("filesystem")) {
            notes.add(new NotTried(NotTried.Kind.SOURCE, table.name(), table.connector()));
        }
        RecordReader<String, RowData> typed;
        try {
            typed = stream.isTyped() ? typed() : null;
        } catch (Refusal lacksColumn) {
            // It matters only if a record comes that the format cannot read.
            typed = (line, rows) -> {
                throw lacksColumn;
            };
        }
        return new TableReader(
                table,
                produced,
                metadata,
                keyed -> format.decoder(context, columns, metadata, keyed),
                typed,
                feeds.task());
    }

    private RecordReader<String, RowData> typed() {
        if (!stream.isTyped()) {
            throw mistake(
                    "the table " + input + " has no format that reads this input's records, and so needs typed rows."
                            + " Add 'parsed: true' under it in job.yaml");
        }
        return (clause == null || stream.time() == null ? projection() : clause.fitted(projection(), stream.time()))
                .reader();
    }

    @Override
    public Map<String, DataType> listReadableMetadata() {
        return format == null ? table.metadata() : format.metadata();
    }

    @Override
    public ChangelogMode getChangelogMode() {
        return format == null ? ChangelogMode.insertOnly() : format.changes();
    }

    private static final class WithWatermark extends StreamSource implements SupportsWatermarkPushDown {
        WithWatermark(Feeds feeds, StreamInput stream, DeclaredTable table) {
            super(feeds, stream, table);
        }

        @Override
        public void applyWatermark(WatermarkStrategy<RowData> strategy) {
            clause = new WatermarkClause(table, strategy);
        }
    }
}
