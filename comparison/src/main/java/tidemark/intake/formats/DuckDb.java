package tidemark.intake.formats;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Properties;
import tidemark.errors.Refusal;

/** An in-memory DuckDB, which reads Parquet and recognises CSV dialects for us. It downloads nothing. */
public final class DuckDb {
    private DuckDb() {}

    public static Connection connect() throws SQLException {
        Properties options = new Properties();
        options.setProperty("autoinstall_known_extensions", "false");
        options.setProperty("autoload_known_extensions", "false");
        options.setProperty("jdbc_stream_results", "true");
        options.setProperty("temp_directory", "");
        options.setProperty("threads", "1");
        return DriverManager.getConnection("jdbc:duckdb:", options);
    }

    /** A path as a query parameter. DuckDB would take brackets and stars in it for a pattern. */
    public static String literal(Path file) {
        return file.toAbsolutePath().toString().replaceAll("[\\[*?]", "[$0]");
    }

    public static Refusal cannotRead(Path file, SQLException cause) {
        String reason = Objects.requireNonNullElse(cause.getMessage(), "")
                .lines()
                .findFirst()
                .orElse("");
        return new Refusal("Cannot read " + file + ": " + reason, cause);
    }
}
