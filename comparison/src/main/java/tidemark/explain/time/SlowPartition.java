package tidemark.explain.time;

import java.util.Optional;
import java.util.function.LongFunction;
import tidemark.explain.cause.Sentence;
import tidemark.recording.PartitionWatermarks;

/** Why Flink's watermark is behind Spark's, when a partition holds it back. */
public final class SlowPartition {
    private SlowPartition() {}

    /**
     * Nothing if the watermark follows the fastest partition.
     *
     * @param stream empty if the job has but one
     */
    public static Optional<Sentence> of(
            PartitionWatermarks<?> watermarks, String stream, boolean closedNothing, LongFunction<Object> times) {
        PartitionWatermarks.Standing<?> slowest = watermarks.followed();
        PartitionWatermarks.Standing<?> fastest = watermarks.fastest();
        if (slowest.time() == fastest.time()) {
            return Optional.empty();
        }
        Object name = stream.isEmpty() ? slowest.partition() : Sentence.of("partition.of", slowest.partition(), stream);
        Sentence cause = slowest.latest() == null
                ? Sentence.of("partition.silent", name)
                : Sentence.of(
                        "partition.slow",
                        name,
                        times.apply(slowest.time()),
                        fastest.partition(),
                        times.apply(fastest.time()));
        return Optional.of(Sentence.of(closedNothing ? "partition.closedNothing" : "partition.waits", cause));
    }
}
