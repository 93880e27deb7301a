package tidemark.rows;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@link Values} of a schema's columns. Rows sort by their leading columns, and compare as their values do. */
public record Row(List<@Nullable Object> values) implements Comparable<Row>, Serializable {
    public interface Cells {
        @Nullable
        Object at(int place);
    }

    public static Row of(@Nullable Object... values) {
        return of(values.length, at -> values[at]);
    }

    /** Takes a number in any class that an engine has for it. */
    public static Row of(int width, Cells cells) {
        @Nullable Object[] values = new Object[width];
        for (int at = 0; at < width; at++) {
            values[at] = Values.of(cells.at(at));
        }
        return new Row(Arrays.asList(values));
    }

    public @Nullable Object get(int place) {
        return place < 0 ? null : values.get(place);
    }

    public Row select(int[] places) {
        return of(places.length, at -> get(places[at]));
    }

    public Row plus(Row more) {
        return of(
                values.size() + more.values.size(), at -> at < values.size() ? get(at) : more.get(at - values.size()));
    }

    public List<@Nullable String> cells() {
        List<@Nullable String> cells = new ArrayList<>(values.size());
        values.forEach(value -> cells.add(Values.cell(value)));
        return cells;
    }

    @Override
    public int compareTo(Row other) {
        for (int at = 0; at < values.size(); at++) {
            int order = Values.compare(get(at), other.get(at));
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }
}
