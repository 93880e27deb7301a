package tidemark.spark.job;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.from_json;
import static org.apache.spark.sql.functions.length;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.substring;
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

    private Parsing() {}

    /** Columns {@code time}, {@code endpoint}, {@code status} and {@code latency}, cut out by position. */
    static Dataset<Row> requests(Dataset<Row> lines) {
        Column line = col("value");
        Column afterEndpoint = substring_index(line, LogFormat.STATUS, -1);
        Column endpointLength =
                length(line).minus(length(afterEndpoint)).minus(LogFormat.ENDPOINT_OFFSET + LogFormat.STATUS.length());
        Column fromLatency = substring(afterEndpoint, STATUS_DIGITS + LogFormat.LATENCY.length() + 1, 10);
        return lines.select(
                substring(line, 1, LogFormat.TIME_LENGTH).cast("timestamp").as("time"),
                line.substr(lit(LogFormat.ENDPOINT_OFFSET + 1), endpointLength).as("endpoint"),
                substring(afterEndpoint, 1, STATUS_DIGITS).cast("int").as("status"),
                substring_index(fromLatency, " ", 1).try_cast("int").as("latency"));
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
