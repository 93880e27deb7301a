package tidemark.intake.formats;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.FieldModifier;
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
import tidemark.errors.Refusal;
import tidemark.intake.files.Cursor;
import tidemark.intake.files.Reading;
import tidemark.intake.files.TextFile;

/** A CSV file. DuckDB tells its separator, and FastCSV reads it, since that one knows each row's line. */
final class CsvTable implements Cursor<Table.Row> {
    private static final int SAMPLE_LINES = 200;

    /** Spaces around a cell are layout, as in {@code ts, store, amount}. Inside quotes they are part of the value. */
    private static final FieldModifier WITHOUT_PADDING = new FieldModifier() {
        @Override
        public String modify(long line, int place, boolean quoted, String cell) {
            return quoted ? cell : cell.strip();
        }
    };

    private final Path file;
    private final CsvReader<CsvRecord> reader;
    private final Iterator<CsvRecord> records;

    private final char separator;
    private int width;

    private CsvTable(Path file, Reading reading, char separator) throws IOException {
        this.file = file;
        this.separator = separator;
        reader = CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(true)
                .build(
                        CsvRecordHandler.of(cells -> cells.fieldModifier(WITHOUT_PADDING)),
                        TextFile.reader(file, reading));
        records = reader.iterator();
    }

    /** A title may stand above the header. If no row has a telling name, the header is the first of the widest. With no telling name to look for, there is no header. */
    static Table open(Path file, Reading reading, List<String> telling) throws IOException {
        List<String> sample = TextFile.head(file, reading, SAMPLE_LINES);
        if (sample.stream().anyMatch(line -> line.indexOf('\0') >= 0)) {
            throw new Refusal(
                    file + " is not text. Save a workbook as \"CSV UTF-8\", and read UTF-16 with --encoding UTF-16LE.");
        }
        char separator = sample.isEmpty() ? ',' : separator(file, sample);
        if (telling.isEmpty()) {
            return new Table(file, List.of(), separator != ';', new CsvTable(file, reading, separator));
        }
        Table.Row header = new Table.Row(0, List.of());
        try (CsvTable rows = new CsvTable(file, reading, separator)) {
            for (Table.Row row = rows.next(); row != null && row.line() <= SAMPLE_LINES; row = rows.next()) {
                List<String> names = new ArrayList<>(row.cells());
                while (names.get(names.size() - 1).isBlank()) {
                    names.remove(names.size() - 1);
                }
                boolean tells =
                        names.stream().anyMatch(cell -> telling.stream().anyMatch(name -> Table.sameName(cell, name)));
                header = tells || names.size() > header.cells().size() ? new Table.Row(row.line(), names) : header;
                if (tells) {
                    break;
                }
            }
        }
        CsvTable rows = new CsvTable(file, reading, separator);
        Table.Row skipped = rows.next();
        while (skipped != null && skipped.line() < header.line()) {
            skipped = rows.next();
        }
        rows.width = header.cells().size();
        return new Table(file, header.cells(), separator != ';', rows);
    }

    /** Between two stray quotes, whole rows become one cell, and the row that holds it still has the right shape. */
    private void requireNoRowsIn(String cell, long line) {
        if (width > 1
                && cell.lines().count() > 1
                && cell.chars().filter(each -> each == separator).count() >= width - 1) {
            throw new Refusal(
                    file + ":" + line + ": a quote opens here and closes on line "
                            + (line + cell.lines().count() - 1)
                            + ", so the rows between would be read as one cell. Remove the quotes, or that cell's line breaks.");
        }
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
                    record.getFields().stream()
                            .filter(Table::spansLines)
                            .forEach(cell -> requireNoRowsIn(cell, record.getStartingLineNumber()));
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
