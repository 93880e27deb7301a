package tidemark.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.rows.Row;
import tidemark.rows.Schema;
import tidemark.rows.Type;

/** Gives each field of a nested row a column of its own, named by its path: {@code window.start} is {@code window_start}. */
public record Flattening(Schema nested) {
    public Schema schema() {
        return new Schema(nested.columns().stream().flatMap(Flattening::columns).toList());
    }

    private static Stream<Schema.Column> columns(Schema.Column column) {
        return column.type().kind() != Type.Kind.ROW
                ? Stream.of(column)
                : column.type().parts().stream()
                        .flatMap(part -> columns(new Schema.Column(column.name() + "_" + part.name(), part.type())));
    }

    public Row apply(Row row) {
        List<@Nullable Object> cells = new ArrayList<>();
        for (int at = 0; at < nested.columns().size(); at++) {
            add(nested.columns().get(at).type(), row.get(at), cells);
        }
        return new Row(cells);
    }

    private static void add(Type type, @Nullable Object value, List<@Nullable Object> cells) {
        if (type.kind() == Type.Kind.ROW) {
            type.parts()
                    .forEach(part -> add(
                            part.type(), value instanceof Map<?, ?> fields ? fields.get(part.name()) : null, cells));
        } else {
            cells.add(value);
        }
    }

    /** The columns that these have become. A name that is none of the nested ones stays. */
    public List<String> names(List<String> names) {
        return names.stream()
                .flatMap(name -> nested.find(name)
                        .map(column -> columns(column).map(Schema.Column::lowerCase))
                        .orElse(Stream.of(name)))
                .toList();
    }

    public History apply(History history) {
        return new History(
                schema(),
                history.steps(),
                history.changes().stream()
                        .map(change -> new Change(change.step(), change.added(), apply(change.row())))
                        .toList());
    }
}
