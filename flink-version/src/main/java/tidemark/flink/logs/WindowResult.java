package tidemark.flink.logs;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of the logs job. Its fields are the result's columns, in this order. */
public final class WindowResult {
    public Instant window_start = Instant.EPOCH;
    public Instant window_end = Instant.EPOCH;
    public String endpoint = "";
    public long requests;
    public long errors;
    public double error_rate;
    public @Nullable Integer p95_ms;
    public boolean alert;
}
