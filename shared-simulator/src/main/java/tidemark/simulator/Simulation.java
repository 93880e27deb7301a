package tidemark.simulator;

import java.util.Map;
import tidemark.rows.Rows;

/**
 * A job's made-up input.
 *
 * @param tables the static ones that go with it
 */
public record Simulation(int linesPerFile, Streams streams, Map<String, Rows> tables) {
    public interface Streams {
        FileStream of(long seed, int linesPerFile, int files);
    }

    /** A stream of the course's size, from the default seed. */
    public FileStream courseStream() {
        return streams.of(Simulator.DEFAULT_SEED, linesPerFile, Simulator.COURSE_FILES);
    }
}
