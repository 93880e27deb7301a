package tidemark.spark.logs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import tidemark.logs.LogFormat;
import tidemark.logs.LogsJob;
import tidemark.logs.Request;
import tidemark.side.Deployment;
import tidemark.spark.harness.SparkEngine;
import tidemark.spark.harness.SparkJob;

class P95Test {
    /** Window n holds the latencies 1 to n, and one request with none. */
    @Test
    void isTheValueOfRankCeilingOfNinetyFivePercent() throws Exception {
        List<String> lines = new ArrayList<>();
        for (int size = 0; size <= 61; size++) {
            for (int latency = 0; latency <= size; latency++) {
                lines.add(LogFormat.write(new Request(size * 60_000L, "/", 200, latency == 0 ? null : latency)));
            }
        }
        try (SparkEngine engine = SparkEngine.deployed(new Deployment(1, null))) {
            Dataset<Row> text = SparkSession.active()
                    .createDataset(lines, Encoders.STRING())
                    .toDF();
            assertThat(new SparkLogs()
                            .define(
                                    new SparkJob.Inputs(null, text, Map.of(), List.of(), List.of(), List.of()),
                                    LogsJob.COURSE)
                            .collectAsList())
                    .hasSize(62)
                    .allSatisfy(window -> {
                        long size = window.<Long>getAs("requests") - 1;
                        assertThat(window.<Integer>getAs("p95_ms"))
                                .isEqualTo(size == 0 ? null : (int) Math.ceil(size * 95 / 100.0));
                    });
        }
    }
}
