package tidemark.flink.harness.clock;

import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkOutputMultiplexer;

/** One partition's way into Flink's multiplexer. */
final class MultiplexedOutput {
    private MultiplexedOutput() {}

    static WatermarkOutput of(WatermarkOutputMultiplexer combiner, String id) {
        combiner.registerNewOutput(id, watermark -> {});
        return combiner.getDeferredOutput(id);
    }
}
