package tidemark.report;

import java.util.List;
import java.util.function.LongFunction;
import tidemark.recording.PartitionWatermarks;

/** Why Flink's watermark is behind Spark's, when a partition holds it back. */
public record PartitionText(Messages messages, LongFunction<String> times) {
    /**
     * Nothing if the watermark follows the fastest partition.
     *
     * @param stream empty if the job has but one
     */
    public List<String> holdingBack(PartitionWatermarks<?> watermarks, String stream, boolean closedNothing) {
        PartitionWatermarks.Standing<?> slowest = watermarks.followed();
        PartitionWatermarks.Standing<?> fastest = watermarks.fastest();
        if (slowest.time() == fastest.time()) {
            return List.of();
        }
        String name = stream.isEmpty() ? name(slowest) : messages.get("partition.of", name(slowest), stream);
        String cause = slowest.latest() == null
                ? messages.get("partition.silent", name)
                : messages.get(
                        "partition.slow",
                        name,
                        times.apply(slowest.time()),
                        name(fastest),
                        times.apply(fastest.time()));
        return List.of(messages.get(closedNothing ? "partition.closedNothing" : "partition.waits", cause));
    }

    private static String name(PartitionWatermarks.Standing<?> standing) {
        return TextTable.clip(standing.partition());
    }
}
