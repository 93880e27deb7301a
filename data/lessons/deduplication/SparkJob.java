import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

public class SparkJob {
    public static Dataset<Row> define(Map<String, Dataset<Row>> inputs) {
        return inputs.get("orders").dropDuplicatesWithinWatermark("order_id");
    }
}
