package tidemark.rows;

import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.errors.Refusal;

/** Typed columns. They match by name, in any letter case. */
public record Schema(List<Column> columns) implements Serializable {
    private static final int MOST_VALUES_KEPT = 20_000;

    /** The name is spelled as its author did, since Flink SQL minds its case. */
    public record Column(String name, Type type) implements Serializable {
        public String lowerCase() {
            return name.toLowerCase(Locale.ROOT);
        }

        @Override
        public String toString() {
            return name + " " + type;
        }
    }

    public Schema {
        columns = List.copyOf(columns);
        Set<String> seen = new HashSet<>();
        for (Column column : columns) {
            if (!seen.add(column.lowerCase())) {
                throw new Refusal("it has two columns named " + column.name() + ". Rename one");
            }
        }
    }

    /** Reads columns written as {@code id int, name string}. */
    public static Schema of(String columns) {
        return new Schema(Stream.of(columns.split(", ", -1))
                .map(column -> column.split(" ", -1))
                .map(words -> new Column(words[0], Type.named(words[1])))
                .toList());
    }

    /** In lower case. */
    public List<String> names() {
        return columns.stream().map(Column::lowerCase).toList();
    }

    public Optional<Column> find(String name) {
        return columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(name))
                .findFirst();
    }

    public Schema where(Predicate<Column> kept) {
        return new Schema(columns.stream().filter(kept).toList());
    }

    @Override
    public String toString() {
        return columns.stream().map(Column::toString).collect(Collectors.joining(", "));
    }

    /** The place of each name, or −1 where there is no such column. */
    public int[] places(List<String> names) {
        return names.stream().mapToInt(names()::indexOf).toArray();
    }

    /** Whether its columns have only the numbers that a tuple gives its fields, in Flink or in Scala. */
    public boolean isTuple() {
        return names().stream().allMatch(name -> name.matches("[f_]\\d+"));
    }

    /** Each column under its new name, if its name in lower case has one. */
    public Schema renamed(Map<String, String> names) {
        return new Schema(columns.stream()
                .map(column -> new Column(names.getOrDefault(column.lowerCase(), column.name()), column.type()))
                .toList());
    }

    /** A row's values by their names, in lower case. */
    public Map<String, @Nullable Object> named(Row row) {
        return new Rows(this, List.of(row)).named().get(0);
    }

    public Schema plus(Schema more) {
        return new Schema(Lists.join(columns, more.columns));
    }

    /** Reads the rows of one file. Cells repeat, and equal ones become one value, which saves time and memory. */
    public Function<List<String>, Row> parser() {
        List<Map<String, @Nullable Object>> seen = columns.stream()
                .<Map<String, @Nullable Object>>map(column -> new HashMap<>())
                .toList();
        return cells -> Row.of(columns.size(), at -> {
            if (seen.get(at).size() == MOST_VALUES_KEPT) {
                seen.get(at).clear();
            }
            return seen.get(at).computeIfAbsent(cells.get(at), columns.get(at).type()::parse);
        });
    }
}
