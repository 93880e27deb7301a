package tidemark.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import tidemark.records.RawRecord;
import tidemark.records.RecordLine;

/**
 * How a job's records lie in its step files, one on each line, and how they are cut into batches.
 *
 * @param bare the form of records that are lines by themselves; null if each is a {@link RecordLine}
 * @param timed whether they have an event time, and so a watermark
 * @param mostCuts how many batches a single file is cut into, at most
 * @param cutUnit those batches hold a multiple of so many lines
 */
public record StepFormat(
        String extension, RawRecord.@Nullable Form bare, int filesPerBatch, boolean timed, int mostCuts, int cutUnit)
        implements Serializable {
    /** It holds any number of inputs, raw or typed. */
    public static final StepFormat RECORD_LINES = new StepFormat(".txt", null, 1, true, 10, 1);

    /** As many as TP 10's stream has. Each costs Spark about a quarter of a second, however few its records. */
    private static final int TOPIC_BATCHES = 10;

    /** For a single input whose records intake has brought to one form. */
    public static StepFormat bare(String extension, RawRecord.Form form, int filesPerBatch, boolean timed) {
        return new StepFormat(extension, form, filesPerBatch, timed, 30, 1_000);
    }

    /** What the lines of this input start with. */
    public String prefix(String input) {
        return bare != null ? "" : input + RecordLine.SEPARATOR;
    }

    public @Nullable RawRecord raw(String line) {
        return bare != null ? RawRecord.ofLine(bare, line.getBytes(UTF_8)) : RecordLine.raw(line);
    }

    /** In milliseconds, or {@link RecordLine#NO_TIME}. */
    public long time(String line) {
        return bare != null ? RecordLine.NO_TIME : RecordLine.time(line);
    }

    public long linesPerCut(long lines) {
        return ((lines - 1) / ((long) mostCuts * cutUnit) + 1) * cutUnit;
    }

    /** The size of a batch of a topic that holds so many. */
    public long recordsPerCut(long records) {
        return Math.max(cutUnit, (records - 1) / TOPIC_BATCHES + 1);
    }
}
