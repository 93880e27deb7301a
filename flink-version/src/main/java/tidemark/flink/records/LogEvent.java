package tidemark.flink.records;

import org.jspecify.annotations.Nullable;

/** A request on its way through Flink. */
public record LogEvent(
        int step,
        long time,
        String endpoint,
        int status,
        @Nullable Integer latency) implements Event<LogEvent> {
    public static final LogEvent MARKER = new LogEvent(END_OF_STEP, 0, "", 0, null);

    @Override
    public LogEvent inStep(int step) {
        return new LogEvent(step, time, endpoint, status, latency);
    }
}
