import static org.apache.spark.sql.functions.*;
import static scala.jdk.javaapi.CollectionConverters.*;

import java.time.Instant;
import java.util.*;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.*;
import org.apache.spark.sql.streaming.*;
import org.apache.spark.sql.types.StructType;
import scala.collection.Iterator;

public class SparkJob {
    public static Dataset<Row> define(Map<String, Dataset<Row>> inputs) {
        Dataset<Row> alerts = inputs.get("logs")
                .groupBy(window(col("ts"), "1 minute"), col("endpoint"))
                .agg(expr("count_if(status >= 500) / count(*)").as("rate"))
                .where("rate > 0.1")
                .select(col("endpoint"), col("window.start"), window_time(col("window")).as("time"));
        return alerts.groupByKey((MapFunction<Row, String>) alert -> alert.getAs("endpoint"), Encoders.STRING())
                .transformWithState(new Merge(), TimeMode.EventTime(), OutputMode.Append(), Encoders.row(INCIDENT));
    }

    static final StructType INCIDENT = StructType.fromDDL("endpoint string, since timestamp, until timestamp");

    static class Merge extends StatefulProcessor<String, Row, Row> {
        private transient ValueState<Instant> since;
        private transient ValueState<Instant> until;

        @Override
        public void init(OutputMode output, TimeMode time) {
            since = getHandle().getValueState("since", Encoders.INSTANT(), TTLConfig.NONE());
            until = getHandle().getValueState("until", Encoders.INSTANT(), TTLConfig.NONE());
        }

        @Override
        public Iterator<Row> handleInputRows(String endpoint, Iterator<Row> alerts, TimerValues now) {
            // A batch's rows come together, and in no order.
            Set<Instant> starts = new TreeSet<>();
            asJava(alerts).forEachRemaining(alert -> starts.add(alert.getAs("start")));
            List<Row> ended = new ArrayList<>();
            for (Instant start : starts) {
                if (since.exists() && !until.get().equals(start)) {
                    ended.add(end(endpoint));
                }
                if (!since.exists()) {
                    since.update(start);
                }
                until.update(start.plusSeconds(60));
            }
            // The incident is over once the next minute has closed with no alert.
            asJava(getHandle().listTimers()).forEachRemaining(timer -> getHandle().deleteTimer((Long) timer));
            getHandle().registerTimer(until.get().plusSeconds(60).toEpochMilli());
            return asScala(ended.iterator());
        }

        @Override
        public Iterator<Row> handleExpiredTimer(String endpoint, TimerValues now, ExpiredTimerInfo timer) {
            return asScala(List.of(end(endpoint)).iterator());
        }

        private Row end(String endpoint) {
            Row incident = RowFactory.create(endpoint, since.get(), until.get());
            since.clear();
            until.clear();
            return incident;
        }
    }
}
