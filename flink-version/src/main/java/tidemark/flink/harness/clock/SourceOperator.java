package tidemark.flink.harness.clock;

import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.SimpleUserCodeClassLoader;
import org.apache.flink.util.UserCodeClassLoader;

/** Runs a {@link RecordReader}. By itself, it is a source that has no watermark. */
class SourceOperator<I, T> extends AbstractStreamOperator<T>
        implements OneInputStreamOperator<I, T>, DeserializationSchema.InitializationContext {
    private final RecordReader<I, T> reader;

    SourceOperator(RecordReader<I, T> reader) {
        this.reader = reader;
    }

    @Override
    public void open() throws Exception {
        reader.open(this);
    }

    @Override
    public void processElement(StreamRecord<I> input) throws Exception {
        reader.read(input.getValue(), this::emit);
    }

    void emit(T record, long timestamp) {
        output.collect(
                timestamp == TimestampAssigner.NO_TIMESTAMP
                        ? new StreamRecord<>(record)
                        : new StreamRecord<>(record, timestamp));
    }

    /** As in Flink's own operator, a watermark that is made here takes the place of any before it, but for the last of all. */
    @Override
    public void processWatermark(Watermark earlier) throws Exception {
        if (earlier.getTimestamp() == Long.MAX_VALUE) {
            super.processWatermark(earlier);
        }
    }

    @Override
    public UserCodeClassLoader getUserCodeClassLoader() {
        return SimpleUserCodeClassLoader.create(getUserCodeClassloader());
    }
}
