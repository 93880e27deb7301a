package tidemark.intake.formats;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.recording.Batch;
import tidemark.records.RawRecord;
import tidemark.records.RecordLine;

/** What intake makes of one line or row of a user's file. */
public sealed interface Entry {
    long line();

    /** The same entry, whose step will also hold the record as it stood. */
    default Entry withRaw(String stream, RawRecord raw) {
        if (this instanceof Accepted good) {
            return new Accepted(good.line, RecordLine.withRaw(good.record, raw), good.time, good.remarks);
        }
        return this instanceof Rejected bad
                ? new Rejected(bad.line, bad.reason, bad.text, RecordLine.withRaw(RecordLine.untyped(stream), raw))
                : this;
    }

    default void addTo(Batch batch, String partition) throws IOException {
        if (this instanceof Accepted good) {
            batch.accept(good.line, good.record, partition);
        } else if (this instanceof Rejected bad) {
            batch.reject(bad.line, bad.reason, bad.text);
            if (bad.record != null) {
                batch.accept(bad.line, bad.record, partition);
            }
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

    /** A line that has no typed row. It has a record if some side parses for itself. */
    record Rejected(
            long line, String reason, String text, @Nullable String record) implements Entry {
        public Rejected(long line, String reason, String text) {
            this(line, reason, text, null);
        }
    }

    /** A line that {@code --only} leaves out. */
    record LeftOut(long line) implements Entry {}
}
