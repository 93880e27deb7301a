package tidemark.rows;

import java.io.IOException;
import java.io.Reader;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.io.Csv;
import tidemark.io.CsvFile;

/** A table. A row that is there twice is listed twice. */
public record Rows(Schema schema, List<Row> list) implements Serializable {
    /** Each row on the wanted columns. One that this table lacks, or has as another kind of value, is all null. */
    public Stream<Row> stream(Schema wanted) {
        int[] places = schema.places(wanted.names());
        for (int at = 0; at < places.length; at++) {
            Type type = wanted.columns().get(at).type();
            if (places[at] >= 0 && !schema.columns().get(places[at]).type().isLike(type)) {
                places[at] = -1;
            }
        }
        return list.stream().map(row -> row.select(places));
    }

    public Rows select(Schema wanted) {
        return new Rows(wanted, stream(wanted).toList());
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
        in(file).write();
    }

    public CsvFile<Row> in(Path file) {
        return new CsvFile<>(file, schema.names().stream().map(Csv::guard).toList(), list, Row::cells);
    }

    public static Rows read(Path file, Schema schema) throws IOException {
        return read(Files.newBufferedReader(file), schema);
    }

    /** Reads what {@link #write} wrote, in any letter case. Further columns are left out. */
    public static Rows read(Reader text, Schema schema) throws IOException {
        Function<List<String>, Row> parser = schema.parser();
        List<String> header = new ArrayList<>();
        List<Row> rows = new ArrayList<>();
        Csv.forEach(text, List.of(), cells -> {
            if (header.isEmpty()) {
                cells.forEach(name -> header.add(Csv.unguard(name).toLowerCase(Locale.ROOT)));
                requireHeader(header, schema);
            } else {
                rows.add(parser.apply(cells));
            }
        });
        requireHeader(header, schema);
        return new Rows(schema, rows);
    }

    private static void requireHeader(List<String> header, Schema schema) {
        if (Collections.indexOfSubList(header, schema.names()) != 0) {
            throw new Refusal("Expected a CSV file that starts with " + String.join(",", schema.names()) + ".");
        }
    }
}
