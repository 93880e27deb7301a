package tidemark.verdict.expected;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import tidemark.intake.formats.Table;
import tidemark.io.Disk;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.verdict.Expected;

/** The final table that {@code --expect} names: a file like {@code result.csv}, or what a deployed job wrote. */
public sealed interface ExpectedTable permits ResultFile, SinkFolder {
    /** A time that is written with no offset is in the given zone. */
    static ExpectedTable read(Path path, ZoneId zone) throws IOException {
        boolean written = Files.isDirectory(path)
                || (Files.isRegularFile(path)
                        && (Disk.name(path).matches("part-.*|.*\\.(json|jsonl|ndjson)(\\.\\w+)?")
                                || Table.isParquet(path)));
        return written ? SinkFolder.read(path, zone) : ResultFile.read(path, zone);
    }

    /** A cell may have no type of its own, so it is read as the side's column of that name. */
    Rows as(Schema side);

    /** What it asks of each side. */
    default Expected expected() {
        return Expected.table("row", this::as);
    }
}
