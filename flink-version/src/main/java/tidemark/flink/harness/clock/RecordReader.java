package tidemark.flink.harness.clock;

import java.io.Serializable;
import java.util.function.ObjLongConsumer;
import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.serialization.DeserializationSchema;

/** Makes a job's records of what reaches its clock: none, one or several of each. */
public interface RecordReader<I, T> extends Serializable {
    default void open(DeserializationSchema.InitializationContext context) throws Exception {}

    /** Hands on each record with the timestamp that its source gives it. */
    void read(I input, ObjLongConsumer<T> records) throws Exception;

    static <T> RecordReader<T, T> asTheyAre() {
        return (record, records) -> records.accept(record, TimestampAssigner.NO_TIMESTAMP);
    }
}
