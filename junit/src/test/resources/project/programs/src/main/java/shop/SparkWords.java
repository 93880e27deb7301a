package shop;

import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;

public class SparkWords {
    public static void main(String[] args) throws Exception {
        SparkSession.builder()
                .getOrCreate()
                .readStream()
                .textFile("/data/words")
                .map((MapFunction<String, String>) word -> word + args[0], Encoders.STRING())
                .writeStream()
                .format("console")
                .start()
                .awaitTermination();
    }
}
