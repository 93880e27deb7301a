package tidemark.flink.harness;

import java.io.Serializable;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;
import tidemark.history.Change;
import tidemark.rows.Row;
import tidemark.rows.Schema;
import tidemark.rows.Type;
import tidemark.rows.Values;

/** Reads what a job emits as our rows. A time with no zone is in the session's. */
record OutputRows(Schema schema, boolean oneValue, ZoneId zone) implements Serializable {
    /** Under the step of the drain: a row's real one is known only at the next barrier. */
    Change read(Object emitted) {
        boolean added = !(emitted instanceof org.apache.flink.types.Row row)
                || row.getKind() == RowKind.INSERT
                || row.getKind() == RowKind.UPDATE_AFTER;
        Row.Cells cells =
                oneValue ? at -> value(schema.columns().get(0).type(), emitted) : cells(schema.columns(), emitted);
        return new Change(Change.DRAIN, added, Row.of(schema.columns().size(), cells));
    }

    private Row.Cells cells(List<Schema.Column> columns, Object holder) {
        if (holder instanceof org.apache.flink.types.Row row) {
            boolean named = row.getFieldNames(false) != null;
            return at -> value(
                    columns.get(at).type(), named ? row.getField(columns.get(at).name()) : row.getField(at));
        }
        List<Field> fields = OutputTypes.fields(holder.getClass());
        return at -> {
            try {
                return value(columns.get(at).type(), fields.get(at).get(holder));
            } catch (IllegalAccessException hidden) {
                throw new IllegalStateException(hidden);
            }
        };
    }

    private @Nullable Object value(Type type, @Nullable Object value) {
        if (value instanceof LocalDateTime time) {
            return time.atZone(zone).toInstant();
        }
        if (value instanceof java.sql.Timestamp time) {
            return time.toInstant();
        }
        if (value instanceof java.sql.Date day) {
            return day.toLocalDate();
        }
        if (value instanceof java.util.Date time) {
            return time.toInstant();
        }
        if (value instanceof byte[] bytes) {
            return Values.ofBytes(bytes);
        }
        if (value instanceof Map<?, ?> map) {
            return type.isMap() ? Values.map(type, map, this::value) : multiset(type.element(), map);
        }
        if (value != null && type.equals(Type.STRING)) {
            return value.toString();
        }
        if (value == null || type.parts().isEmpty()) {
            return value;
        }
        if (type.kind() == Type.Kind.ROW) {
            return Values.row(type.parts(), cells(type.parts(), value));
        }
        Object array = value instanceof Collection<?> many ? many.toArray() : value;
        List<@Nullable Object> elements =
                Values.array(Array.getLength(array), at -> value(type.element(), Array.get(array, at)));
        return value instanceof Set ? elements.stream().sorted(Values::compare).toList() : elements;
    }

    /** As an array in order, with each element as often as it is there. */
    private List<@Nullable Object> multiset(Type element, Map<?, ?> counts) {
        Object[] all = counts.entrySet().stream()
                .flatMap(each -> Collections.nCopies((Integer) each.getValue(), each.getKey()).stream())
                .toArray();
        return Values.array(all.length, at -> value(element, all[at])).stream()
                .sorted(Values::compare)
                .toList();
    }
}
