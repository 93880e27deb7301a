package tidemark.spark.harness;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.date_from_unix_date;
import static org.apache.spark.sql.functions.from_json;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.substring;
import static org.apache.spark.sql.functions.substring_index;
import static org.apache.spark.sql.functions.timestamp_micros;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.functions.unbase64;
import static org.apache.spark.sql.functions.when;

import java.net.URI;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF0;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import tidemark.history.NotTried;
import tidemark.job.StreamInput;
import tidemark.records.RecordLine;
import tidemark.records.TextField;
import tidemark.rows.Schema;
import tidemark.rows.Type;
import tidemark.side.Notes;

/** Cuts a step's lines into columns, in Spark's own expressions. {@link RecordLine} has their form. */
public final class StepLines {
    /** Tells each task where the notes of its run go. */
    static final String NOTES_PROPERTY = "tidemark.notes";

    private StepLines() {}

    /** The lines of one input. */
    public static Dataset<Row> of(Dataset<Row> lines, StreamInput input) {
        return lines.where(col("value").startsWith(input.name() + RecordLine.SEPARATOR))
                .as(input.name());
    }

    /** Its typed rows. */
    public static Dataset<Row> typed(Dataset<Row> lines, StreamInput input) {
        return of(lines, input)
                .where(not(isUntyped(input)))
                .select(cells(input))
                .as(input.name());
    }

    private static Column isUntyped(StreamInput input) {
        return col("value").startsWith(input.name() + RecordLine.SEPARATOR.repeat(2));
    }

    public static Column[] cells(StreamInput input) {
        List<Schema.Column> columns = input.schema().columns();
        // The optimizer may compute a cell before it has filtered the lines.
        Column own =
                col("value").startsWith(input.name() + RecordLine.SEPARATOR).and(not(isUntyped(input)));
        return IntStream.range(0, columns.size())
                .mapToObj(at -> value(columns.get(at).type(), when(own, fromEnd(columns.size() - at)))
                        .as(columns.get(at).name()))
                .toArray(Column[]::new);
    }

    private static Column value(Type type, Column cell) {
        return switch (type.kind()) {
            case BOOLEAN, INT, BIGINT, DOUBLE, DECIMAL -> cast(cell, SparkRows.type(type));
            case DATE -> date_from_unix_date(cast(cell, DataTypes.IntegerType));
            case TIMESTAMP -> timestamp_micros(cast(cell, DataTypes.LongType));
            case STRING -> text(cell);
            case ARRAY, ROW -> from_json(text(cell), SparkRows.type(type));
        };
    }

    /** Null if it is empty. */
    public static Column cast(Column field, DataType type) {
        return when(field.notEqual(""), field.cast(type));
    }

    /** Its bytes are kept, even where they are no UTF-8. */
    public static Column text(Column field) {
        Column rest = substring(field.cast("binary"), 2, Integer.MAX_VALUE);
        return when(field.startsWith(TextField.PLAIN), rest)
                .when(field.startsWith(TextField.BASE_64), unbase64(rest.cast("string")))
                .cast("string");
    }

    @SuppressWarnings("EnumOrdinal") // The order of the fields is the format.
    public static Column field(RecordLine.Field field) {
        return substring_index(
                substring_index(col("value"), RecordLine.SEPARATOR, field.ordinal() + 1), RecordLine.SEPARATOR, -1);
    }

    /** The last field is 1. Unlike {@code split_part}, this looks at no more of the line than it must. */
    private static Column fromEnd(int place) {
        return substring_index(substring_index(col("value"), RecordLine.SEPARATOR, -place), RecordLine.SEPARATOR, 1);
    }

    /** The same value. If any record comes to need it, the run notes what was not tried. */
    public static Column noting(NotTried note, Column value) {
        return when(udf(new Noting(note), DataTypes.BooleanType).apply(), value);
    }

    /** Each task has its own copy. */
    private static final class Noting implements UDF0<Boolean> {
        private final NotTried note;
        private boolean noted;

        Noting(NotTried note) {
            this.note = note;
        }

        @Override
        public Boolean call() {
            if (!noted) {
                new Notes(URI.create(TaskContext.get().getLocalProperty(NOTES_PROPERTY))).add(note);
                noted = true;
            }
            return true;
        }
    }
}
