package tidemark.logs;

import org.jspecify.annotations.Nullable;

/** One log line. The latency is in milliseconds, and missing in logs that record none. */
public record Request(
        long time, String endpoint, int status, @Nullable Integer latency) {}
