import static org.apache.spark.sql.functions.*;
import static scala.jdk.javaapi.CollectionConverters.*;

import java.time.Instant;
import java.util.*;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.*;
import org.apache.spark.sql.streaming.*;
import scala.Tuple3;
import scala.collection.Iterator;

public class SparkJob {
    public static Dataset<Row> define(Map<String, Dataset<Row>> inputs) {
        Dataset<Row> alerts = inputs.get("logs")
                .groupBy(window(col("ts"), "1 minute"), col("endpoint"))
                .agg(expr("count_if(status >= 500) / count(*)").as("rate"))
                .where("rate > 0.1")
                .select(col("endpoint"), col("window.start"), window_time(col("window")).as("time"));
        return alerts.groupByKey((MapFunction<Row, String>) alert -> alert.getAs("endpoint"), Encoders.STRING())
                .transformWithState(new Merge(), TimeMode.EventTime(), OutputMode.Append(), INCIDENT)
                .toDF("endpoint", "since", "until");
    }

    static final Encoder<Tuple3<String, Instant, Instant>> INCIDENT =
            Encoders.tuple(Encoders.STRING(), Encoders.INSTANT(), Encoders.INSTANT());

    static class Merge extends StatefulProcessor<String, Row, Tuple3<String, Instant, Instant>> {
        private transient ValueState<Tuple3<String, Instant, Instant>> open;

        @Override
        public void init(OutputMode output, TimeMode time) {
            open = getHandle().getValueState("open", INCIDENT, TTLConfig.NONE());
        }

        @Override
        public Iterator<Tuple3<String, Instant, Instant>> handleInputRows(
                String endpoint, Iterator<Row> alerts, TimerValues now) {
            // A batch's rows come together, and in no order.
            Set<Instant> starts = new TreeSet<>();
            asJava(alerts).forEachRemaining(alert -> starts.add(alert.getAs("start")));
            List<Tuple3<String, Instant, Instant>> ended = new ArrayList<>();
            for (Instant start : starts) {
                boolean goesOn = open.exists() && open.get()._3().equals(start);
                if (open.exists() && !goesOn) {
                    ended.add(open.get());
                }
                open.update(new Tuple3<>(endpoint, goesOn ? open.get()._2() : start, start.plusSeconds(60)));
            }
            // The incident is over once the next minute has closed with no alert.
            asJava(getHandle().listTimers()).forEachRemaining(timer -> getHandle().deleteTimer((Long) timer));
            getHandle().registerTimer(open.get()._3().plusSeconds(60).toEpochMilli());
            return asScala(ended.iterator());
        }

        @Override
        public Iterator<Tuple3<String, Instant, Instant>> handleExpiredTimer(
                String endpoint, TimerValues now, ExpiredTimerInfo timer) {
            Tuple3<String, Instant, Instant> ended = open.get();
            open.clear();
            return asScala(List.of(ended).iterator());
        }
    }
}
