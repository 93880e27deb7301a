import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.SimpleStringEncoder;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

public class FlinkTp10 {
    public record Request(long time, String endpoint, int status, int latency) {}

    public record Minute(
            Instant window_start,
            Instant window_end,
            String endpoint,
            long requetes,
            long erreurs,
            int latence_p95,
            double taux_erreur) {}

    public static void main(String[] arguments) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        FileSource<String> lines = FileSource.forRecordStreamFormat(new TextLineInputFormat(), new Path("stream/logs"))
                .monitorContinuously(Duration.ofSeconds(5))
                .build();
        env.fromSource(lines, WatermarkStrategy.noWatermarks(), "logs")
                .map(FlinkTp10::parse)
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Request>forBoundedOutOfOrderness(Duration.ofMinutes(2))
                                .withTimestampAssigner((request, none) -> request.time()))
                .keyBy(Request::endpoint)
                .window(TumblingEventTimeWindows.of(Duration.ofMinutes(1)))
                .process(new Summarize())
                .sinkTo(FileSink.forRowFormat(new Path("out/minutes"), new SimpleStringEncoder<Minute>())
                        .build());
        env.execute();
    }

    static Request parse(String line) {
        String[] words = line.split(" +\\w+=| +");
        return new Request(
                Instant.parse(words[0] + "Z").toEpochMilli(),
                words[2],
                Integer.parseInt(words[3]),
                Integer.parseInt(words[4]));
    }

    static class Summarize extends ProcessWindowFunction<Request, Minute, String, TimeWindow> {
        @Override
        public void process(String endpoint, Context context, Iterable<Request> requests, Collector<Minute> out) {
            List<Integer> latencies = new ArrayList<>();
            long errors = 0;
            for (Request request : requests) {
                latencies.add(request.latency());
                errors += request.status() >= 500 ? 1 : 0;
            }
            Collections.sort(latencies);
            out.collect(new Minute(
                    Instant.ofEpochMilli(context.window().getStart()),
                    Instant.ofEpochMilli(context.window().getEnd()),
                    endpoint,
                    latencies.size(),
                    errors,
                    latencies.get((95 * latencies.size() + 99) / 100 - 1),
                    BigDecimal.valueOf((double) errors / latencies.size())
                            .setScale(3, RoundingMode.HALF_UP)
                            .doubleValue()));
        }
    }
}
