package tidemark.intake;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import tidemark.text.Refusal;

/** A user's CSV or Parquet file as rows of text, under its column names. */
public record Table(Path file, List<String> columns, boolean pointIsDecimal, Cursor<Row> rows) implements Closeable {
    /** A row's cells. A missing value is empty. */
    public record Row(long line, List<String> cells) {}

    /** Opens a file whose header has at least one of these columns. */
    public static Table open(Path file, List<String> telling) throws IOException {
        return isParquet(file) ? ParquetTable.open(file) : CsvTable.open(file, telling);
    }

    public static boolean isParquet(Path file) throws IOException {
        try (InputStream bytes = Files.newInputStream(file)) {
            return Arrays.equals(bytes.readNBytes(4), "PAR1".getBytes(UTF_8));
        }
    }

    /** Column names match whatever their letter case, spaces and underscores. */
    public static boolean sameName(String one, String other) {
        return one.equals(other) || squeeze(one).equalsIgnoreCase(squeeze(other));
    }

    private static String squeeze(String name) {
        return name.replace("_", "").replace(" ", "").replace("\u00A0", "").strip();
    }

    /** The position of the first of these names that is a column. */
    public OptionalInt find(String... names) {
        for (String name : names) {
            int[] found = IntStream.range(0, columns.size())
                    .filter(at -> sameName(columns.get(at), name))
                    .toArray();
            if (found.length > 1) {
                throw new Refusal(file + " has " + found.length + " columns named " + name + ". Keep one.");
            }
            if (found.length == 1) {
                return OptionalInt.of(found[0]);
            }
        }
        return OptionalInt.empty();
    }

    public int require(String... names) {
        return find(names)
                .orElseThrow(() -> new Refusal(file + " has no column " + String.join(" or ", names)
                        + ". Its columns are: " + String.join(", ", columns) + "."));
    }

    /** A row with too few cells was cut off, and one with too many has them under the wrong names. */
    public void requireShape(Row row) throws Unreadable {
        List<String> cells = row.cells();
        if (cells.size() < columns.size()
                || !cells.subList(columns.size(), cells.size()).stream().allMatch(String::isBlank)) {
            throw new Unreadable("the row has " + cells.size() + " cells under " + columns.size() + " column names");
        }
    }

    public interface RowReader<T> {
        T read(Row row) throws Unreadable;
    }

    /** Reads a table in which every row matters: one that cannot be read is refused, with its line. */
    public <T> List<T> readAll(RowReader<T> reader) throws IOException {
        List<T> all = new ArrayList<>();
        for (Row row = rows.next(); row != null; row = rows.next()) {
            try {
                requireShape(row);
                all.add(reader.read(row));
            } catch (Unreadable | Refusal bad) {
                throw new Refusal(file + ":" + row.line() + ": " + bad.getMessage(), bad);
            }
        }
        return all;
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }
}
