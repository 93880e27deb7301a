package shop;

import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

public class FlinkWords {
    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        FileSource<String> words = FileSource.forRecordStreamFormat(new TextLineInputFormat(), new Path("/data/words"))
                .monitorContinuously(Duration.ofSeconds(1))
                .build();
        env.fromSource(words, WatermarkStrategy.noWatermarks(), "words")
                .map(word -> word + "!")
                .print();
        env.execute();
    }
}
