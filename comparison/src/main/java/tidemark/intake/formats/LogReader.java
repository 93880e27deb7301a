package tidemark.intake.formats;

import java.io.IOException;
import java.time.ZoneId;
import java.util.Optional;
import tidemark.intake.files.Reading;
import tidemark.rows.Schema;

/** The known log formats, for a job that has columns of its own. */
public interface LogReader {
    /** The columns that every such log has. */
    Schema columns();

    /** Empty unless the file's first lines, or the user's pattern, are those of such a log. */
    Optional<Format.Opened> open(Raw raw, Reading reading, ZoneId zone, Conversion conversion) throws IOException;
}
