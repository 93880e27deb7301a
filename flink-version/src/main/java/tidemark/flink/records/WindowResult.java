package tidemark.flink.records;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.result.Measure;
import tidemark.result.WindowKey;
import tidemark.result.WindowRow;

/** What both logs jobs emit. */
public record WindowResult(
        int step,
        long start,
        long end,
        String endpoint,
        long requests,
        long errors,
        double errorRate,
        @Nullable Integer p95)
        implements Change {
    @Override
    public WindowKey key() {
        return new WindowKey(start, end, endpoint);
    }

    @Override
    public List<String> cells() {
        return new Measure(new WindowRow(key(), requests, errors, p95), errorRate).cells();
    }
}
