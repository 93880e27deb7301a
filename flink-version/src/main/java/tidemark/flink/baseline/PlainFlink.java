package tidemark.flink.baseline;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** TP 10 as a first attempt would have it: a regular expression, and a window that keeps its records. */
public final class PlainFlink {
    private static final Pattern LINE =
            Pattern.compile("(\\S+)\\s+\\w+\\s+endpoint=(\\S+) status=(\\d+) latency_ms=(\\d+) zone=\\d+");

    public record Line(long time, String endpoint, int status, int latency) {}

    public record Counts(
            Instant window_start,
            Instant window_end,
            String endpoint,
            long requests,
            long errors,
            double error_rate,
            int p95_ms,
            boolean alert) {}

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        FileSource<String> files = FileSource.forRecordStreamFormat(new TextLineInputFormat(), new Path("stream/logs"))
                .monitorContinuously(Duration.ofSeconds(1))
                .build();
        env.fromSource(files, WatermarkStrategy.noWatermarks(), "logs")
                .map(PlainFlink::parse)
                .assignTimestampsAndWatermarks(WatermarkStrategy.<Line>forBoundedOutOfOrderness(Duration.ofMinutes(2))
                        .withTimestampAssigner((line, none) -> line.time()))
                .keyBy(Line::endpoint)
                .window(TumblingEventTimeWindows.of(Duration.ofMinutes(1)))
                .apply(PlainFlink::count, TypeInformation.of(Counts.class))
                .print();
        env.execute();
    }

    private static Line parse(String line) {
        MatchResult fields = LINE.matcher(line).results().findFirst().orElseThrow();
        long time =
                LocalDateTime.parse(fields.group(1)).toInstant(ZoneOffset.UTC).toEpochMilli();
        return new Line(time, fields.group(2), Integer.parseInt(fields.group(3)), Integer.parseInt(fields.group(4)));
    }

    private static void count(String endpoint, TimeWindow window, Iterable<Line> lines, Collector<Counts> out) {
        List<Integer> latencies = new ArrayList<>();
        long errors = 0;
        for (Line line : lines) {
            latencies.add(line.latency());
            errors += line.status() >= 500 ? 1 : 0;
        }
        Collections.sort(latencies);
        int count = latencies.size();
        double rate = (double) errors / count;
        out.collect(new Counts(
                Instant.ofEpochMilli(window.getStart()),
                Instant.ofEpochMilli(window.getEnd()),
                endpoint,
                count,
                errors,
                rate,
                latencies.get(count - count / 20 - 1),
                rate > 0.1));
    }
}
