package tidemark.job;

import java.io.Serializable;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** All that a side is told besides the schedule. The trips job uses none of it but its name. */
public record Settings(Job job, Window window, Duration watermarkDelay, Mode mode, Clock clock, AlertRule alertRule)
        implements Serializable {
    public Settings {
        if (window instanceof Window.Session && mode != Mode.APPEND) {
            throw new Refusal("Session windows run in append mode only, not in " + mode
                    + " mode: sessions merge, and a row once emitted cannot be taken back.");
        }
        if (clock == Clock.TEXTBOOK && mode != Mode.APPEND) {
            throw new Refusal("The textbook clock runs in append mode only: Flink's stock source takes files in"
                    + " any order, so there are no batches to compare.");
        }
    }

    /** The settings of the course's handouts. */
    public static Settings course(Job job) {
        return fromMap(Map.of("job", job.toString()));
    }

    /** Reads settings by their option names, with the course's values for those left out. */
    public static Settings fromMap(Map<String, String> values) {
        return new Settings(
                Job.parse(values.getOrDefault("job", "logs")),
                Window.parse(values.getOrDefault("window", "tumbling:1m")),
                Durations.parse(values.getOrDefault("watermark", "2m")),
                Names.parse(Mode.class, values.getOrDefault("mode", "append")),
                Names.parse(Clock.class, values.getOrDefault("clock", "shared")),
                new AlertRule(
                        Percent.parse(values.getOrDefault("threshold", "10%")),
                        count(values.getOrDefault("min-requests", "1"))));
    }

    private static long count(String text) {
        if (!text.matches("\\d{1,18}")) {
            throw new Refusal("'" + text + "' is not a number of requests.");
        }
        return Long.parseLong(text);
    }

    public Map<String, String> toMap() {
        Map<String, String> values = new LinkedHashMap<>();
        values.put("job", job.toString());
        values.put("window", window.toString());
        values.put("watermark", Durations.format(watermarkDelay));
        values.put("mode", mode.toString());
        values.put("clock", clock.toString());
        values.put("threshold", alertRule.threshold().toString());
        values.put("min-requests", Long.toString(alertRule.minRequests()));
        return values;
    }

    public Settings withWatermarkDelay(Duration delay) {
        return new Settings(job, window, delay, mode, clock, alertRule);
    }

    public Settings withClock(Clock other) {
        return new Settings(job, window, watermarkDelay, mode, other, alertRule);
    }

    /** Whether the job writes closed windows to Parquet, rather than rows after each batch. */
    public boolean appendsWindows() {
        return job == Job.LOGS && mode == Mode.APPEND;
    }
}
