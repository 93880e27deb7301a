package tidemark.flink.harness.clock;

import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** A source whose records keep their line's timestamp, which is its partition, for an {@link EventClock} further on. */
final class PartitionSource<I, T> extends SourceOperator<I, T> {
    private long partition;

    PartitionSource(RecordReader<I, T> reader) {
        super(reader);
    }

    @Override
    public void processElement(StreamRecord<I> input) throws Exception {
        partition = input.getTimestamp();
        super.processElement(input);
    }

    @Override
    void emit(T record, long timestamp) {
        super.emit(record, partition);
    }
}
