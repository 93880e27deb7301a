package tidemark.flink.harness.program;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.function.ObjLongConsumer;
import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.jspecify.annotations.Nullable;
import tidemark.flink.harness.clock.NoMetrics;
import tidemark.flink.harness.clock.RecordReader;
import tidemark.flink.harness.connectors.RawReader;
import tidemark.history.NotTried;
import tidemark.job.StepFormat;
import tidemark.records.RawRecord;
import tidemark.side.Notes;
import tidemark.side.Task;

/** Reads a step's lines for one source of a program. */
final class ProgramReader<T> implements RecordReader<String, T> {
    private final RawReader<T> bytes;
    private final boolean ofKafka;
    private final Notes notes;
    private final StepFormat steps;

    /** Null if a clock follows, which gives the records their timestamps. */
    private final @Nullable WatermarkStrategy<T> withoutWatermarks;

    private transient @Nullable TimestampAssigner<T> assigner;

    /** Null once it is noted. */
    private @Nullable NotTried typedRows;

    ProgramReader(
            RawReader<T> bytes,
            String input,
            boolean ofKafka,
            @Nullable WatermarkStrategy<T> withoutWatermarks,
            Task task) {
        this.bytes = bytes;
        this.ofKafka = ofKafka;
        this.withoutWatermarks = withoutWatermarks;
        notes = task.notes();
        steps = task.job().stepFormat();
        typedRows = new NotTried(NotTried.Kind.PARSING, input, "JSON");
    }

    @Override
    public void open(DeserializationSchema.InitializationContext context) throws Exception {
        bytes.open(context);
        assigner = withoutWatermarks == null ? null : withoutWatermarks.createTimestampAssigner(new NoMetrics());
    }

    /** Only Kafka has tombstones, and timestamps of its own. */
    @Override
    public void read(String line, ObjLongConsumer<T> records) throws IOException {
        RawRecord raw = requireNonNull(steps.raw(line));
        if (raw.form() == RawRecord.Form.TYPED && typedRows != null) {
            notes.add(typedRows);
            typedRows = null;
        }
        if (ofKafka || raw.value() != null) {
            bytes.read(raw, steps.time(line), (record, ofRecord) -> {
                long timestamp = ofKafka ? ofRecord : TimestampAssigner.NO_TIMESTAMP;
                records.accept(record, assigner == null ? timestamp : assigner.extractTimestamp(record, timestamp));
            });
        }
    }
}
