package tidemark.spark.job;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.from_json;
import static org.apache.spark.sql.functions.length;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.nullif;
import static org.apache.spark.sql.functions.substring_index;

import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import tidemark.format.LogFormat;
import tidemark.format.Trip;

/** The parse stage of both jobs, in column expressions. Intake has set aside every line that would fail here. */
final class Parsing {
    private static final int STATUS_DIGITS = 3;
    private static final int MOST_LATENCY_DIGITS = 9;

    private Parsing() {}

    /**
     * Columns {@code time}, {@code endpoint}, {@code status} and {@code latency}, cut out by position. The cutting is
     * done on bytes: to find a position in a string, Spark walks through all the characters before it.
     */
    static Dataset<Row> requests(Dataset<Row> lines) {
        Column line = col("value").cast("binary");
        Column afterEndpoint =
                substring_index(col("value"), LogFormat.STATUS, -1).cast("binary");
        Column endpointLength =
                length(line).minus(length(afterEndpoint)).minus(LogFormat.ENDPOINT_OFFSET + LogFormat.STATUS.length());
        Column fromLatency = cut(afterEndpoint, STATUS_DIGITS + LogFormat.LATENCY.length(), lit(MOST_LATENCY_DIGITS));
        return lines.select(
                cut(line, 0, lit(LogFormat.TIME_LENGTH)).cast("timestamp").as("time"),
                cut(line, LogFormat.ENDPOINT_OFFSET, endpointLength).as("endpoint"),
                cut(afterEndpoint, 0, lit(STATUS_DIGITS)).cast("int").as("status"),
                nullif(substring_index(fromLatency, " ", 1), lit("-"))
                        .cast("int")
                        .as("latency"));
    }

    private static Column cut(Column bytes, int offset, Column length) {
        return bytes.substr(lit(offset + 1), length).cast("string");
    }

    /** Columns {@code zone} and {@code amount}. A missing amount adds nothing. */
    static Dataset<Row> trips(Dataset<Row> lines) {
        StructType columns = new StructType().add(Trip.ZONE, "int").add(Trip.AMOUNT, "decimal(18,2)");
        return lines.select(from_json(col("value"), columns).as("trip"))
                .select(
                        col("trip").getField(Trip.ZONE).as("zone"),
                        coalesce(col("trip").getField(Trip.AMOUNT), lit(0)).as("amount"));
    }
}
