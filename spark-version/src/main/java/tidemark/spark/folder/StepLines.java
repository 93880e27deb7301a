package tidemark.spark.folder;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.date_from_unix_date;
import static org.apache.spark.sql.functions.from_json;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.split_part;
import static org.apache.spark.sql.functions.substring;
import static org.apache.spark.sql.functions.timestamp_micros;
import static org.apache.spark.sql.functions.unbase64;
import static org.apache.spark.sql.functions.when;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import tidemark.folder.StreamInput;
import tidemark.history.Schema;
import tidemark.history.Type;
import tidemark.records.RecordLine;
import tidemark.records.TextField;
import tidemark.spark.harness.SparkRows;

/** Cuts a step's lines into columns, in Spark's own expressions. {@link RecordLine} has their form. */
final class StepLines {
    private StepLines() {}

    /** The typed rows of one input. */
    static Dataset<Row> typed(Dataset<Row> lines, StreamInput input) {
        String own = input.name() + RecordLine.SEPARATOR;
        List<Schema.Column> columns = input.schema().columns();
        return lines.where(col("value").startsWith(own).and(not(col("value").startsWith(own + RecordLine.SEPARATOR))))
                .select(IntStream.range(0, columns.size())
                        .mapToObj(at -> value(columns.get(at).type(), field(RecordLine.FIRST_CELL + at))
                                .as(columns.get(at).name()))
                        .toArray(Column[]::new));
    }

    private static Column value(Type type, Column cell) {
        return switch (type.kind()) {
            case BOOLEAN, INT, BIGINT, DOUBLE, DECIMAL -> cell.try_cast(SparkRows.type(type));
            case DATE -> date_from_unix_date(cell.try_cast("int"));
            case TIMESTAMP -> timestamp_micros(cell.try_cast("long"));
            case STRING -> text(cell);
            case ARRAY, ROW -> from_json(text(cell), SparkRows.type(type));
        };
    }

    private static Column text(Column field) {
        Column rest = substring(field, 2, Integer.MAX_VALUE);
        return when(field.startsWith(TextField.PLAIN), rest)
                .when(field.startsWith(TextField.BASE_64), unbase64(rest).cast("string"));
    }

    private static Column field(int place) {
        return split_part(col("value"), lit(RecordLine.SEPARATOR), lit(place + 1));
    }
}
