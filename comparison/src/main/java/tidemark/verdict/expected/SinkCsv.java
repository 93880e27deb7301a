package tidemark.verdict.expected;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.FieldModifier;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Causes;
import tidemark.errors.Refusal;
import tidemark.intake.files.Reading;
import tidemark.intake.files.TextFile;
import tidemark.io.Disk;
import tidemark.rows.Schema;

/** A sink's CSV file. Unless told to, neither engine writes a header. Null is nothing, and the empty string is quoted. */
record SinkCsv(Path path, List<CsvRecord> lines) implements SinkFile {
    private static final Pattern SPARKS_NAME = Pattern.compile("part-\\d{5,}-.*[-.]c\\d{3,}\\..*");
    private static final Pattern SPARKS_QUOTED = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"", Pattern.DOTALL);
    private static final Pattern SPARKS_ESCAPE = Pattern.compile("\\\\([\\\\\"])");

    /** Stands for null, and is in no file that is read. */
    private static final String NOTHING = "\0";

    private static final FieldModifier MARK_NULLS = new FieldModifier() {
        @Override
        public String modify(long line, int place, boolean quoted, String cell) {
            return !quoted && cell.isEmpty() ? NOTHING : cell;
        }
    };

    static SinkCsv read(Path file) throws IOException {
        String text;
        try (BufferedReader reader = TextFile.reader(file, Reading.USUAL)) {
            text = IOUtils.toString(reader);
        }
        try (CsvReader<CsvRecord> csv = CsvReader.builder()
                .skipEmptyLines(false)
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .build(
                        CsvRecordHandler.of(cells -> cells.fieldModifier(MARK_NULLS)),
                        SPARKS_NAME.matcher(Disk.name(file)).matches() ? withDoubledQuotes(text) : text)) {
            return new SinkCsv(file, csv.stream().toList());
        } catch (CsvParseException malformed) {
            throw new Refusal(file + " is not valid CSV: " + Causes.describe(malformed), malformed);
        }
    }

    /** Inside quotes, Spark puts a backslash before a quote or a backslash. */
    private static String withDoubledQuotes(String text) {
        return SPARKS_QUOTED
                .matcher(text)
                .replaceAll(cell -> Matcher.quoteReplacement(SPARKS_ESCAPE
                        .matcher(cell.group())
                        .replaceAll(escape -> escape.group(1).equals("\"") ? "\"\"" : "$1")));
    }

    private static String text(String cell) {
        return cell.equals(NOTHING) ? "" : cell;
    }

    static JsonNode node(@Nullable String cell) {
        return cell == null || cell.equals(NOTHING) ? NullNode.getInstance() : TextNode.valueOf(cell);
    }

    /** The first line is a header if most of its cells are names of the side's. With none, the cells are in the side's order. */
    @Override
    public List<Map<String, JsonNode>> records(Schema side, Set<String> inFolders) {
        if (lines.isEmpty()) {
            return List.of();
        }
        List<String> first =
                lines.get(0).getFields().stream().map(SinkCsv::text).toList();
        boolean header =
                2 * first.stream().filter(cell -> side.find(cell).isPresent()).count() > first.size();
        // Flink's DataStream sink may keep in the file a column that also names the bucket.
        List<String> names = header
                ? first
                : side.where(column -> first.size() == side.columns().size()
                                || inFolders.stream().noneMatch(column.name()::equalsIgnoreCase))
                        .names();
        return lines.stream()
                .skip(header ? 1 : 0)
                // Under a single column, an empty line is a row with null in it.
                .filter(line -> names.size() == 1
                        || line.getFieldCount() > 1
                        || !text(line.getField(0)).isBlank())
                .map(line -> named(line, names, header))
                .toList();
    }

    private Map<String, JsonNode> named(CsvRecord line, List<String> names, boolean header) {
        if (line.getFieldCount() != names.size()) {
            throw new Refusal(path + ":" + line.getStartingLineNumber() + ": the row has " + line.getFieldCount()
                    + " cells between commas, where " + (header ? "the header names " : "the job writes ")
                    + names.size() + ": " + String.join(", ", names) + ".");
        }
        Map<String, JsonNode> record = new LinkedHashMap<>();
        for (int at = 0; at < names.size(); at++) {
            record.put(names.get(at), node(line.getField(at)));
        }
        return record;
    }
}
