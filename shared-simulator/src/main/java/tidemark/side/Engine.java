package tidemark.side;

import java.util.List;
import java.util.function.IntConsumer;
import tidemark.result.Results;
import tidemark.schedule.Step;

/** Spark or Flink, started once and able to serve many runs. */
public interface Engine extends AutoCloseable {
    String version();

    /** Starts the task's job, from its checkpoint if it has one. The job then follows the step folder. */
    Run start(Task task) throws Exception;

    /** Reads what a restart would read of the task's checkpoint, changing nothing. Throws if it is damaged. */
    void checkCheckpoint(Task task) throws Exception;

    @Override
    void close();

    /** A job that is running. Closing it stops the job and keeps its checkpoint. */
    interface Run extends AutoCloseable {
        /** Waits briefly for progress, then tells how many steps are checkpointed with their output committed. */
        int stepsDone() throws Exception;

        /** The step at which this run took over: 0, unless it resumed. */
        int firstStep() throws Exception;

        /**
         * Reads back the results of the steps, all of which are done.
         *
         * @param last whether the job may stop first, as no step will follow
         */
        Results results(List<Step> steps, boolean last) throws Exception;

        @Override
        void close();

        default Results catchUp(List<Step> steps, boolean last, IntConsumer progress) throws Exception {
            for (int reported = -1; reported < steps.size(); ) {
                int done = stepsDone();
                if (done > reported) {
                    progress.accept(done);
                    reported = done;
                }
            }
            return results(steps, last);
        }
    }
}
