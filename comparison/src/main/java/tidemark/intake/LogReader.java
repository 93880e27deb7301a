package tidemark.intake;

import java.io.IOException;
import java.time.ZoneId;
import java.util.Optional;
import tidemark.history.Schema;

/** The known log formats, for a job that has columns of its own. */
public interface LogReader {
    /** The columns that every such log has. */
    Schema columns();

    /** Empty unless the file's first lines, or the user's pattern, are those of such a log. */
    Optional<Format.Opened> open(Raw raw, Reading reading, ZoneId zone, Conversion conversion) throws IOException;
}
