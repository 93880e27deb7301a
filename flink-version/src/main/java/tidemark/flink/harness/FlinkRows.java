package tidemark.flink.harness;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.DataType;
import tidemark.history.Row;
import tidemark.history.Schema;
import tidemark.history.Type;

/** Our rows in the form that Flink's formats and connectors take. */
final class FlinkRows {
    static final int DECIMAL_SCALE = 18;

    private FlinkRows() {}

    static DataType type(Schema schema) {
        return DataTypes.ROW(schema.columns().stream()
                .map(column -> DataTypes.FIELD(column.name(), type(column.type())))
                .toList());
    }

    private static DataType type(Type type) {
        return switch (type) {
            case BOOLEAN -> DataTypes.BOOLEAN();
            case INT -> DataTypes.INT();
            case BIGINT -> DataTypes.BIGINT();
            case DOUBLE -> DataTypes.DOUBLE();
            case DECIMAL -> DataTypes.DECIMAL(38, DECIMAL_SCALE);
            case STRING -> DataTypes.STRING();
            case DATE -> DataTypes.DATE();
            case TIMESTAMP -> DataTypes.TIMESTAMP(3);
        };
    }

    static RowData internal(Schema schema, Row row) {
        GenericRowData internal = new GenericRowData(row.values().size());
        for (int at = 0; at < internal.getArity(); at++) {
            Object value = row.get(at);
            internal.setField(
                    at, value == null ? null : internal(schema.columns().get(at).type(), value));
        }
        return internal;
    }

    private static Object internal(Type type, Object value) {
        return switch (type) {
            case BOOLEAN, BIGINT, DOUBLE -> value;
            case INT -> ((Long) value).intValue();
            case DECIMAL -> DecimalData.fromBigDecimal((BigDecimal) value, 38, DECIMAL_SCALE);
            case STRING -> StringData.fromString((String) value);
            case DATE -> (int) ((LocalDate) value).toEpochDay();
            case TIMESTAMP -> TimestampData.fromInstant((Instant) value);
        };
    }
}
