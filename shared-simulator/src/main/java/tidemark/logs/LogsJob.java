package tidemark.logs;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tidemark.errors.Refusal;
import tidemark.history.Results;
import tidemark.job.BuiltIn;
import tidemark.job.Clock;
import tidemark.job.Idleness;
import tidemark.job.Mode;
import tidemark.job.Side;
import tidemark.notation.Durations;
import tidemark.notation.Names;
import tidemark.notation.Percent;
import tidemark.rows.Rows;
import tidemark.simulator.FileStream;
import tidemark.simulator.Simulation;

/** TP 10: an error-rate alert for each endpoint and window. */
public record LogsJob(
        Window window, Duration watermarkDelay, Mode mode, Clock clock, Idleness idleness, AlertRule alertRule)
        implements BuiltIn {
    /** The settings of the course's handout. */
    public static final LogsJob COURSE = new LogsJob();

    public LogsJob {
        if (window instanceof Window.Session && mode != Mode.APPEND) {
            throw new Refusal("Session windows run in append mode only, not in " + mode
                    + " mode: sessions merge, and a row once emitted cannot be taken back.");
        }
        if (clock == Clock.TEXTBOOK && mode != Mode.APPEND) {
            throw new Refusal("The textbook clock runs in append mode only: Flink's stock source takes files in"
                    + " any order, so there are no batches to compare.");
        }
    }

    public LogsJob() {
        this(Map.of());
    }

    public LogsJob(Map<String, String> settings) {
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

    @Override
    public List<String> names() {
        return List.of("logs");
    }

    @Override
    public Map<String, String> settings() {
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

    @Override
    public LogsJob with(Map<String, String> settings) {
        return new LogsJob(settings);
    }

    public LogsJob withWatermarkDelay(Duration delay) {
        return new LogsJob(window, delay, mode, clock, idleness, alertRule);
    }

    @Override
    public Idleness idleness(String stream) {
        return idleness;
    }

    @Override
    public Input input() {
        return new Input(".log", 3, true);
    }

    @Override
    public List<String> key() {
        return LogViews.KEY.names();
    }

    @Override
    public int rowsPerRecord() {
        return window.windowsPerRecord();
    }

    @Override
    public String code(Side side) {
        return switch (side.name()) {
            case "spark" -> "tidemark.spark.logs.SparkLogs";
            case "flink-datastream" -> "tidemark.flink.logs.DataStreamLogs";
            default -> "tidemark.flink.logs.TableLogs" + (mode == Mode.APPEND ? "" : "Updates");
        };
    }

    @Override
    public List<String> viewNames() {
        return List.of(LogViews.WINDOWS, LogViews.EMITTED, LogViews.ALERTS);
    }

    @Override
    public Map<String, Rows> views(Results results) {
        return LogViews.files(mode, results);
    }

    @Override
    public Simulation simulation() {
        return new Simulation() {
            @Override
            public int linesPerFile() {
                return LogStream.COURSE_LINES;
            }

            @Override
            public FileStream stream(long seed, int linesPerFile, int files) {
                return new LogStream(seed, linesPerFile);
            }

            @Override
            public String toRecord(String line) {
                return LogFormat.write(LogFormat.read(line));
            }
        };
    }
}
