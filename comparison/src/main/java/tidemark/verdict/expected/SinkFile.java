package tidemark.verdict.expected;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tidemark.errors.Refusal;
import tidemark.intake.files.Reading;
import tidemark.intake.files.TextFile;
import tidemark.rows.Schema;

/** One committed file of a sink. */
sealed interface SinkFile permits SinkObjects, SinkCsv {
    /** Flink gives its files no ending, so the first line tells JSON from CSV, in which such a cell would be quoted. */
    static SinkFile ofText(Path file) throws IOException {
        String first = String.join("", TextFile.head(file, Reading.USUAL, 1));
        if (TextFile.isGarbled(first)) {
            throw new Refusal(file + " is not Parquet, nor JSON or CSV in UTF-8.");
        }
        return first.matches("(?s)\\s*\\{\\s*[\"}].*") ? SinkObjects.ofJson(file) : SinkCsv.read(file);
    }

    Path path();

    /** Its rows, which need not hold the side's columns that the folders above it stand for. */
    List<Map<String, JsonNode>> records(Schema side, Set<String> inFolders);

    /** If so, a column that no record names may be null throughout. */
    default boolean leavesOutNulls() {
        return false;
    }

    /** Those whose times are in UTC, though their text has no offset. */
    default List<String> utcFields() {
        return List.of();
    }
}
