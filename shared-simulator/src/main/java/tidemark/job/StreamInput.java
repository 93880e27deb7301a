package tidemark.job;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.notation.Durations;
import tidemark.records.RecordLine;
import tidemark.rows.Row;
import tidemark.rows.Schema;
import tidemark.rows.Type;

/**
 * An input that is a stream.
 *
 * @param schema of its typed rows; it has no column if the sides all parse for themselves
 * @param time the column of its event time, if {@code job.yaml} names one
 * @param delay of the watermark that a query gets, if it gets one
 * @param partition the column that splits it, if one does
 */
public record StreamInput(
        String name,
        Schema schema,
        @Nullable String time,
        @Nullable Duration delay,
        @Nullable String partition,
        Idleness idleness)
        implements Serializable {
    private static final String IDLENESS = "." + Idleness.SETTING;

    public boolean isTyped() {
        return !schema.columns().isEmpty();
    }

    public @Nullable Instant timeOf(Row row) {
        return time == null
                ? null
                : (Instant) row.get(schema.columns().indexOf(new Schema.Column(time, Type.TIMESTAMP)));
    }

    /** The line of a step that holds this row, and no raw record. */
    public String line(Row row) {
        Instant own = timeOf(row);
        return RecordLine.of(name, own == null ? RecordLine.NO_TIME : own.toEpochMilli(), row);
    }

    /** A line's typed row by the columns' names; empty if it has none. */
    public Map<String, @Nullable Object> values(String line) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        if (RecordLine.isTyped(line)) {
            Row row = RecordLine.row(schema, line);
            schema.columns().forEach(column -> values.put(column.name(), row.get(values.size())));
        }
        return values;
    }

    Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        settings.computeIfAbsent(
                name + Job.COLUMNS, unset -> isTyped() ? Type.row(schema).toString() : null);
        settings.computeIfAbsent(name + ".time", unset -> time);
        settings.computeIfAbsent(name + ".watermark", unset -> delay == null ? null : Durations.format(delay));
        settings.computeIfAbsent(name + ".partition", unset -> partition);
        settings.putAll(idleness.asSetting(name + IDLENESS));
        return settings;
    }

    StreamInput untyped() {
        return new StreamInput(name, new Schema(List.of()), null, null, null, idleness);
    }

    StreamInput with(Map<String, String> settings) {
        String steps =
                settings.getOrDefault(Idleness.SETTING, settings.getOrDefault(name + IDLENESS, idleness.toString()));
        return new StreamInput(name, schema, time, delay, partition, Idleness.parse(steps));
    }
}
