package tidemark.history;

import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import tidemark.text.Lists;
import tidemark.text.Names;
import tidemark.text.Refusal;

/** Typed columns. They match by name, in any letter case. */
public record Schema(List<Column> columns) implements Serializable {
    /** The name is kept in lower case. */
    public record Column(String name, Type type) implements Serializable {
        public Column {
            name = name.toLowerCase(Locale.ROOT);
        }
    }

    public Schema {
        columns = List.copyOf(columns);
        Set<String> seen = new HashSet<>();
        for (Column column : columns) {
            if (!seen.add(column.name())) {
                throw new Refusal("it has two columns named " + column.name() + ". Rename one");
            }
        }
    }

    /** Reads columns written as {@code id int, name string}. */
    public static Schema of(String columns) {
        return new Schema(Stream.of(columns.split(", ", -1))
                .map(column -> column.split(" ", -1))
                .map(words -> new Column(words[0], Names.parse(Type.class, words[1])))
                .toList());
    }

    public List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    /** The place of each name, or −1 where there is no such column. */
    public int[] places(List<String> names) {
        return names.stream().mapToInt(names()::indexOf).toArray();
    }

    public Schema plus(Schema more) {
        return new Schema(Lists.join(columns, more.columns));
    }

    Row parse(List<String> cells) {
        return Row.of(columns.size(), at -> columns.get(at).type().parse(cells.get(at)));
    }
}
