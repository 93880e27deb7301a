package tidemark.intake;

import java.io.IOException;
import java.util.List;
import tidemark.recording.Batch;
import tidemark.text.Lists;

/** What intake makes of one line or row of a user's file. */
public sealed interface Entry {
    long line();

    default void addTo(Batch batch, String partition) throws IOException {
        if (this instanceof Accepted good) {
            batch.accept(good.line, good.record, partition);
        } else if (this instanceof Rejected bad) {
            batch.reject(bad.line, bad.reason, bad.text);
        }
    }

    /**
     * A record, as the step file will hold it.
     *
     * @param time its event time, in a job that has one
     * @param remarks what the user should know of it, each as the name of a count: {@code withoutAmount}, say
     */
    record Accepted(long line, String record, long time, List<String> remarks) implements Entry {
        public Accepted with(String remark) {
            return new Accepted(line, record, time, Lists.join(remarks, List.of(remark)));
        }
    }

    record Rejected(long line, String reason, String text) implements Entry {}

    /** A line that {@code --only} leaves out. */
    record LeftOut(long line) implements Entry {}
}
