package tidemark.io;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Rows, and the file that they are to be written to. */
public record CsvFile<T>(Path path, List<String> header, List<T> rows, Function<T, List<@Nullable String>> cells) {
    public interface Pen {
        void write(CsvFile<?> file) throws IOException;
    }

    public void write() throws IOException {
        Disk.replace(path, text -> {
            text.write(firstLine());
            format(0, rows.size(), text);
        });
    }

    String firstLine() throws IOException {
        StringWriter text = new StringWriter();
        Csv.writer(text).writeRecord(header).close();
        return text.toString();
    }

    /** Closes the writer. */
    void format(int from, int to, Writer text) throws IOException {
        try (CsvWriter csv = Csv.writer(text)) {
            rows.subList(from, to).forEach(row -> csv.writeRecord(cells.apply(row)));
        }
    }
}
