package tidemark.course.logs.model;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import tidemark.errors.Refusal;
import tidemark.job.Clock;
import tidemark.job.Idleness;
import tidemark.job.Mode;
import tidemark.notation.Durations;
import tidemark.notation.Names;
import tidemark.notation.Percent;

/** The options of TP 10, an error-rate alert for each endpoint and window. */
public record LogsSettings(
        Window window, Duration watermarkDelay, Mode mode, Clock clock, Idleness idleness, AlertRule alertRule) {
    public static final String NAME = "logs";

    /** The settings of the course's handout. */
    public static final LogsSettings COURSE = new LogsSettings();

    public LogsSettings {
        if (window instanceof Window.Session && mode != Mode.APPEND) {
            throw new Refusal("Session windows run in append mode only, not in " + mode
                    + " mode: sessions merge, and a row once emitted cannot be taken back.");
        }
        if (clock == Clock.TEXTBOOK && mode != Mode.APPEND) {
            throw new Refusal("The textbook clock runs in append mode only: Flink's stock source takes files in"
                    + " any order, so there are no batches to compare.");
        }
    }

    public LogsSettings() {
        this(Map.of());
    }

    public LogsSettings(Map<String, String> settings) {
        this(
                Window.parse(settings.getOrDefault("window", "tumbling:1m")),
                Durations.parse(settings.getOrDefault("watermark", "2m")),
                Names.parse(Mode.class, settings.getOrDefault("mode", "append")),
                Names.parse(Clock.class, settings.getOrDefault("clock", "shared")),
                Idleness.parse(settings.getOrDefault(Idleness.SETTING, "never")),
                new AlertRule(
                        Percent.parse(settings.getOrDefault("threshold", "10%")),
                        count(settings.getOrDefault("min-requests", "1"))));
    }

    private static long count(String text) {
        if (!text.matches("\\d{1,18}")) {
            throw new Refusal("'" + text + "' is not a number of requests.");
        }
        return Long.parseLong(text);
    }

    /** By the names of their options. */
    public Map<String, String> asOptions() {
        Map<String, String> values = new LinkedHashMap<>();
        values.put("window", window.toString());
        values.put("watermark", Durations.format(watermarkDelay));
        values.put("mode", mode.toString());
        values.put("clock", clock.toString());
        values.putAll(idleness.asSetting(Idleness.SETTING));
        values.put("threshold", alertRule.threshold().toString());
        values.put("min-requests", Long.toString(alertRule.minRequests()));
        return values;
    }

    public LogsSettings withWatermarkDelay(Duration delay) {
        return new LogsSettings(window, delay, mode, clock, idleness, alertRule);
    }

    /** In the other modes no file sink takes its rows. */
    public boolean writesParquet() {
        return mode == Mode.APPEND;
    }
}
