package tidemark.flink;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.windowing.AllWindowFunction;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.Collector;

/**
 * Counts a topic's times for each minute with Flink's stock Kafka source, and nothing of Tidemark's. It answers each order
 * with a line: {@code start BROKER TOPIC IDLE}, {@code await RECORDS}, and {@code stop}, with the windows that closed.
 */
public final class StockKafka {
    private static final Semaphore READ = new Semaphore(0);
    private static final Semaphore IDLE = new Semaphore(0);
    private static final Queue<String> CLOSED = new ConcurrentLinkedQueue<>();

    private StockKafka() {}

    public static void main(String[] arguments) throws Exception {
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        JobClient job = null;
        boolean idles = false;
        int read = 0;
        for (String order = orders.readLine(); order != null; order = orders.readLine()) {
            String[] words = order.split(" ", -1);
            if (words[0].equals("start")) {
                idles = Boolean.parseBoolean(words[3]);
                read = 0;
                CLOSED.clear();
                job = start(words[1], words[2], idles);
            } else if (words[0].equals("await")) {
                READ.acquire(Integer.parseInt(words[1]) - read);
                read = Integer.parseInt(words[1]);
            } else {
                IDLE.acquire(idles ? 1 : 0);
                // Its barrier follows all that the source has sent, and with no drain it closes nothing itself.
                job.stopWithSavepoint(false, Path.of("savepoints").toUri().toString(), SavepointFormatType.CANONICAL)
                        .get();
            }
            System.out.println("answer " + CLOSED.stream().sorted().collect(Collectors.joining(" ")));
        }
    }

    /** A watermark at each record spares a wait for the timer, and is the same one. */
    private static JobClient start(String broker, String topic, boolean idles) throws Exception {
        StreamExecutionEnvironment streams = StreamExecutionEnvironment.createLocalEnvironment(
                1,
                Configuration.fromMap(Map.of(
                        "jobmanager.bind-host",
                        "127.0.0.1",
                        "taskmanager.bind-host",
                        "127.0.0.1",
                        "rest.bind-address",
                        "127.0.0.1")));
        StreamTableEnvironment tables = StreamTableEnvironment.create(streams);
        tables.executeSql("""
                CREATE TABLE events (text STRING, ts AS TO_TIMESTAMP(text), WATERMARK FOR ts AS ts - INTERVAL '2' MINUTE)
                WITH ('connector' = 'kafka', 'format' = 'raw', 'properties.bootstrap.servers' = '%s', 'topic' = '%s',
                  'scan.startup.mode' = 'earliest-offset', 'scan.watermark.emit.strategy' = 'on-event' %s)
                """.formatted(broker, topic, idles ? ", 'scan.watermark.idle-timeout' = '1s'" : ""));
        tables.toDataStream(tables.from("events"))
                .transform("seen", Types.LONG, new Seen())
                .windowAll(TumblingEventTimeWindows.of(Duration.ofMinutes(1)))
                .reduce(Long::sum, new Closed());
        return streams.executeAsync();
    }

    private static final class Closed implements AllWindowFunction<Long, Long, TimeWindow> {
        @Override
        public void apply(TimeWindow window, Iterable<Long> count, Collector<Long> out) {
            CLOSED.add(LocalTime.ofInstant(Instant.ofEpochMilli(window.getStart()), ZoneOffset.UTC) + "="
                    + count.iterator().next());
        }
    }

    private static final class Seen extends AbstractStreamOperator<Long> implements OneInputStreamOperator<Row, Long> {
        @Override
        public void processElement(StreamRecord<Row> record) {
            output.collect(record.replace(1L));
            IDLE.drainPermits();
            READ.release();
        }

        @Override
        public void processWatermarkStatus(WatermarkStatus status) throws Exception {
            super.processWatermarkStatus(status);
            IDLE.release(status.isIdle() ? 1 : 0);
        }
    }
}
