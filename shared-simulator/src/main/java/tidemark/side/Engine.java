package tidemark.side;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import tidemark.history.Description;
import tidemark.history.HistoryBuilder;
import tidemark.rows.Rows;
import tidemark.rows.Schema;

/** Spark or Flink, started once and able to serve many runs. */
public interface Engine extends AutoCloseable {
    String ENDLESS_DRAIN =
            "its drain does not end. There the watermark is at the end of time, so a timer that always sets"
                    + " another fires for ever. Set the next one only while the key has state";

    String version();

    /**
     * Starts the task's job, from its checkpoint if it has one. The job then follows the step folder.
     *
     * @param repaired hears of each of the engine's own files that had to be removed first
     */
    Run start(Task task, Consumer<Path> repaired) throws Exception;

    /** Builds the task's job, and runs nothing. */
    List<Description.Output> describe(Task task) throws Exception;

    /** Reads what a restart would read of the task's checkpoint, changing nothing. Throws if it is damaged. */
    void checkCheckpoint(Task task) throws Exception;

    @Override
    void close();

    /** A job that is running, and writing its {@link Journal}. Closing it stops the job and keeps its checkpoint. */
    interface Run extends AutoCloseable {
        Schema schema();

        HistoryBuilder.Emits emits();

        /** The columns by which a row replaces an earlier one, where rows do. */
        List<String> key();

        /** Waits briefly for progress, then tells how many steps are checkpointed with their output committed. */
        int stepsDone() throws Exception;

        /** The step at which this run took over: 0, unless it resumed. */
        int firstStep();

        /** Moves the watermark to the end of time, on a copy of the state and with no sink. It may report in several rounds. */
        void drain(Journal output, Path scratch) throws Exception;

        /** Runs the job's code as a batch query over all the steps. It reports under the drain's step. */
        void batchQuery(Journal output) throws Exception;

        /**
         * Reads the Parquet sink back, and deletes the files that a crash left uncommitted. While the job runs it reads
         * each file once, and after that all again.
         */
        Rows committed() throws Exception;

        @Override
        void close();
    }
}
