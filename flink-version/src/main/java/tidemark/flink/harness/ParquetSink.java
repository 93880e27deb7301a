package tidemark.flink.harness;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.formats.parquet.row.ParquetRowDataBuilder;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.filesystem.OutputFileConfig;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.BasePathBucketAssigner;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.io.LocalInputFile;
import tidemark.errors.Refusal;
import tidemark.flink.harness.sql.FlinkRows;
import tidemark.io.Disk;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.rows.Type;

/** Flink's file sink, which commits at each checkpoint. */
final class ParquetSink {
    private ParquetSink() {}

    static void attach(DataStream<Row> rows, Schema schema, Path folder) {
        org.apache.hadoop.conf.Configuration options = new org.apache.hadoop.conf.Configuration(false);
        options.set("parquet.compression", "UNCOMPRESSED");
        options.set("parquet.write.int64.timestamp", "true");
        options.set("parquet.timestamp.time.unit", "millis");
        for (Schema.Column column : schema.columns()) {
            if (!column.type().parts().isEmpty()) {
                throw new Refusal("its column " + column + " is nested, and this job's Parquet has flat columns only");
            }
        }
        RowType columns = (RowType)
                FlinkRows.type(Type.row(schema), DataTypes.TIMESTAMP(3)).getLogicalType();
        boolean inUtc = true;
        FileSink<RowData> parquet = FileSink.forBulkFormat(
                        org.apache.flink.core.fs.Path.fromLocalFile(folder.toFile()),
                        ParquetRowDataBuilder.createWriterFactory(columns, options, inUtc))
                .withBucketAssigner(new BasePathBucketAssigner<>())
                .withOutputFileConfig(new OutputFileConfig("part", ".parquet"))
                .build();
        rows.map(row -> FlinkRows.internal(row, columns, ZoneOffset.UTC))
                .setParallelism(rows.getParallelism())
                .uid("to-parquet")
                .sinkTo(parquet)
                .setParallelism(rows.getParallelism())
                .uid("parquet");
    }

    /** Reads the committed files, and deletes the hidden ones. Between two steps, those are left from a crash.
     *
     * @param read the files that need not be read again. It gains the others
     */
    static Rows committed(Schema schema, Path folder, Map<Path, List<Row>> read) throws IOException {
        List<Row> rows = new ArrayList<>();
        for (Path file : Disk.list(folder)) {
            if (Disk.name(file).contains(".inprogress.")) {
                Files.delete(file);
            } else if (!Disk.isHidden(file)) {
                if (!read.containsKey(file)) {
                    read.put(file, rows(schema, file));
                }
                rows.addAll(read.get(file));
            }
        }
        return new Rows(schema, rows);
    }

    private static List<Row> rows(Schema schema, Path file) throws IOException {
        List<Row> rows = new ArrayList<>();
        try (ParquetReader<Group> groups = new GroupReader(file).build()) {
            for (Group group = groups.read(); group != null; group = groups.read()) {
                rows.add(row(schema, group));
            }
        }
        return rows;
    }

    private static Row row(Schema schema, Group group) {
        return Row.of(
                schema.columns().size(),
                at -> group.getFieldRepetitionCount(at) == 0
                        ? null
                        : value(schema.columns().get(at).type(), group, at));
    }

    private static Object value(Type type, Group group, int at) {
        return switch (type.kind()) {
            case BOOLEAN -> group.getBoolean(at, 0);
            case INT -> group.getInteger(at, 0);
            case BIGINT -> group.getLong(at, 0);
            case DOUBLE -> group.getDouble(at, 0);
            case DECIMAL -> new BigDecimal(new BigInteger(group.getBinary(at, 0).getBytes()), type.scale());
            case STRING -> group.getString(at, 0);
            case DATE -> LocalDate.ofEpochDay(group.getInteger(at, 0));
            case TIMESTAMP -> Instant.ofEpochMilli(group.getLong(at, 0));
            case ARRAY, ROW -> throw new IllegalArgumentException(type.toString());
        };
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
