package tidemark.flink.harness.sql;

import java.io.Serializable;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RowType;
import tidemark.flink.harness.clock.RecordReader;
import tidemark.records.RecordLine;
import tidemark.rows.Row;
import tidemark.rows.Schema;

/**
 * Makes an input's typed rows into the rows that a job declared.
 *
 * @param columns for each field of those rows, the input's column, in lower case
 * @param unit in which a time that is declared as a number is counted from 1970
 */
record Projection(Schema input, List<String> columns, RowType wanted, ZoneId zone, ChronoUnit unit)
        implements Serializable {
    Projection(Schema input, List<String> columns, RowType wanted, ZoneId zone) {
        this(input, columns, wanted, zone, ChronoUnit.MILLIS);
    }

    RowData of(Row record) {
        return convert(record.select(input.places(columns)));
    }

    /** For the lines of a step. One that has no typed row is not for a job that parses nothing. */
    RecordReader<String, RowData> reader() {
        int[] places = input.places(columns);
        return (line, rows) -> {
            if (RecordLine.isTyped(line)) {
                rows.accept(convert(RecordLine.row(input, places, line)), RecordLine.time(line));
            }
        };
    }

    /** A row with this time in one column, and null in all others. */
    RowData withOnly(String column, Instant time) {
        RowType nullable = RowType.of(
                wanted.getChildren().stream().map(type -> type.copy(true)).toArray(LogicalType[]::new));
        return new Projection(input, columns, nullable, zone, unit)
                .convert(Row.of(columns.size(), at -> columns.get(at).equalsIgnoreCase(column) ? time : null));
    }

    Projection in(ChronoUnit other) {
        return new Projection(input, columns, wanted, zone, other);
    }

    private RowData convert(Row values) {
        return FlinkRows.internal(
                Row.of(
                        columns.size(),
                        at -> values.get(at) instanceof Instant time
                                        && wanted.getTypeAt(at).is(LogicalTypeFamily.NUMERIC)
                                ? Long.valueOf(unit.between(Instant.EPOCH, time))
                                : values.get(at)),
                wanted,
                zone);
    }
}
