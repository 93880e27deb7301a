package tidemark.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.window;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;

/**
 * Counts a topic's times for each minute with Spark's stock Kafka source, and nothing of Tidemark's. It answers each order
 * with a line: {@code start BROKER TOPIC IDLE}, {@code await RECORDS}, and {@code stop}, with the windows that closed.
 */
public final class StockKafka {
    private StockKafka() {}

    public static void main(String[] arguments) throws Exception {
        SparkSession spark = SparkSession.builder()
                .master("local[1]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.sql.shuffle.partitions", 1)
                .config("spark.sql.session.timeZone", "UTC")
                .getOrCreate();
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        StreamingQuery query = null;
        for (String order = orders.readLine(); order != null; order = orders.readLine()) {
            String[] words = order.split(" ", -1);
            String answer = "";
            if (words[0].equals("start")) {
                query = spark.readStream()
                        .format("kafka")
                        .option("kafka.bootstrap.servers", words[1])
                        .option("subscribe", words[2])
                        .option("startingOffsets", "earliest")
                        .load()
                        .selectExpr("CAST(CAST(value AS STRING) AS TIMESTAMP) AS time")
                        .withWatermark("time", "2 minutes")
                        .groupBy(window(col("time"), "1 minute"))
                        .count()
                        .selectExpr("concat(date_format(window.start, 'HH:mm'), '=', count)")
                        .writeStream()
                        .format("memory")
                        .queryName("closed")
                        .start();
            } else if (words[0].equals("await")) {
                while (Stream.of(query.recentProgress())
                                .mapToLong(each -> each.numInputRows())
                                .sum()
                        < Long.parseLong(words[1])) {
                    query.processAllAvailable();
                }
                query.processAllAvailable();
            } else {
                query.stop();
                answer = spark.table("closed").collectAsList().stream()
                        .map(Row::mkString)
                        .sorted()
                        .collect(Collectors.joining(" "));
            }
            System.out.println("answer " + answer);
        }
        spark.stop();
    }
}
