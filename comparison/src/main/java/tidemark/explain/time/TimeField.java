package tidemark.explain.time;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tidemark.explain.cause.Sentence;
import tidemark.intake.formats.Timestamps;
import tidemark.intake.formats.Unreadable;
import tidemark.job.Job;
import tidemark.notation.Names;
import tidemark.recording.InputRecord;
import tidemark.records.RawRecord;
import tidemark.records.RecordLine;
import tidemark.rows.Values;

/**
 * One way to read a time out of a record.
 *
 * @param name of its field or, in a text with no fields, {@code #1} for the first thing that looks like a time
 * @param unit that of a number; null for a time that is written out
 * @param offset by which a side has it ahead, as when it takes another zone
 */
public record TimeField(String name, @Nullable ChronoUnit unit, long offset) {
    private static final Pattern TIME = Pattern.compile(
            "\\d{4}[-/]\\d\\d[-/]\\d\\d[T ]\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?(?:Z|[+-]\\d\\d:?\\d\\d)?"
                    + "|\\d\\d/\\w{3}/\\d{4}(?::\\d\\d){3}(?: [+-]\\d{4})?|(?<![\\d.])\\d{10}(?:\\d{3}){0,2}(?:\\.\\d+)?(?!\\d)");
    private static final List<ChronoUnit> UNITS = List.of(ChronoUnit.MILLIS, ChronoUnit.SECONDS, ChronoUnit.MICROS);

    /** All that a record holds, in milliseconds. */
    static Map<TimeField, Long> in(InputRecord record, Job job) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>(record.values(job));
        RawRecord raw = job.stepFormat().raw(record.line());
        if (raw != null
                && raw.form() != RawRecord.Form.JSON
                && job.stepFormat().time(record.line()) == RecordLine.NO_TIME) {
            Matcher found = TIME.matcher(Objects.requireNonNullElse(record.text(job), ""));
            for (int place = 1; found.find(); place++) {
                values.put("#" + place, found.group());
            }
        }
        if (raw != null && raw.timestamp() != null) {
            values.put("Kafka", Instant.ofEpochMilli(raw.timestamp()));
        }
        Map<TimeField, Long> times = new LinkedHashMap<>();
        values.forEach((name, value) -> {
            if (value instanceof Instant time) {
                times.put(new TimeField(name, null, 0), time.toEpochMilli());
            } else if (value != null && TIME.matcher(Values.text(value)).matches()) {
                read(name, Values.text(value), job, times);
            }
        });
        return times;
    }

    private static void read(String name, String text, Job job, Map<TimeField, Long> times) {
        if (text.matches("[\\d.]+")) {
            UNITS.forEach(unit -> times.put(
                    new TimeField(name, unit, 0),
                    new BigDecimal(text)
                            .multiply(BigDecimal.valueOf(unit.getDuration().toNanos(), 6))
                            .longValue()));
            return;
        }
        try {
            times.put(
                    new TimeField(name, null, 0),
                    Timestamps.parser(null, job.zone()).parse(text));
        } catch (Unreadable noSuchDay) {
            // It only looked like a time.
        }
    }

    TimeField ahead(long millis) {
        return new TimeField(name, unit, millis);
    }

    Sentence sentence() {
        Object read = unit == null ? name : Sentence.of("cause.unit." + Names.of(unit), name);
        return offset == 0
                ? Sentence.of("cause.plain", read)
                : Sentence.of(offset > 0 ? "cause.ahead" : "cause.back", read, Duration.ofMillis(Math.abs(offset)));
    }
}
