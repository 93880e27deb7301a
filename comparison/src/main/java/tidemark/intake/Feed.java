package tidemark.intake;

import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import tidemark.io.Fingerprint;
import tidemark.recording.Batch;
import tidemark.recording.Schedule;

/** One input on its way into batches. */
interface Feed extends Closeable {
    boolean hasMore();

    /** Adds this input's next batch. */
    void fill(Batch batch) throws IOException;

    /** Once all is read: whether the records showed that they were taken in the wrong order. */
    boolean wantsMerging();

    /** Goes back to the first record, and from there merges if it should. */
    void rewind() throws IOException;

    /** Gets ready to follow the user's schedule, and tells which of the files in it are its own. */
    Set<String> prepare(Schedule schedule) throws IOException;

    /** Adds this input's part of a step of that schedule. */
    void follow(Batch batch, Schedule.Entry entry) throws IOException;

    /** Refuses what could be judged only at the end. */
    void finish() throws IOException;

    /** Of each file read so far, as it was when read. */
    Map<String, Fingerprint> fingerprints();

    Map<String, FileNotes> notes();
}
