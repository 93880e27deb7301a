package tidemark.intake.columns;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.errors.Refusal;
import tidemark.intake.Address;
import tidemark.intake.files.Cursor;
import tidemark.intake.files.InputFiles;
import tidemark.intake.formats.Conversion;
import tidemark.intake.formats.Entry;
import tidemark.intake.formats.ParquetTable;
import tidemark.intake.formats.Raw;
import tidemark.rows.Schema;
import tidemark.rows.Type;

/** The columns of an input that names none, from all its records. */
public final class Inference {
    private Inference() {}

    /** The column of the event time is a timestamp, however its values are written. */
    public static Schema of(RecordFiles files, Address input, @Nullable String time) throws IOException {
        Guess record = new Guess(files.times());
        Map<String, Type> stated = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Raw file : input.contents()) {
            Schema ofLog = files.logColumns(file);
            if (!ofLog.columns().isEmpty()) {
                return ofLog;
            }
            if (file.isParquet()) {
                ParquetTable.types(file.file().orElseThrow())
                        .forEach((name, type) -> stated.computeIfAbsent(name, first -> plain(type)));
            }
            see(files, file, record);
        }
        if (record.fields().isEmpty()) {
            throw new Refusal(input + " holds no readable record, so its columns cannot be told.");
        }
        return new Schema(record.fields().stream()
                .map(column -> new Schema.Column(
                        column.name(),
                        column.name().equalsIgnoreCase(time)
                                ? Type.TIMESTAMP
                                : stated.getOrDefault(files.field(column.name()), column.type())))
                .toList());
    }

    /** A file of junk is not read through: it is refused with its reasons when it is read for the run. */
    private static void see(RecordFiles files, Raw file, Guess record) throws IOException {
        List<String> others = Lists.join(
                List.copyOf(
                        file.file().map(InputFiles::partition).orElse(Map.of()).keySet()),
                List.copyOf(files.renamed().keySet()));
        Conversion look = item -> {
            List<String> names = new ArrayList<>();
            item.whole().get().fieldNames().forEachRemaining(name -> {
                if (!files.renamed().containsValue(name)) {
                    names.add(name.strip());
                }
            });
            names.addAll(others);
            for (String name : names) {
                record.part(name)
                        .see(
                                Cells.node(item.fields(), files.field(name), false),
                                item.fields().json(files.field(name)) == null,
                                item.pointIsDecimal());
            }
            return new Entry.Accepted(item.line(), "", 0, List.of());
        };
        try (Cursor<Entry> entries = files.open(file, List.of(), null, look).entries()) {
            int rejected = 0;
            for (Entry entry = entries.next(); entry != null && rejected < 10_000; entry = entries.next()) {
                rejected += entry instanceof Entry.Rejected ? 1 : 0;
            }
        }
    }

    /** Null for a nested type, whose values tell more easily. */
    private static @Nullable Type plain(String duckDb) {
        return switch (duckDb.replaceFirst("^(DECIMAL|TIMESTAMP)[^\\[]*$", "$1")) {
            case "TINYINT", "SMALLINT", "INTEGER" -> Type.INT;
            case "FLOAT", "DOUBLE" -> Type.DOUBLE;
            case "VARCHAR" -> Type.STRING;
            case "TIMESTAMP" -> Type.TIMESTAMP;
            case "BOOLEAN", "BIGINT", "DECIMAL", "DATE" -> Type.named(duckDb);
            default -> null;
        };
    }
}
