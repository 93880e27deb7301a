package tidemark.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tidemark.history.Step;
import tidemark.io.Csv;
import tidemark.job.Job;
import tidemark.runfolder.Layout;
import tidemark.runfolder.Origins;
import tidemark.runfolder.StepFolder;

/** A batch that is being written. Closing it adds it to its recorder's schedule. */
public final class Batch implements Closeable {
    private final Recorder recorder;
    private final Job job;
    private final Layout layout;
    private final Step step;
    private final StepFolder.Records records;
    private final CsvWriter spans;
    private final long recordsBefore;
    private final Set<String> merged = new HashSet<>();
    private final Map<String, Long> cuts = new LinkedHashMap<>();
    private final Map<String, OffsetRange> topics = new LinkedHashMap<>();

    /** Each file, with the last of its lines so far. */
    private final Map<String, Long> files = new LinkedHashMap<>();

    private String file = "";
    private long lastLine;
    private @Nullable CsvWriter rejections;
    private @Nullable Writer partitions;
    private long accepted;
    private long rejected;
    private long spanStart;
    private long spanLength;

    Batch(Recorder recorder, Job job, Layout layout, Step step) throws IOException {
        this.recorder = recorder;
        this.job = job;
        this.layout = layout;
        this.step = step;
        recordsBefore = recorder.schedule().records();
        records = layout.steps(job).stage(step);
        Files.createDirectories(requireNonNull(layout.origins(step.number()).getParent()));
        Files.deleteIfExists(layout.partitionsIn(step.number()));
        spans = Csv.writer(Files.newBufferedWriter(layout.origins(step.number())));
        spans.writeRecord(Origins.SPAN_COLUMNS);
    }

    /** Names the file that the next lines come from. */
    public void from(String name) {
        if (!name.equals(file)) {
            endSpan();
            files.replace(file, lastLine);
            file = name;
            files.putIfAbsent(name, 0L);
            lastLine = files.getOrDefault(name, 0L);
        }
    }

    /** The same, for a file that is merged with others by time. */
    public void fromMerged(String name) {
        merged.add(name);
        from(name);
    }

    /** The partition is empty for its stream's first or only one. A record that names its own has that one. */
    public void accept(long line, String record, String partition) throws IOException {
        if (line != spanStart + spanLength) {
            endSpan();
            spanStart = line;
        }
        String named = Objects.requireNonNullElse(job.partitionOf(record), partition);
        int number = named.isEmpty() ? 0 : recorder.declare(job.streamOf(record), named);
        place(number);
        lastLine = line;
        spanLength++;
        records.add(job.placed(record, number, recordsBefore + accepted++));
    }

    private void place(int partition) throws IOException {
        if (partitions == null && partition > 0) {
            partitions = Files.newBufferedWriter(layout.partitionsIn(step.number()));
            partitions.write("0\n".repeat(Math.toIntExact(accepted)));
        }
        if (partitions != null) {
            partitions.append(Integer.toString(partition)).append('\n');
        }
    }

    public void reject(long line, String reason, String text) throws IOException {
        if (rejections == null) {
            rejections = Csv.writer(new OutputStreamWriter(Files.newOutputStream(layout.rejections(step)), UTF_8));
        }
        rejections.writeRecord(Csv.guard(file), Long.toString(line), Csv.guard(reason), Csv.guard(text));
        lastLine = line;
        rejected++;
    }

    /** Notes that the next batch goes on with this file. */
    public void cut() {
        cuts.put(file, lastLine);
    }

    public void took(String stream, OffsetRange range) {
        topics.put(stream, range);
    }

    private void endSpan() {
        if (spanLength > 0) {
            spans.writeRecord(Csv.guard(file), Long.toString(spanStart), Long.toString(spanLength));
        }
        spanStart = 0;
        spanLength = 0;
    }

    @Override
    public void close() throws IOException {
        try (records;
                spans;
                CsvWriter unused = rejections;
                Writer unusedToo = partitions) {
            endSpan();
        }
        files.replace(file, lastLine);
        List<String> names = List.copyOf(files.keySet());
        files.keySet().retainAll(merged);
        recorder.add(new Schedule.Entry(step, names, cuts, files, topics, accepted, rejected));
    }
}
