package tidemark.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tidemark.format.Csv;
import tidemark.format.Disk;
import tidemark.job.Refusal;
import tidemark.schedule.Step;

/**
 * Adds steps to a recording. They count once {@link #commit} has written the schedule, and the engines see them only
 * when they are released after that. A kill at any moment therefore leaves no half-recorded step.
 */
public final class Recorder {
    /** Spark takes a quarter of an hour for so many. */
    private static final int MOST_STEPS = 5_000;

    private final Recording before;
    private final List<Schedule.Entry> entries;

    public Recorder(Recording before) {
        this.before = before;
        entries = new ArrayList<>(before.schedule().entries());
    }

    public Schedule schedule() {
        return new Schedule(entries);
    }

    /** The recording with every step written so far, committed or not. */
    public Recording draft() {
        return new Recording(before.folder(), before.job(), schedule());
    }

    public Batch batch() throws IOException {
        if (entries.size() >= MOST_STEPS) {
            throw new Refusal("The schedule has more than the limit of " + MOST_STEPS
                    + " steps. Put more files or lines in each batch.");
        }
        return new Batch(Step.after(schedule().steps(), false));
    }

    public void idle() throws IOException {
        Step step = Step.after(schedule().steps(), true);
        before.steps().stage(step).close();
        entries.add(new Schedule.Entry(step, List.of(), null, 0, 0));
    }

    /** A finished run ends with an idle step, in which the last watermark closes its windows. */
    public void finish() throws IOException {
        if (schedule().endsWithBatch()) {
            idle();
        }
    }

    public Recording commit() throws IOException {
        Disk.replace(before.folder().resolve(Recording.REJECTED), text -> {
            text.append(Csv.line(Recording.REJECTED_COLUMNS)).append('\n');
            for (Schedule.Entry entry : entries) {
                if (entry.rejected() > 0) {
                    try (Reader rows = Files.newBufferedReader(before.rejections(entry.step()))) {
                        rows.transferTo(text);
                    }
                }
            }
        });
        schedule().write(before.folder().resolve(Recording.SCHEDULE));
        return draft();
    }

    /** A batch that is being written. Closing it adds it to the schedule. */
    public final class Batch implements Closeable {
        private final Step step;
        private final Writer records;
        private final CsvWriter spans;
        private final List<String> files = new ArrayList<>();
        private @Nullable CsvWriter rejections;
        private @Nullable Long throughLine;
        private long accepted;
        private long rejected;
        private long spanStart;
        private long spanLength;

        private Batch(Step step) throws IOException {
            this.step = step;
            records = before.steps().stage(step);
            Files.createDirectories(before.folder().resolve(Recording.ORIGINS));
            spans = Csv.writer(Files.newBufferedWriter(before.spans(step)));
            spans.writeRecord(Recording.SPAN_COLUMNS);
        }

        /** Names the file that the next lines come from. */
        public void from(String file) {
            endSpan();
            files.add(file);
        }

        public void accept(long line, String record) throws IOException {
            if (line != spanStart + spanLength) {
                endSpan();
                spanStart = line;
            }
            spanLength++;
            accepted++;
            records.append(record).append('\n');
        }

        public void reject(long line, String reason, String text) throws IOException {
            if (rejections == null) {
                rejections = Csv.writer(new OutputStreamWriter(Files.newOutputStream(before.rejections(step)), UTF_8));
            }
            rejections.writeRecord(
                    Csv.guard(files.get(files.size() - 1)), Long.toString(line), Csv.guard(reason), Csv.guard(text));
            rejected++;
        }

        public void cutAfter(long line) {
            throughLine = line;
        }

        public long lines() {
            return accepted + rejected;
        }

        private void endSpan() {
            if (spanLength > 0) {
                spans.writeRecord(
                        Csv.guard(files.get(files.size() - 1)), Long.toString(spanStart), Long.toString(spanLength));
            }
            spanStart = 0;
            spanLength = 0;
        }

        @Override
        public void close() throws IOException {
            try (records;
                    spans;
                    CsvWriter unused = rejections) {
                endSpan();
            }
            entries.add(new Schedule.Entry(step, List.copyOf(files), throughLine, accepted, rejected));
        }
    }
}
