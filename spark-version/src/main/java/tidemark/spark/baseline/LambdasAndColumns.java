package tidemark.spark.baseline;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.max;

import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * The lecture's claim that typed lambdas are slower than column expressions, on its own example: the price of a mile
 * on long trips. It takes a number of trips and a folder, and prints {@code name=seconds} for each timed query.
 */
public final class LambdasAndColumns {
    private static final int WARM_UP_ROUNDS = 2;
    private static final int ROUNDS = 5;

    private LambdasAndColumns() {}

    /** A bean, as Spark's Java encoder needs. */
    public static final class Ride {
        private int zone;
        private double miles;
        private double amount;

        public int getZone() {
            return zone;
        }

        public void setZone(int zone) {
            this.zone = zone;
        }

        public double getMiles() {
            return miles;
        }

        public void setMiles(double miles) {
            this.miles = miles;
        }

        public double getAmount() {
            return amount;
        }

        public void setAmount(double amount) {
            this.amount = amount;
        }
    }

    public static void main(String[] arguments) {
        SparkSession spark = CourseSpark.untuned();
        spark.range(Long.parseLong(arguments[0]))
                .selectExpr(
                        "CAST(id % 263 AS INT) AS zone",
                        "round(rand(1) * 12, 2) AS miles", "round(3 + rand(2) * 60, 2) AS amount")
                .write()
                .parquet(arguments[1]);
        Dataset<Ride> rides = spark.read().parquet(arguments[1]).as(Encoders.bean(Ride.class));
        Dataset<?> lambdas = rides.filter((FilterFunction<Ride>) ride -> ride.getMiles() > 10)
                .map((MapFunction<Ride, Double>) ride -> ride.getAmount() / ride.getMiles(), Encoders.DOUBLE());
        Dataset<?> columns = rides.filter(col("miles").gt(10))
                .select(col("amount").divide(col("miles")).as("value"));
        for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
            if (!timed("typed lambdas", lambdas, round).equals(timed("column expressions", columns, round))) {
                throw new IllegalStateException("The two queries differ");
            }
        }
        spark.stop();
    }

    private static Row timed(String name, Dataset<?> prices, int round) {
        long start = System.nanoTime();
        Row result = prices.agg(count("value"), max("value")).head();
        if (round >= 0) {
            System.out.println(name + "=" + (System.nanoTime() - start) / 1e9);
        }
        return result;
    }
}
