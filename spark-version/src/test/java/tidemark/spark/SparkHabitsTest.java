package tidemark.spark;

import static org.apache.spark.sql.functions.approx_count_distinct;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.countDistinct;
import static org.apache.spark.sql.functions.to_timestamp;
import static org.apache.spark.sql.functions.window;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tidemark.side.Deployment;
import tidemark.spark.harness.SparkEngine;

/** What the docs say of Spark beyond our own jobs. */
class SparkHabitsTest {
    private static SparkEngine engine;
    private static SparkSession spark;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() throws IOException {
        engine = SparkEngine.deployed(new Deployment(1, null));
        spark = SparkSession.active();
    }

    @AfterAll
    static void stop() {
        engine.close();
    }

    @Test
    void anExactDistinctCountIsRefusedAndAnApproximateOneRuns() throws Exception {
        Dataset<Row> users = stream("ann", "bob", "ann");

        assertThatThrownBy(() -> run(users.agg(countDistinct("value")), "complete"))
                .hasMessageContaining("Distinct aggregations are not supported");
        assertThat(run(users.agg(approx_count_distinct("value")), "complete")).containsExactly(RowFactory.create(2L));
    }

    @Test
    void appendModeNeedsAWatermark() throws Exception {
        Dataset<Row> counts = stream("2024-01-15 08:00:00")
                .groupBy(window(to_timestamp(col("value")), "1 minute"))
                .agg(count("*"));

        assertThatThrownBy(() -> run(counts, "append")).hasMessageContaining("without watermark");
    }

    @Test
    void aTimeInAnotherFormatStopsTheQuery() throws Exception {
        Dataset<Row> times = stream("15/01/2024").select(to_timestamp(col("value"), "yyyy-MM-dd'T'HH:mm:ss.SSS"));

        assertThatThrownBy(() -> run(times, "append")).hasMessageContaining("CANNOT_PARSE_TIMESTAMP");
    }

    @Test
    void aStreamOfJsonNeedsASchema() {
        assertThatThrownBy(() -> spark.readStream().json(folder.toString()))
                .hasMessageContaining("Schema must be specified");
    }

    private Dataset<Row> stream(String... lines) throws IOException {
        Path input = Files.createDirectories(folder.resolve("input"));
        Files.write(input.resolve("lines"), List.of(lines));
        return spark.readStream().text(input.toString());
    }

    private List<Row> run(Dataset<Row> query, String mode) throws Exception {
        query.writeStream()
                .outputMode(mode)
                .format("memory")
                .queryName("result")
                .trigger(Trigger.AvailableNow())
                .start()
                .awaitTermination();
        return spark.table("result").collectAsList();
    }
}
