package tidemark.flink.harness.sql;

import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.jspecify.annotations.Nullable;
import tidemark.rows.Rows;

/** A static table, which each task reads from the run folder: as a stream, or for lookups. */
record StaticTable(URI file, Projection projection) implements Serializable {
    private Stream<RowData> rows() throws IOException {
        return Rows.read(Path.of(file), projection.input()).list().stream().map(projection::of);
    }

    /** The rows come before the job's first barrier, which no record of a step does. */
    DataStream<RowData> stream(DataStream<String> lines) {
        return lines.transform("table", InternalTypeInfo.of(projection.wanted()), new Scan(this))
                .forceNonParallel();
    }

    private static final class Scan extends AbstractStreamOperator<RowData>
            implements OneInputStreamOperator<String, RowData> {
        private final StaticTable table;
        private boolean sent;

        Scan(StaticTable table) {
            this.table = table;
        }

        @Override
        public void initializeState(StateInitializationContext context) {
            sent = context.isRestored();
        }

        @Override
        public void processElement(StreamRecord<String> line) {}

        /** A table that is whole holds no watermark back. A last watermark would close every window once the stream was idle. */
        @Override
        public void prepareSnapshotPreBarrier(long checkpoint) throws IOException {
            if (!sent) {
                table.rows().forEach(row -> output.collect(new StreamRecord<>(row)));
                sent = true;
            }
            output.emitWatermarkStatus(WatermarkStatus.IDLE);
        }
    }

    /** Flink's own file connector has none. */
    public static final class Lookup extends LookupFunction {
        private final StaticTable table;
        private final int[] key;
        private transient @Nullable Map<RowData, List<RowData>> byKey;

        Lookup(StaticTable table, int[] key) {
            this.table = table;
            this.key = key;
        }

        @Override
        public Collection<RowData> lookup(RowData wanted) throws IOException {
            if (byKey == null) {
                byKey = table.rows()
                        .collect(Collectors.groupingBy(row -> GenericRowData.of(IntStream.of(key)
                                .mapToObj(((GenericRowData) row)::getField)
                                .toArray())));
            }
            return byKey.getOrDefault(wanted, List.of());
        }
    }
}
