package tidemark.simulator;

import java.io.IOException;
import java.util.Map;
import tidemark.rows.Rows;

/** A job's made-up input. */
public interface Simulation {
    int linesPerFile();

    FileStream stream(long seed, int linesPerFile, int files);

    /** A stream of the course's size, from the default seed. */
    default FileStream courseStream() {
        return stream(Simulator.DEFAULT_SEED, linesPerFile(), Simulator.COURSE_FILES);
    }

    /** The static tables that go with it. */
    default Map<String, Rows> tables() throws IOException {
        return Map.of();
    }

    /** A line in exactly the simulator's format, as a step file holds it. */
    String toRecord(String line);
}
