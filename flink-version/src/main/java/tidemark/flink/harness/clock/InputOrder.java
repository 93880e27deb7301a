package tidemark.flink.harness.clock;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.function.IntUnaryOperator;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.tasks.ExceptionInChainedOperatorException;
import org.jspecify.annotations.Nullable;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.records.RecordLine;
import tidemark.runfolder.Layout;
import tidemark.runfolder.Origins;
import tidemark.runfolder.Partitions;
import tidemark.side.Journal;
import tidemark.side.Task;
import tidemark.usercode.RecordFailure;

/**
 * Lets through the lines of the input whose turn it is, and counts each step's lines. On the native clock a line's partition
 * travels to the {@link EventClock} in place of the timestamp that it does not have yet, where no job's code sees it.
 */
final class InputOrder extends AbstractStreamOperator<String> implements OneInputStreamOperator<String, String> {
    private final Job job;
    private final URI runFolder;
    private final Progress progress;

    private String wanted = "";
    private transient @Nullable IntUnaryOperator partitions;
    private long read;

    InputOrder(Task task, Progress progress) {
        job = task.job();
        runFolder = task.layout().root().toUri();
        this.progress = progress;
    }

    @Override
    public void processElement(StreamRecord<String> line) throws IOException {
        if (read++ == 0) {
            beginTurn();
        }
        if (line.getValue().startsWith(wanted)) {
            if (partitions != null) {
                line.setTimestamp(partitions.applyAsInt((int) read - 1));
            }
            pass(line);
        }
    }

    /** The operators that are chained to this one handle the line within this call. */
    private void pass(StreamRecord<String> line) throws IOException {
        String record = line.getValue();
        try {
            output.collect(line);
        } catch (ExceptionInChainedOperatorException died) {
            throw Origins.of(
                            new Layout(Path.of(runFolder)),
                            job,
                            progress.atBarrier().step(),
                            record)
                    .<RuntimeException>map(origin -> new RecordFailure(origin, died))
                    .orElse(died);
        }
    }

    private void beginTurn() throws IOException {
        if (job.streams().size() > 1) {
            wanted = job.streams().get(progress.atBarrier().input()) + RecordLine.SEPARATOR;
        }
        if (job.clock() == Clock.NATIVE) {
            partitions = Partitions.ofRecords(
                    new Layout(Path.of(runFolder)), progress.atBarrier().step());
        }
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) throws IOException {
        Progress.Position position = progress.atBarrier();
        if (position.endsStep()) {
            progress.journal()
                    .note(
                            position.step(),
                            Journal.Figure.READ,
                            getRuntimeContext().getTaskInfo().getIndexOfThisSubtask(),
                            read);
        }
        read = 0;
    }
}
