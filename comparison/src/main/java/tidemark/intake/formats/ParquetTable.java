package tidemark.intake.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tidemark.intake.files.Cursor;
import tidemark.intake.files.TextFile;

/** A Parquet file, read through DuckDB. A struct's fields become columns, such as {@code window.start}. */
public final class ParquetTable implements Cursor<Table.Row> {
    private static final String QUERY = """
            SELECT CAST(COLUMNS(*) AS VARCHAR)
            FROM (SELECT unnest(stored, recursive := true, keep_parent_names := true) FROM read_parquet(?, hive_partitioning = false) AS stored)""";

    private final Path file;
    private final Connection duck;
    private final ResultSet rows;
    private final int width;
    private long row;

    private ParquetTable(Path file, String sql) throws SQLException {
        this.file = file;
        duck = DuckDb.connect();
        duck.createStatement().execute("SET TimeZone = 'UTC'");
        PreparedStatement query = duck.prepareStatement(sql);
        query.setString(1, DuckDb.literal(file));
        rows = query.executeQuery();
        width = rows.getMetaData().getColumnCount();
    }

    static Table open(Path file) {
        return open(file, QUERY);
    }

    /** Each row as a line of JSON. */
    public static Cursor<TextFile.Numbered> asJson(Path file) {
        return open(
                        file,
                        "SELECT CAST(to_json(stored) AS VARCHAR) FROM read_parquet(?, hive_partitioning = false) AS stored")
                .rows()
                .map(row -> new TextFile.Numbered(row.line(), row.cells().get(0)));
    }

    /** Each column's type, as DuckDB names it. */
    public static Map<String, String> types(Path file) throws IOException {
        Map<String, String> types = new LinkedHashMap<>();
        try (Table columns = open(file, "DESCRIBE SELECT * FROM read_parquet(?, hive_partitioning = false)")) {
            columns.readAll(Table.Row::cells).forEach(column -> types.put(column.get(0), column.get(1)));
        }
        return types;
    }

    /** The columns and fields that are timestamps of the old kind, which does not say whether it is in UTC. */
    public static List<String> int96Fields(Path file) throws IOException {
        return names(file, "SELECT name FROM parquet_schema(?) WHERE type = 'INT96'");
    }

    public static boolean isFromSpark(Path file) throws IOException {
        return names(file, "SELECT decode(key) FROM parquet_kv_metadata(?)").contains("org.apache.spark.version");
    }

    private static List<String> names(Path file, String sql) throws IOException {
        try (Table names = open(file, sql)) {
            return names.readAll(row -> row.cells().get(0));
        }
    }

    private static Table open(Path file, String sql) {
        try {
            ParquetTable table = new ParquetTable(file, sql);
            List<String> columns = new ArrayList<>();
            for (int column = 1; column <= table.width; column++) {
                columns.add(table.rows.getMetaData().getColumnName(column));
            }
            return new Table(file, columns, true, table);
        } catch (SQLException failure) {
            throw DuckDb.cannotRead(file, failure);
        }
    }

    @Override
    public Table.@Nullable Row next() {
        try {
            if (!rows.next()) {
                return null;
            }
            List<String> cells = new ArrayList<>(width);
            for (int column = 1; column <= width; column++) {
                cells.add(Objects.requireNonNullElse(rows.getString(column), ""));
            }
            return new Table.Row(++row, cells);
        } catch (SQLException failure) {
            throw DuckDb.cannotRead(file, failure);
        }
    }

    @Override
    public void close() {
        try {
            duck.close();
        } catch (SQLException failure) {
            throw DuckDb.cannotRead(file, failure);
        }
    }
}
