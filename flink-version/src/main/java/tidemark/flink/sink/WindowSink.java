package tidemark.flink.sink;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.formats.parquet.row.ParquetRowDataBuilder;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.filesystem.OutputFileConfig;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.BasePathBucketAssigner;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.io.LocalInputFile;
import tidemark.flink.clock.Progress;
import tidemark.flink.records.WindowResult;
import tidemark.format.Csv;
import tidemark.format.Disk;
import tidemark.result.Measure;
import tidemark.result.WindowKey;
import tidemark.result.WindowRow;
import tidemark.side.Task;

/** The sink of append mode: closed windows in Parquet, committed at each checkpoint. */
public record WindowSink(Task task) {
    private static final RowType COLUMNS = (RowType) DataTypes.ROW(
                    DataTypes.FIELD("window_start", DataTypes.TIMESTAMP(3)),
                    DataTypes.FIELD("window_end", DataTypes.TIMESTAMP(3)),
                    DataTypes.FIELD("endpoint", DataTypes.STRING()),
                    DataTypes.FIELD("requests", DataTypes.BIGINT()),
                    DataTypes.FIELD("errors", DataTypes.BIGINT()),
                    DataTypes.FIELD("error_rate", DataTypes.DOUBLE()),
                    DataTypes.FIELD("p95_ms", DataTypes.INT()))
            .getLogicalType();

    public void attach(DataStream<WindowResult> windows, Progress progress) {
        org.apache.hadoop.conf.Configuration options = new org.apache.hadoop.conf.Configuration(false);
        options.set("parquet.compression", "UNCOMPRESSED");
        options.set("parquet.write.int64.timestamp", "true");
        options.set("parquet.timestamp.time.unit", "millis");
        boolean inUtc = true;
        FileSink<RowData> parquet = FileSink.forBulkFormat(
                        org.apache.flink.core.fs.Path.fromLocalFile(
                                task.parquet().toFile()),
                        ParquetRowDataBuilder.createWriterFactory(COLUMNS, options, inUtc))
                .withBucketAssigner(new BasePathBucketAssigner<>())
                .withOutputFileConfig(new OutputFileConfig("part", ".parquet"))
                .build();
        windows.transform(
                        "flush gate",
                        windows.getType(),
                        new FlushGate(progress, openFolder().toUri()))
                .map(WindowSink::toRow)
                .sinkTo(parquet)
                .uid("parquet");
    }

    /** Reads the committed files. Those that a crash left uncommitted are hidden. */
    public List<Measure> closed() throws IOException {
        List<Measure> windows = new ArrayList<>();
        for (Path file : Disk.visible(task.parquet())) {
            try (ParquetReader<Group> rows = new GroupReader(file).build()) {
                for (Group row = rows.read(); row != null; row = rows.read()) {
                    windows.add(fromRow(row));
                }
            }
        }
        return windows;
    }

    /** Takes the windows that a flush has just set aside. */
    public List<WindowRow> takeOpen() throws IOException {
        List<WindowRow> windows = Csv.read(openFolder().resolve("0.csv"), WindowRow.COLUMNS, WindowRow::parse);
        Disk.delete(openFolder());
        return windows;
    }

    private Path openFolder() {
        return task.work().resolve("open");
    }

    private static RowData toRow(WindowResult window) {
        return GenericRowData.of(
                TimestampData.fromEpochMillis(window.start()),
                TimestampData.fromEpochMillis(window.end()),
                StringData.fromString(window.endpoint()),
                window.requests(),
                window.errors(),
                window.errorRate(),
                window.p95());
    }

    private static Measure fromRow(Group row) {
        WindowKey key = new WindowKey(
                row.getLong("window_start", 0), row.getLong("window_end", 0), row.getString("endpoint", 0));
        Integer p95 = row.getFieldRepetitionCount("p95_ms") == 0 ? null : row.getInteger("p95_ms", 0);
        return new Measure(
                new WindowRow(key, row.getLong("requests", 0), row.getLong("errors", 0), p95),
                row.getDouble("error_rate", 0));
    }

    private static final class GroupReader extends ParquetReader.Builder<Group> {
        GroupReader(Path file) {
            super(new LocalInputFile(file), new PlainParquetConfiguration());
        }

        @Override
        protected ReadSupport<Group> getReadSupport() {
            return new GroupReadSupport();
        }
    }
}
