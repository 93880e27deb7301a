package tidemark.intake;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A Parquet file, read through DuckDB. A struct's fields become columns, such as {@code window.start}. */
final class ParquetTable implements Cursor<Table.Row> {
    private static final String QUERY = """
            SELECT CAST(COLUMNS(*) AS VARCHAR)
            FROM (SELECT unnest(stored, recursive := true, keep_parent_names := true) FROM read_parquet(?, hive_partitioning = false) AS stored)""";

    private final Path file;
    private final Connection duck;
    private final ResultSet rows;
    private final int width;
    private long row;

    private ParquetTable(Path file, Connection duck) throws SQLException {
        this.file = file;
        this.duck = duck;
        duck.createStatement().execute("SET TimeZone = 'UTC'");
        PreparedStatement query = duck.prepareStatement(QUERY);
        query.setString(1, DuckDb.literal(file));
        rows = query.executeQuery();
        width = rows.getMetaData().getColumnCount();
    }

    static Table open(Path file) {
        try {
            ParquetTable table = new ParquetTable(file, DuckDb.connect());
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
