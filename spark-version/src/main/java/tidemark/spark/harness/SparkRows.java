package tidemark.spark.harness;

import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import tidemark.history.Rows;
import tidemark.history.Schema;
import tidemark.history.Type;
import tidemark.text.Names;

/** Between Spark's rows and ours. */
final class SparkRows {
    private SparkRows() {}

    static Schema schema(StructType columns) {
        return new Schema(Stream.of(columns.fields())
                .map(field -> new Schema.Column(field.name(), type(field)))
                .toList());
    }

    private static Type type(StructField field) {
        return switch (field.dataType().typeName().replaceFirst("[(_].*", "")) {
            case "boolean" -> Type.BOOLEAN;
            case "byte", "short", "integer" -> Type.INT;
            case "long" -> Type.BIGINT;
            case "float", "double" -> Type.DOUBLE;
            case "decimal" -> Type.DECIMAL;
            case "string" -> Type.STRING;
            case "date" -> Type.DATE;
            case "timestamp" -> Type.TIMESTAMP;
            default -> throw Type.refusal(field.name(), field.dataType().simpleString());
        };
    }

    static tidemark.history.Row row(Row row) {
        return tidemark.history.Row.of(row.length(), row::get);
    }

    /** A static table. An int is a long in our rows, and so it is in Spark's. */
    static Dataset<Row> table(SparkSession spark, Rows table) {
        StructType columns = new StructType();
        for (Schema.Column column : table.schema().columns()) {
            columns = columns.add(column.name(), Names.of(column.type() == Type.INT ? Type.BIGINT : column.type()));
        }
        return spark.createDataFrame(
                table.list().stream()
                        .map(row -> RowFactory.create(row.values().toArray()))
                        .toList(),
                columns);
    }
}
