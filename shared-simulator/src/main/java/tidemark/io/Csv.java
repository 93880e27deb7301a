package tidemark.io;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldModifier;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import tidemark.errors.Refusal;

/** The CSV files that Tidemark writes and reads back: UTF-8, commas, line feeds. */
public final class Csv {
    private static final String GUARD = "'";
    private static final String FORMULA_STARTS = "=+-@\t\r" + GUARD;

    private Csv() {}

    /** Puts an apostrophe before users' text that a spreadsheet would run as a formula. */
    public static String guard(String text) {
        return !text.isEmpty() && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0 ? GUARD + text : text;
    }

    public static String unguard(String cell) {
        return cell.startsWith(GUARD) ? cell.substring(1) : cell;
    }

    /** It writes null as nothing, and the empty string as {@code ""}. */
    public static CsvWriter writer(Writer text) {
        return CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(QuoteStrategies.EMPTY)
                .build(text);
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

    /**
     * Reads the rows under a header that starts with the given columns. A file with no header takes no columns. Null
     * comes back as an empty cell, and the empty string as a guarded one.
     */
    public static <T> List<T> read(Reader text, List<String> header, Function<List<String>, T> parser)
            throws IOException {
        List<T> rows = new ArrayList<>();
        forEach(text, header, cells -> rows.add(parser.apply(cells)));
        return rows;
    }

    public interface RowReader {
        void read(List<String> cells) throws IOException;
    }

    /** The same, holding one row at a time. */
    public static void forEach(Reader text, List<String> header, RowReader rows) throws IOException {
        CsvRecordHandler cells = CsvRecordHandler.of(handler -> handler.fieldModifier(new FieldModifier() {
            @Override
            public String modify(long line, int place, boolean quoted, String cell) {
                return quoted && cell.isEmpty() ? GUARD : cell;
            }
        }));
        try (CsvReader<CsvRecord> csv =
                CsvReader.builder().skipEmptyLines(false).build(cells, text)) {
            Iterator<CsvRecord> records = csv.iterator();
            if (!header.isEmpty()
                    && !(records.hasNext()
                            && Collections.indexOfSubList(records.next().getFields(), header) == 0)) {
                throw new Refusal("Expected a CSV file that starts with " + String.join(",", header) + ".");
            }
            while (records.hasNext()) {
                rows.read(records.next().getFields());
            }
        }
    }
}
