package tidemark.flink.harness.clock;

import java.nio.ByteBuffer;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import tidemark.job.Clock;
import tidemark.runfolder.StepFolder;
import tidemark.side.Task;

/** Flink's own file reader, which a {@link StepEnumerator} gives one step's file between two checkpoints. */
public final class StepSource implements Source<String, FileSourceSplit, Integer> {
    private final FileSource<String> files;
    private final StepEnumerator.Plan plan;

    private StepSource(FileSource<String> files, StepEnumerator.Plan plan) {
        this.files = files;
        this.plan = plan;
    }

    /** The lines of each step. The source never ends, unless it is the drain's, which reads nothing. */
    public static DataStream<String> lines(
            StreamExecutionEnvironment streams, Task task, Progress progress, boolean drain) {
        StepFolder steps = task.steps();
        List<String> inputs = task.job().streams();
        StepEnumerator.Plan plan = new StepEnumerator.Plan(
                steps.path().toUri(),
                steps.extension(),
                progress,
                inputs.size(),
                inputs.size() + task.job().tables().size() > 1
                        || (task.job().clock() == Clock.SHARED && streams.getParallelism() > 1),
                task.job().clock() == Clock.TEXTBOOK,
                drain);
        return streams.fromSource(new StepSource(allAtOnce(steps), plan), WatermarkStrategy.noWatermarks(), "steps")
                .setParallelism(1)
                .transform("turns", Types.STRING, new InputOrder(task, progress))
                .setParallelism(1);
    }

    /** As it is, it serves a batch query. */
    public static FileSource<String> allAtOnce(StepFolder steps) {
        return FileSource.forRecordStreamFormat(
                        new FileSplits(),
                        org.apache.flink.core.fs.Path.fromLocalFile(steps.path().toFile()))
                .build();
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public SourceReader<String, FileSourceSplit> createReader(SourceReaderContext context) {
        return files.createReader(context);
    }

    @Override
    public SimpleVersionedSerializer<FileSourceSplit> getSplitSerializer() {
        return files.getSplitSerializer();
    }

    @Override
    public SplitEnumerator<FileSourceSplit, Integer> createEnumerator(SplitEnumeratorContext<FileSourceSplit> context) {
        return restoreEnumerator(context, 0);
    }

    @Override
    public SplitEnumerator<FileSourceSplit, Integer> restoreEnumerator(
            SplitEnumeratorContext<FileSourceSplit> context, Integer turn) {
        return new StepEnumerator(context, plan, turn);
    }

    @Override
    public SimpleVersionedSerializer<Integer> getEnumeratorCheckpointSerializer() {
        return new SimpleVersionedSerializer<>() {
            @Override
            public int getVersion() {
                return 1;
            }

            @Override
            public byte[] serialize(Integer turn) {
                return ByteBuffer.allocate(Integer.BYTES).putInt(turn).array();
            }

            @Override
            public Integer deserialize(int version, byte[] bytes) {
                return ByteBuffer.wrap(bytes).getInt();
            }
        };
    }
}
