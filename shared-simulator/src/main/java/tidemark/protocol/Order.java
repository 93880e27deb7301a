package tidemark.protocol;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Base64;
import tidemark.io.Bytes;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.runfolder.Layout;
import tidemark.side.Task;

/** What the comparison asks of a side, as one line on the side's standard input. */
public record Order(Verb verb, Side side, Job job, String folder) implements Serializable {
    public enum Verb {
        /** Run the released steps and write the result files. The job keeps running. */
        ADVANCE,
        /** The same, and stop the job. */
        FINISH,
        /** From now on, stand still in the middle of a step, to be killed there. */
        AWAIT_KILL,
        /** Tell whether the state can be resumed from. */
        CHECK,
        /** Build the job, run nothing, and tell what it reads and writes. */
        DESCRIBE
    }

    public static Order of(Verb verb, Task task) {
        return new Order(verb, task.side(), task.job(), task.layout().root().toString());
    }

    public String toLine() throws IOException {
        return Base64.getEncoder().encodeToString(Bytes.of(this));
    }

    static Order parse(String line) throws IOException, ClassNotFoundException {
        return Bytes.read(Base64.getDecoder().decode(line), Order.class);
    }

    Task task() {
        return new Task(side, job, new Layout(Path.of(folder)));
    }
}
