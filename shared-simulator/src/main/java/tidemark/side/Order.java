package tidemark.side;

import java.nio.file.Path;
import java.util.Map;
import tidemark.job.Job;
import tidemark.job.Jobs;
import tidemark.job.Side;
import tidemark.layout.Layout;

/** What the comparison asks of a side, as one line of JSON on the side's standard input. */
public record Order(Verb verb, String side, String job, Map<String, String> settings, String folder) {
    public enum Verb {
        /** Run the released steps and write the result files. The job keeps running. */
        ADVANCE,
        /** The same, and stop the job. */
        FINISH,
        /** From now on, stand still in the middle of a step, to be killed there. */
        AWAIT_KILL,
        /** Tell whether the state can be resumed from. */
        CHECK
    }

    public static Order of(Verb verb, Task task) {
        Job job = task.job();
        return new Order(
                verb,
                task.side().name(),
                job.name(),
                job.settings(),
                task.layout().root().toString());
    }

    Task task() {
        return new Task(Side.parse(side), Jobs.parse(job).with(settings), new Layout(Path.of(folder)));
    }
}
