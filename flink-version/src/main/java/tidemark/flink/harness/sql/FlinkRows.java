package tidemark.flink.harness.sql;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.conversion.DataStructureConverter;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.runtime.typeutils.ExternalTypeInfo;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.rows.Row;
import tidemark.rows.Schema;
import tidemark.rows.Type;
import tidemark.rows.Values;

/** Our values in the form that Flink's SQL, formats and connectors take. */
public final class FlinkRows {
    private static final DateTimeFormatter SQL_TIME = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 3, 6, true)
            .toFormatter(Locale.ROOT);

    private FlinkRows() {}

    /** A time has the given type: with the session's zone, or with none. */
    public static DataType type(Type type, DataType time) {
        return switch (type.kind()) {
            case BOOLEAN -> DataTypes.BOOLEAN();
            case INT -> DataTypes.INT();
            case BIGINT -> DataTypes.BIGINT();
            case DOUBLE -> DataTypes.DOUBLE();
            case DECIMAL -> DataTypes.DECIMAL(type.precision(), type.scale());
            case STRING -> DataTypes.STRING();
            case DATE -> DataTypes.DATE();
            case TIMESTAMP -> time;
            case ARRAY -> DataTypes.ARRAY(type(type.element(), time));
            case ROW ->
                DataTypes.ROW(type.parts().stream()
                        .map(part -> DataTypes.FIELD(part.name(), type(part.type(), time)))
                        .toList());
        };
    }

    /** An event time is in milliseconds, and any other time in microseconds, as in Spark. */
    static DataType type(Schema schema, @Nullable String eventTime) {
        return DataTypes.ROW(schema.columns().stream()
                .map(column -> DataTypes.FIELD(
                        column.name(),
                        type(
                                column.type(),
                                DataTypes.TIMESTAMP_LTZ(column.name().equals(eventTime) ? 3 : 6))))
                .toList());
    }

    /** As a job's own code has them, with their fields' names. */
    public static DataStream<org.apache.flink.types.Row> external(DataStream<RowData> rows, DataType type) {
        DataStream<org.apache.flink.types.Row> external = rows.map(new External(type), ExternalTypeInfo.of(type));
        external.getTransformation().setParallelism(rows.getParallelism(), false);
        return external;
    }

    /** A row's values, in the order of the wanted fields. One that does not fit is refused. */
    public static RowData internal(Row row, RowType wanted, ZoneId zone) {
        GenericRowData internal = new GenericRowData(wanted.getFieldCount());
        for (int at = 0; at < internal.getArity(); at++) {
            Object value = row.get(at);
            try {
                if (value == null && !wanted.getTypeAt(at).isNullable()) {
                    throw new IllegalArgumentException("null");
                }
                internal.setField(at, internal(value, wanted.getTypeAt(at), zone));
            } catch (ClassCastException | ArithmeticException | IllegalArgumentException | DateTimeException misfit) {
                throw new Refusal(
                        "the value " + Values.text(value) + " does not fit the column "
                                + wanted.getFields().get(at).asSummaryString(),
                        misfit);
            }
        }
        return internal;
    }

    private static @Nullable Object internal(@Nullable Object value, LogicalType type, ZoneId zone) {
        if (value == null) {
            return null;
        }
        return switch (type.getTypeRoot()) {
            case BOOLEAN -> Boolean.class.cast(value);
            case TINYINT -> exact(value).byteValueExact();
            case SMALLINT -> exact(value).shortValueExact();
            case INTEGER -> exact(value).intValueExact();
            case BIGINT -> exact(value).longValueExact();
            case FLOAT -> ((Number) value).floatValue();
            case DOUBLE -> ((Number) value).doubleValue();
            case DECIMAL -> decimal(exact(value), (DecimalType) type);
            case CHAR, VARCHAR ->
                StringData.fromString(
                        value instanceof Instant time ? SQL_TIME.format(time.atZone(zone)) : Values.text(value));
            case DATE -> (int) ((LocalDate) value).toEpochDay();
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> TimestampData.fromInstant((Instant) value);
            case TIMESTAMP_WITHOUT_TIME_ZONE ->
                TimestampData.fromLocalDateTime(LocalDateTime.ofInstant((Instant) value, zone));
            case ARRAY ->
                new GenericArrayData(((List<?>) value)
                        .stream()
                                .map(each -> internal(each, type.getChildren().get(0), zone))
                                .toArray());
            case ROW -> {
                RowType fields = (RowType) type;
                Map<?, ?> named = (Map<?, ?>) value;
                yield internal(
                        Row.of(
                                fields.getFieldCount(),
                                at -> named.get(fields.getFieldNames().get(at))),
                        fields,
                        zone);
            }
            case MAP -> {
                Map<@Nullable Object, @Nullable Object> entries = new HashMap<>();
                ((Map<?, ?>) value).forEach((name, each) -> {
                    if (each != null) {
                        entries.put(
                                internal(name, type.getChildren().get(0), zone),
                                internal(each, type.getChildren().get(1), zone));
                    }
                });
                yield new GenericMapData(entries);
            }
            default -> throw new IllegalArgumentException(type.toString());
        };
    }

    private static BigDecimal exact(Object value) {
        return value instanceof Long whole ? BigDecimal.valueOf(whole) : new BigDecimal(value.toString());
    }

    private static DecimalData decimal(BigDecimal number, DecimalType type) {
        DecimalData fitted = DecimalData.fromBigDecimal(number, type.getPrecision(), type.getScale());
        if (fitted == null) {
            throw new ArithmeticException("too many digits");
        }
        return fitted;
    }

    private static final class External extends RichMapFunction<RowData, org.apache.flink.types.Row> {
        private final DataStructureConverter<Object, Object> converter;

        External(DataType type) {
            converter = DataStructureConverters.getConverter(type);
        }

        @Override
        public void open(OpenContext context) {
            converter.open(getRuntimeContext().getUserCodeClassLoader());
        }

        @Override
        public org.apache.flink.types.Row map(RowData row) {
            return (org.apache.flink.types.Row) converter.toExternal(row);
        }
    }
}
