package tidemark.intake;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tidemark.text.Refusal;

/** A CSV file. DuckDB tells its separator, and FastCSV reads it, since that one knows each row's line. */
final class CsvTable implements Cursor<Table.Row> {
    private static final int SAMPLE_LINES = 200;

    private final Path file;
    private final CsvReader<CsvRecord> reader;
    private final Iterator<CsvRecord> records;

    private CsvTable(Path file, char separator) throws IOException {
        this.file = file;
        reader = CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(true)
                .ofCsvRecord(TextFile.reader(file));
        records = reader.iterator();
    }

    static Table open(Path file, List<String> telling) throws IOException {
        List<String> sample;
        try (BufferedReader text = TextFile.reader(file)) {
            sample = text.lines().limit(SAMPLE_LINES).toList();
        }
        if (sample.stream().anyMatch(line -> line.indexOf('\0') >= 0)) {
            throw new Refusal(file + " is not UTF-8 text. If it is a workbook or UTF-16, save it as \"CSV UTF-8\".");
        }
        char separator = separator(file, sample);
        CsvTable rows = new CsvTable(file, separator);
        // A title may stand above the header.
        for (Table.Row row = rows.next(); row != null && row.line() <= SAMPLE_LINES; row = rows.next()) {
            if (row.cells().stream().anyMatch(cell -> telling.stream().anyMatch(name -> Table.sameName(cell, name)))) {
                List<String> columns = new ArrayList<>(row.cells());
                while (columns.get(columns.size() - 1).isBlank()) {
                    columns.remove(columns.size() - 1);
                }
                return new Table(file, columns, separator != ';', rows);
            }
        }
        rows.close();
        throw new Refusal(file + " has no header with " + String.join(" or ", telling) + "."
                + (sample.isEmpty() ? " It is empty." : " It starts with " + Unreadable.quote(sample.get(0)) + "."));
    }

    private static char separator(Path file, List<String> sample) throws IOException {
        Path copy = Files.write(Files.createTempFile("tidemark", ".csv"), sample);
        try (Connection duck = DuckDb.connect();
                PreparedStatement sniff = duck.prepareStatement(
                        "SELECT Delimiter FROM sniff_csv(?, ignore_errors = true, null_padding = true)")) {
            sniff.setString(1, DuckDb.literal(copy));
            try (ResultSet dialect = sniff.executeQuery()) {
                return dialect.next() ? dialect.getString(1).charAt(0) : ',';
            }
        } catch (SQLException failure) {
            throw DuckDb.cannotRead(file, failure);
        } finally {
            Files.delete(copy);
        }
    }

    @Override
    public Table.@Nullable Row next() {
        try {
            while (records.hasNext()) {
                CsvRecord record = records.next();
                if (!record.getFields().stream().allMatch(String::isBlank)) {
                    return new Table.Row(record.getStartingLineNumber(), record.getFields());
                }
            }
            return null;
        } catch (CsvParseException malformed) {
            Throwable cause = Objects.requireNonNullElse(malformed.getCause(), malformed);
            throw new Refusal(file + " is not valid CSV: " + cause.getMessage(), malformed);
        }
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
