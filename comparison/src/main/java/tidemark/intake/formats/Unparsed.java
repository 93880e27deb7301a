package tidemark.intake.formats;

import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import tidemark.intake.files.Reading;
import tidemark.io.Disk;
import tidemark.records.RecordLine;

/** An input whose records are only counted here, since every side parses for itself. */
public record Unparsed(String stream, Reading reading) implements Format {
    @Override
    public Opened open(Raw raw) throws IOException {
        String record = RecordLine.untyped(stream);
        Predicate<Supplier<String>> only = reading.filter();
        Opened lines = new Opened(
                isCsv(raw)
                        ? "CSV"
                        : raw.head(reading, 1).stream()
                                        .allMatch(line -> line.stripLeading().startsWith("{"))
                                ? "JSON"
                                : "text",
                raw.lines(reading)
                        .map(line -> only.test(line::text)
                                ? new Entry.Accepted(line.line(), record, RecordLine.NO_TIME, List.of())
                                : new Entry.LeftOut(line.line())));
        return raw.file().isPresent()
                ? RawLines.beside(lines, stream, raw.file().get(), reading)
                : lines;
    }

    @Override
    public boolean keepsRaw() {
        return true;
    }

    /** Parquet has no lines, and a header is no record: so these are read as tables, whatever the sides parse. */
    public boolean isTable(Raw raw) throws IOException {
        return raw.isParquet()
                || (isCsv(raw)
                        && raw.head(reading, 1).stream()
                                .flatMap(Pattern.compile("[,;\\t|]")::splitAsStream)
                                .noneMatch(cell -> cell.matches("[\\s\"]*([-+]?\\d.*)?")));
    }

    private static boolean isCsv(Raw raw) {
        return raw.file()
                .filter(file -> Disk.name(file).matches("(?i).*\\.[ct]sv(\\.\\w+)?"))
                .isPresent();
    }
}
