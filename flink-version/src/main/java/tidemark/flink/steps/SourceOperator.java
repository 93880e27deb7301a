package tidemark.flink.steps;

import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.SimpleUserCodeClassLoader;
import org.apache.flink.util.UserCodeClassLoader;

/** Runs a {@link RecordReader}. By itself, it is the source of a table that has no watermark. */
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
        output.collect(new StreamRecord<>(record, timestamp));
    }

    @Override
    public UserCodeClassLoader getUserCodeClassLoader() {
        return SimpleUserCodeClassLoader.create(getUserCodeClassloader());
    }
}
