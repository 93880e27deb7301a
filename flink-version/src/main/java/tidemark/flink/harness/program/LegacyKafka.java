package tidemark.flink.harness.program;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import tidemark.side.Notes;

/** Flink 2 has no {@code FlinkKafkaConsumer} or {@code FlinkKafkaProducer}. Its namesake for Flink 1 puts their successors in their place. */
final class LegacyKafka {
    private LegacyKafka() {}

    static Object source(Object function, Notes notes) {
        return function;
    }

    static <T> WatermarkStrategy<T> watermarks(Object function) {
        return WatermarkStrategy.noWatermarks();
    }

    static Object sink(Object function) {
        return function;
    }
}
