package tidemark.course.logs.model;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tidemark.errors.Refusal;
import tidemark.notation.Durations;

/** The shape of a job's event-time windows. */
public sealed interface Window {
    /** Spark plans one projection for each of a record's windows, and cannot plan many more. */
    int MOST_WINDOWS_PER_RECORD = 360;

    default int windowsPerRecord() {
        return 1;
    }

    /** The time from one window's start to the next one's. A session may start at any millisecond. */
    Duration slide();

    static Window parse(String text) {
        Matcher parts = Pattern.compile("(\\w+):([^/]+)(?:/(.+))?").matcher(text.strip());
        String kind = parts.matches() ? parts.group(1) + (parts.group(3) == null ? "" : "/") : "";
        return switch (kind) {
            case "tumbling" -> new Tumbling(Durations.parse(parts.group(2)));
            case "sliding/" -> new Sliding(Durations.parse(parts.group(2)), Durations.parse(parts.group(3)));
            case "session" -> new Session(Durations.parse(parts.group(2)));
            default ->
                throw new Refusal(
                        "'" + text + "' is not a window. Write it like tumbling:1m, sliding:5m/1m or session:10s.");
        };
    }

    record Tumbling(Duration size) implements Window {
        public Tumbling {
            requirePositive("size", size);
        }

        @Override
        public Duration slide() {
            return size;
        }

        @Override
        public String toString() {
            return "tumbling:" + Durations.format(size);
        }
    }

    record Sliding(Duration size, Duration slide) implements Window {
        public Sliding {
            requirePositive("size", size);
            requirePositive("slide", slide);
            String shape = "A window of " + Durations.format(size) + " that slides by " + Durations.format(slide);
            if (size.toMillis() % slide.toMillis() != 0) {
                throw new Refusal(shape + " is not a whole number of slides, which Flink's HOP requires.");
            }
            if (size.dividedBy(slide) > MOST_WINDOWS_PER_RECORD) {
                throw new Refusal(shape + " puts each record in " + size.dividedBy(slide) + " windows; the limit is "
                        + MOST_WINDOWS_PER_RECORD + ".");
            }
        }

        @Override
        public int windowsPerRecord() {
            return (int) size.dividedBy(slide);
        }

        @Override
        public String toString() {
            return "sliding:" + Durations.format(size) + "/" + Durations.format(slide);
        }
    }

    record Session(Duration gap) implements Window {
        public Session {
            requirePositive("gap", gap);
        }

        @Override
        public Duration slide() {
            return Duration.ofMillis(1);
        }

        @Override
        public String toString() {
            return "session:" + Durations.format(gap);
        }
    }

    private static void requirePositive(String name, Duration duration) {
        if (duration.toMillis() <= 0) {
            throw new Refusal("A window's " + name + " must be at least 1ms, not " + Durations.format(duration) + ".");
        }
    }
}
