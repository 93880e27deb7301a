package tidemark.intake.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import tidemark.collections.Lists;
import tidemark.errors.Refusal;
import tidemark.intake.files.Cursor;
import tidemark.intake.files.InputFiles;
import tidemark.intake.files.Reading;

/** A user's CSV or Parquet file as rows of text, under its column names. */
public record Table(Path file, List<String> columns, boolean pointIsDecimal, Cursor<Row> rows) implements Closeable {
    /** For a file that has a header, of which no name is known. */
    static final List<String> ANY_HEADER = List.of("\0");

    /** A row's cells. A missing value is empty. */
    public record Row(long line, List<String> cells) {}

    /** Opens a file whose header should have one of these columns. The folders that it is partitioned by add theirs. */
    public static Table open(Path file, Reading reading, List<String> telling) throws IOException {
        Table table = isParquet(file) ? ParquetTable.open(file) : CsvTable.open(file, reading, telling);
        Map<String, String> partition = InputFiles.partition(file);
        partition.keySet().removeIf(name -> table.find(name).isPresent());
        List<String> values = List.copyOf(partition.values());
        return partition.isEmpty()
                ? table
                : new Table(
                        file,
                        Lists.join(List.copyOf(partition.keySet()), table.columns),
                        table.pointIsDecimal,
                        table.rows.map(row -> new Row(row.line(), Lists.join(values, row.cells()))));
    }

    public static boolean spansLines(String cell) {
        return cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0;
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
                        + (columns.isEmpty()
                                ? ". It is empty."
                                : ". Its columns are: " + String.join(", ", columns) + ".")));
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
