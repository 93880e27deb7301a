package tidemark.report;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.recording.Origin;

/** What {@code tidemark explain} can be asked of a finished run. */
public interface Explanation {
    List<String> overview() throws IOException;

    /** What became of a record on each side. */
    List<String> line(Origin origin) throws IOException;

    /**
     * When some rows were written, or what they wait for.
     *
     * @param time that their window starts at or holds; null for any
     * @param values of some of their columns
     */
    List<String> rows(@Nullable String time, Map<String, String> values) throws IOException;
}
