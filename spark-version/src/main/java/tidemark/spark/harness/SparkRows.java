package tidemark.spark.harness;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.rows.Type;
import tidemark.rows.Values;

/** Between Spark's rows and ours. */
public final class SparkRows {
    private SparkRows() {}

    public static Schema schema(StructType columns) {
        return new Schema(Stream.of(columns.fields())
                .map(field -> new Schema.Column(field.name(), type(field.name(), field.dataType())))
                .toList());
    }

    private static Type type(String column, DataType type) {
        return switch (type.typeName().replaceFirst("[(_ ].*", "")) {
            case "boolean" -> Type.BOOLEAN;
            case "byte", "short", "integer" -> Type.INT;
            case "long" -> Type.BIGINT;
            case "float", "double" -> Type.DOUBLE;
            case "decimal" -> Type.DECIMAL;
            case "string", "char", "varchar", "binary", "void" -> Type.STRING;
            case "date" -> Type.DATE;
            case "timestamp" -> Type.TIMESTAMP;
            case "array" -> Type.array(type(column, ((ArrayType) type).elementType()));
            case "map" ->
                Type.map(type(column, ((MapType) type).keyType()), type(column, ((MapType) type).valueType()));
            case "struct" -> Type.row(schema((StructType) type));
            default -> throw Type.refusal(column, type.simpleString());
        };
    }

    public static StructType struct(List<Schema.Column> columns) {
        return DataTypes.createStructType(columns.stream()
                .map(column -> DataTypes.createStructField(column.name(), type(column.type()), true))
                .toList());
    }

    public static DataType type(Type type) {
        return switch (type.kind()) {
            case ARRAY -> DataTypes.createArrayType(type(type.element()));
            case ROW -> struct(type.parts());
            default -> DataType.fromDDL(type.toString());
        };
    }

    /** A time with no zone is in the session's. */
    static tidemark.rows.Row row(Schema schema, Row row, ZoneId zone) {
        return tidemark.rows.Row.of(
                row.length(), at -> ours(schema.columns().get(at).type(), row.get(at), zone));
    }

    private static @Nullable Object ours(Type type, @Nullable Object value, ZoneId zone) {
        if (value instanceof Row fields) {
            return Values.row(type.parts(), at -> ours(type.parts().get(at).type(), fields.get(at), zone));
        }
        if (value instanceof scala.collection.Seq<?> array) {
            List<?> elements = Plans.list(array);
            return Values.array(elements.size(), at -> ours(type.element(), elements.get(at), zone));
        }
        if (value instanceof scala.collection.Map<?, ?> map) {
            return Values.map(type, Plans.map(map), (part, each) -> ours(part, each, zone));
        }
        if (value instanceof java.sql.Timestamp time) {
            return DateTimeUtils.microsToInstant(DateTimeUtils.fromJavaTimestamp(time));
        }
        if (value instanceof java.sql.Date day) {
            return day.toLocalDate();
        }
        if (value instanceof byte[] bytes) {
            return Values.ofBytes(bytes);
        }
        return value instanceof LocalDateTime time ? time.atZone(zone).toInstant() : value;
    }

    static Dataset<Row> table(SparkSession spark, Rows table) {
        List<Schema.Column> columns = table.schema().columns();
        return spark.createDataFrame(
                table.list().stream().map(row -> sparks(columns, row::get)).toList(), struct(columns));
    }

    private static Row sparks(List<Schema.Column> columns, tidemark.rows.Row.Cells cells) {
        return RowFactory.create(IntStream.range(0, columns.size())
                .mapToObj(at -> sparks(columns.get(at).type(), cells.at(at)))
                .toArray());
    }

    private static @Nullable Object sparks(Type type, @Nullable Object value) {
        if (value instanceof Map<?, ?> fields) {
            return sparks(type.parts(), at -> fields.get(type.parts().get(at).name()));
        }
        if (value instanceof List<?> array) {
            return array.stream()
                    .map(element -> sparks(type.element(), element))
                    .toArray();
        }
        return value instanceof Long whole && type.kind() == Type.Kind.INT ? Integer.valueOf(whole.intValue()) : value;
    }
}
