package tidemark.spark.harness;

import java.time.Instant;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import tidemark.result.BoroughRow;
import tidemark.result.Measure;
import tidemark.result.WindowKey;
import tidemark.result.WindowRow;

/** The jobs' output rows as result values. */
final class Rows {
    static final StructType MEASURE = new StructType()
            .add("window_start", "timestamp")
            .add("window_end", "timestamp")
            .add("endpoint", "string")
            .add("requests", "long")
            .add("errors", "long")
            .add("error_rate", "double")
            .add("p95_ms", "int");

    private Rows() {}

    static Measure measure(Row row) {
        return new Measure(window(row, row.getAs("p95_ms")), row.<Double>getAs("error_rate"));
    }

    static WindowRow window(Row row, @Nullable Integer p95) {
        WindowKey key = new WindowKey(
                row.<Instant>getAs("window_start").toEpochMilli(),
                row.<Instant>getAs("window_end").toEpochMilli(),
                row.getAs("endpoint"));
        return new WindowRow(key, row.<Long>getAs("requests"), row.<Long>getAs("errors"), p95);
    }

    static BoroughRow borough(Row row) {
        return new BoroughRow(row.getAs("borough"), row.<Long>getAs("trips"), row.getAs("revenue"));
    }
}
