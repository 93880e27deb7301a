package tidemark.job;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import tidemark.history.Results;
import tidemark.history.Rows;
import tidemark.history.Schema;
import tidemark.simulator.Simulation;

/** A job with its settings: all that a side is told besides the records of each step. */
public interface Job extends Serializable {
    /**
     * The stream that a job reads.
     *
     * @param extension of its step files, which hold a record on each line
     * @param timed whether its records have an event time, and so a watermark
     */
    record Input(String extension, int filesPerBatch, boolean timed) {}

    /** Its name, and then any others that it goes by. */
    List<String> names();

    default String name() {
        return names().get(0);
    }

    /** Every setting, by the name of its option. */
    Map<String, String> settings();

    /** The same job with these settings, and the default for those left out. Other names are ignored. */
    Job with(Map<String, String> settings);

    Input input();

    /** The static tables, which are whole before the first step. */
    default Map<String, Schema> tables() {
        return Map.of();
    }

    /** The columns that tell which rows are about the same thing. */
    List<String> key();

    Mode mode();

    Clock clock();

    /** The name of the class that holds a side's code. */
    String code(Side side);

    default boolean writesParquet() {
        return mode() == Mode.APPEND;
    }

    /** Whether each side also runs its code as a batch query, which must give the final table. */
    default boolean hasBatchQuery() {
        return false;
    }

    /** The names of all the files that {@link #views} may give, under any settings. */
    List<String> viewNames();

    /** The job's own result files, by name. The last is its main result. */
    Map<String, Rows> views(Results results);

    Simulation simulation();
}
