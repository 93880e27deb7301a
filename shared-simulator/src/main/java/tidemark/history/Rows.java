package tidemark.history;

import java.io.IOException;
import java.io.Reader;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.files.Csv;
import tidemark.text.Refusal;

/** A table. A row that is there twice is listed twice. */
public record Rows(Schema schema, List<Row> list) implements Serializable {
    /** The wanted columns. One that this table lacks, or has as another kind of value, is all null. */
    public Rows select(Schema wanted) {
        int[] places = schema.places(wanted.names());
        for (int at = 0; at < places.length; at++) {
            Type type = wanted.columns().get(at).type();
            if (places[at] >= 0 && !schema.columns().get(places[at]).type().isLike(type)) {
                places[at] = -1;
            }
        }
        return new Rows(wanted, list.stream().map(row -> row.select(places)).toList());
    }

    public Rows where(String column, Object value) {
        int place = schema.names().indexOf(column);
        return new Rows(
                schema,
                list.stream().filter(row -> value.equals(row.get(place))).toList());
    }

    public Rows sorted() {
        return new Rows(schema, list.stream().sorted().toList());
    }

    /** Each row as its values by name. */
    public List<Map<String, @Nullable Object>> named() {
        List<String> names = schema.names();
        return list.stream()
                .map(row -> {
                    Map<String, @Nullable Object> cells = new LinkedHashMap<>();
                    names.forEach(name -> cells.put(name, row.get(cells.size())));
                    return cells;
                })
                .toList();
    }

    public void write(Path file) throws IOException {
        Csv.write(
                file,
                schema.names().stream().map(Csv::guard).toList(),
                list.stream().map(Row::cells));
    }

    public static Rows read(Path file, Schema schema) throws IOException {
        return read(Files.newBufferedReader(file), schema);
    }

    /** Reads what {@link #write} wrote, in any letter case. Further columns are left out. */
    public static Rows read(Reader text, Schema schema) throws IOException {
        List<List<String>> lines = Csv.read(text, List.of(), cells -> cells);
        List<String> header = lines.stream()
                .limit(1)
                .flatMap(List::stream)
                .map(name -> Csv.unguard(name).toLowerCase(Locale.ROOT))
                .toList();
        if (Collections.indexOfSubList(header, schema.names()) != 0) {
            throw new Refusal("Expected a CSV file that starts with " + String.join(",", schema.names()) + ".");
        }
        return new Rows(schema, lines.stream().skip(1).map(schema::parse).toList());
    }
}
