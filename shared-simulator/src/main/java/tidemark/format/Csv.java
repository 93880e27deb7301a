package tidemark.format;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.job.Refusal;

/** The CSV files that Tidemark writes and reads back: UTF-8, commas, line feeds. */
public final class Csv {
    private static final String FORMULA_STARTS = "=+-@\t\r'";

    private Csv() {}

    /** Puts an apostrophe before users' text that a spreadsheet would run as a formula. */
    public static String guard(String text) {
        return !text.isEmpty() && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0 ? "'" + text : text;
    }

    public static String unguard(String cell) {
        return cell.startsWith("'") ? cell.substring(1) : cell;
    }

    public static String cell(@Nullable Object value) {
        return value == null ? "" : value.toString();
    }

    public static <T> @Nullable T optional(String cell, Function<String, T> parser) {
        return cell.isEmpty() ? null : parser.apply(cell);
    }

    public static List<String> join(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    public static CsvWriter writer(Writer text) {
        return CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(text);
    }

    /** One row, with no line break after it. */
    public static String line(List<String> cells) {
        StringWriter text = new StringWriter();
        CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .bufferSize(0)
                .build(text)
                .writeRecord(cells);
        return text.toString().substring(0, text.getBuffer().length() - 1);
    }

    public static void write(Path file, List<String> header, Stream<List<String>> rows) throws IOException {
        Disk.replace(file, text -> {
            try (CsvWriter csv = writer(text)) {
                csv.writeRecord(header);
                rows.forEachOrdered(csv::writeRecord);
            }
        });
    }

    public static <T> List<T> read(Path file, List<String> header, Function<List<String>, T> parser)
            throws IOException {
        return read(Files.newBufferedReader(file), header, parser);
    }

    /** Reads the rows under a header that starts with the given columns. A file with no header takes no columns. */
    static <T> List<T> read(Reader text, List<String> header, Function<List<String>, T> parser) throws IOException {
        try (CsvReader<CsvRecord> csv = CsvReader.builder().ofCsvRecord(text)) {
            Iterator<CsvRecord> records = csv.iterator();
            if (!header.isEmpty()
                    && !(records.hasNext()
                            && Collections.indexOfSubList(records.next().getFields(), header) == 0)) {
                throw new Refusal("Expected a CSV file that starts with " + String.join(",", header) + ".");
            }
            List<T> rows = new ArrayList<>();
            records.forEachRemaining(record -> rows.add(parser.apply(record.getFields())));
            return rows;
        }
    }
}
