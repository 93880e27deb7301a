package tidemark.verdict.expected;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tidemark.errors.Refusal;
import tidemark.intake.files.Cursor;
import tidemark.intake.files.Reading;
import tidemark.intake.files.TextFile;
import tidemark.intake.formats.JsonFields;
import tidemark.intake.formats.ParquetTable;
import tidemark.intake.formats.Unreadable;
import tidemark.rows.Schema;

/** A sink's file whose values have names: Parquet or JSON Lines. */
record SinkObjects(Path path, List<Map<String, JsonNode>> objects, boolean leavesOutNulls, List<String> utcFields)
        implements SinkFile {
    static SinkObjects ofJson(Path file) throws IOException {
        return new SinkObjects(file, objects(file, new TextFile(file, Reading.USUAL)), true, List.of());
    }

    /** Spark's INT96 is in UTC. Flink's is so for a TIMESTAMP_LTZ, and is the local time for a TIMESTAMP. */
    static SinkObjects ofParquet(Path file, ZoneId zone) throws IOException {
        List<String> int96 = zone.normalized().equals(ZoneOffset.UTC) ? List.of() : ParquetTable.int96Fields(file);
        if (!int96.isEmpty() && !ParquetTable.isFromSpark(file)) {
            throw new Refusal(file + " does not say whether " + int96.get(0) + " is in UTC or in " + zone
                    + ": Flink writes both alike in Parquet. Have the job write JSON or CSV, which tell them apart.");
        }
        return new SinkObjects(file, objects(file, ParquetTable.asJson(file)), false, int96);
    }

    private static List<Map<String, JsonNode>> objects(Path file, Cursor<TextFile.Numbered> lines) throws IOException {
        List<Map<String, JsonNode>> objects = new ArrayList<>();
        try (lines) {
            for (TextFile.Numbered line = lines.next(); line != null; line = lines.next()) {
                Map<String, JsonNode> fields = new LinkedHashMap<>();
                try {
                    JsonNode object = JsonFields.parse(line.text()).object();
                    if (!object.isObject()) {
                        throw new Unreadable("not a JSON object");
                    }
                    object.forEachEntry(fields::put);
                } catch (Unreadable bad) {
                    throw new Refusal(file + ":" + line.line() + ": " + bad.reason() + ".", bad);
                }
                objects.add(fields);
            }
        }
        return objects;
    }

    @Override
    public List<Map<String, JsonNode>> records(Schema side, Set<String> inFolders) {
        return objects;
    }
}
